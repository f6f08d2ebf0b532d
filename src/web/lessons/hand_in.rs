//! The dialog in which a student signs an answer, and takes it as a link or a file.

use yew::prelude::*;

use crate::app::view::lesson::HandInView;
use crate::app::{Share, Study};
use crate::web::browser::typed_in;
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::{Button, Dialog};

#[component]
pub(in crate::web) fn HandIn() -> Html {
    let (lab, view) = (use_lab(), use_view(HandInView::of));
    let typing = |study: fn(String) -> Study| {
        lab.callback(move |lab, event: InputEvent| lab.dispatch(study(typed_in(&event))))
    };
    html! {
        <Dialog title="Hand in your answer" class="hand-in">
            <div class="stack">
                if view.wins {
                    <p class="callout good"><strong>{ "This run wins." }</strong></p>
                } else {
                    <p class="callout warning"><strong>{ "This run does not win." }</strong>{ " You can still hand it in." }</p>
                }
                <label class="stack">
                    { "Your name" }
                    <input class="field" autofocus=true autocomplete="name" autocorrect="off" value={view.student.clone()} oninput={typing(Study::Sign)} />
                </label>
                <label class="stack">
                    { "A note to your teacher, if you like" }
                    <textarea class="field" rows="3" value={view.remark.clone()} oninput={typing(Study::Remark)} />
                </label>
                <div class="row">
                    <Button class="primary" onclick={lab.on(Share::AnswerLink)}>{ "Copy answer link" }</Button>
                    <Button onclick={lab.on(Share::AnswerFile)}>{ "Save answer file" }</Button>
                </div>
            </div>
        </Dialog>
    }
}
