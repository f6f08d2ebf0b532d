//! The dialog in which a student gets their own task from a teacher's story.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::TaskAction;
use crate::app::view::marking::task_status;
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::Dialog;

#[component]
pub(in crate::web) fn PersonalTask() -> Html {
    let (lab, field, status) = (use_lab(), use_node_ref(), use_view(task_status));
    let input = field.clone();
    let onsubmit = lab.callback(move |lab, event: SubmitEvent| {
        event.prevent_default();
        let id = input.cast::<HtmlInputElement>().map(|it| it.value());
        lab.dispatch(TaskAction::Get(id.unwrap_or_default()));
    });
    html! {
        <Dialog title="Your own task">
            <form class="stack" {onsubmit}>
                <p>{ "Type the id that your teacher has asked for. Your answer is marked against the task of that id, so check it." }</p>
                <label class="stack">
                    { "Your id" }
                    <input ref={field} class="field" autofocus=true maxlength="100" autocapitalize="off" autocorrect="off" spellcheck="false" />
                </label>
                <button class="button primary">{ "Get my task" }</button>
                <p class="muted small" role="status">{ status.as_str() }</p>
            </form>
        </Dialog>
    }
}
