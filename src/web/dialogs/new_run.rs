//! Starts a run of the user's own.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::rules::rule_sets;
use crate::app::view::new_run::{USUAL_PROCESSES, new_run};
use crate::web::store::use_lab;
use crate::web::widgets::Dialog;

#[component]
pub(super) fn NewRun() -> Html {
    let (lab, input, error) = (use_lab(), use_node_ref(), use_state(|| None));
    let rules = use_state(|| lab.look(|sight| sight.moment.run.script().rules()));
    let (set_error, field, chosen) = (error.setter(), input.clone(), *rules);
    let onsubmit = lab.callback(move |lab, event: SubmitEvent| {
        event.prevent_default();
        let names = field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default();
        match new_run(&names, chosen) {
            Ok(source) => lab.dispatch(source),
            Err(error) => set_error.set(Some(error.message)),
        }
    });
    html! {
        <Dialog title="New run">
            <form class="dialog-form" {onsubmit}>
                <div class="stack">
                    <label class="stack">
                        <b>{ "Processes" }</b>
                        <input
                            ref={input}
                            class="field"
                            autofocus=true
                            autocapitalize="off"
                            autocorrect="off"
                            spellcheck="false"
                            placeholder={USUAL_PROCESSES}
                        />
                    </label>
                    <p class="muted small">
                        { "Up to 16 names, with spaces between them. A bar starts them apart: p q | r s." }
                    </p>
                    if let Some(error) = &*error { <p class="callout bad" role="alert">{ error }</p> }
                </div>
                { rule_sets("Rules", &rules) }
                <button class="button primary">{ "Start" }</button>
            </form>
        </Dialog>
    }
}
