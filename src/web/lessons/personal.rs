//! The dialog in which a student gets their own task from a teacher's story.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::{Notice, Source};
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::Dialog;
use crate::web::worker::use_worker;
use crate::worker::{Reply, Request};

#[component]
pub(in crate::web) fn PersonalTask() -> Html {
    let (lab, field, status) =
        (use_lab(), use_node_ref(), use_state(|| "Working the tasks out…".to_owned()));
    let story = use_view(|sight| sight.personal_story().unwrap_or_default().to_owned());
    let set_status = status.setter();
    let ask = use_worker(lab.callback(move |lab, reply| match reply {
        Reply::Task { exercise: Some(text), .. } => lab.dispatch(Source::Task(text)),
        Reply::Task { tasks: 1, .. } => {
            set_status.set("This exercise has only one task, so everyone gets the same.".into())
        }
        Reply::Task { tasks, .. } => {
            set_status.set(format!("This exercise has {tasks} different tasks."))
        }
        Reply::Failure { text } => set_status.set(text),
        _ => {}
    }));
    let ask = ask.reform(move |id| Request::Task { story: (*story).clone(), id });
    let count = ask.clone();
    use_effect_with((), move |()| count.emit(None));
    let input = field.clone();
    let onsubmit = lab.callback(move |lab, event: SubmitEvent| {
        event.prevent_default();
        match input
            .cast::<HtmlInputElement>()
            .map(|it| it.value())
            .filter(|it| !it.trim().is_empty())
        {
            None => {
                lab.dispatch(Notice::refusal("Type your id first: your task is chosen from it."))
            }
            id => ask.emit(id),
        }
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
