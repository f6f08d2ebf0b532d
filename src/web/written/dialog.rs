//! Takes rows to judge, or logs to import.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::{Arrival, ImportAction, Source};
use crate::web::files::{import_text, take_chosen};
use crate::web::store::use_lab;
use crate::web::widgets::{Button, Dialog};

const EXAMPLE: &str = "p: send(a) a b\nq: a send(b) b\nr: b a";

#[component]
pub(in crate::web) fn JudgeHistory() -> Html {
    let (lab, field) = (use_lab(), use_node_ref());
    let typed = field.clone();
    let judge = lab.callback(move |lab, ()| {
        let text = typed.cast::<HtmlTextAreaElement>().map(|it| it.value()).unwrap_or_default();
        match Arrival::of(&text) {
            Arrival::Logs => import_text(lab, &text),
            _ if text.trim().is_empty() => {
                lab.dispatch(Source::Text(format!("history\n{EXAMPLE}\n")))
            }
            _ => lab.dispatch(Source::Text(text)),
        }
    });
    let onchange = lab.callback(|lab, event: Event| {
        let files = take_chosen(&event);
        if !files.is_empty() {
            lab.dispatch(ImportAction::Logs(files));
        }
    });
    html! {
        <Dialog title="Judge a history">
            <div class="dialog-form written-form">
                <p>
                    { "Write a row for each process, with what it saw in order: " }
                    <code>{ "send(m)" }</code>{ ", a delivery " }<code>{ "m" }</code>{ ", a view " }
                    <code>{ "V{p,q}" }</code>{ ", a transitional configuration " }<code>{ "T{p}" }</code>
                    { " or " }<code>{ "crash" }</code>{ "." }
                </p>
                <textarea
                    ref={field}
                    class="field"
                    aria-label="Rows or logs"
                    rows="6"
                    placeholder={EXAMPLE}
                    translate="no"
                    autocorrect="off"
                    autocapitalize="off"
                    spellcheck="false"
                />
                <p class="muted">{ "Or paste the logs of a Corosync or Galera cluster, or choose one for each node. They never leave this browser." }</p>
                <div class="row">
                    <label class="button file-button">
                        { "Choose logs…" }<input type="file" multiple=true class="visually-hidden" {onchange} />
                    </label>
                    <Button class="primary" onclick={judge}>{ "Judge" }</Button>
                </div>
            </div>
        </Dialog>
    }
}
