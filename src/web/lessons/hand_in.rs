//! The dialog in which a student signs an answer, and takes it as a link or a file.

use gloo::file::Blob;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::course::Move;
use super::{button, callout};
use crate::lesson::{Exercise, signed};
use crate::syntax::Link;
use crate::web::address::here;
use crate::web::browser::{copy, download};
use crate::web::files::file_name;
use crate::web::state::{Action, State};
use crate::web::store::{Lab, use_lab};
use crate::web::widgets::Dialog;

#[component]
pub(super) fn HandIn() -> Html {
    let lab = use_lab();
    let state = lab.state();
    let (name, remarks) = (use_node_ref(), use_node_ref());
    let status = use_state(String::new);
    let hand_in = |as_file: bool| {
        let (name, remarks, status) = (name.clone(), remarks.clone(), status.setter());
        lab.callback(move |lab, ()| {
            let status = status.clone();
            match sign(lab, &typed(&name), &typed(&remarks)) {
                Err(why) => status.set(why),
                Ok(text) if as_file => {
                    download(&answer_name(&lab.state()), Blob::new(text.as_str()));
                    status.set("Your answer is saved. Send the file to your teacher.".to_owned());
                }
                Ok(text) => {
                    let at = Some(lab.state().session.run().len());
                    let link = Link { text, at, ..Link::default() }.url(&here());
                    spawn_local(async move {
                        status.set(match copy(&link).await {
                            true => "Copied. Send the link to your teacher.".to_owned(),
                            false => {
                                ["Copy this link, and send it to your teacher: ", &link].concat()
                            }
                        });
                    });
                }
            }
        })
    };
    let rename = {
        let name = name.clone();
        lab.callback(move |lab, _| lab.dispatch(Action::Lesson(Move::Sign(typed(&name)))))
    };
    let exercise = state.course.visit.as_ref().and_then(|visit| visit.exercise());
    html! {
        <Dialog title="Hand in your answer" class="hand-in">
            <div class="stack">
                { exercise.map(|exercise| forecast(&state, exercise)) }
                <label class="stack">
                    { "Your name" }
                    <input ref={&name} class="field" autofocus=true autocomplete="name" value={state.course.progress.student.clone()} oninput={rename} />
                </label>
                <label class="stack">
                    { "A note to your teacher, if you like" }
                    <textarea ref={&remarks} class="field" rows="3" />
                </label>
                <div class="row">
                    { button("primary", "Copy answer link", hand_in(false)) }
                    { button("", "Save answer file", hand_in(true)) }
                </div>
                <p role="status">{ status.as_str() }</p>
            </div>
        </Dialog>
    }
}

/// A text area has the same `value` as an input.
fn typed(field: &NodeRef) -> String {
    field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
}

fn sign(lab: &Lab, name: &str, remarks: &str) -> Result<String, String> {
    if name.trim().is_empty() {
        return Err("Write your name first, so that your teacher knows whose answer it is.".into());
    }
    signed(lab.state().session.run(), name, remarks).map_err(|error| error.message)
}

/// Named for its student too, since a teacher puts a class's files in one folder.
fn answer_name(state: &State) -> String {
    let student = state.course.progress.student.to_lowercase();
    let letters: String = student.chars().filter(|it| it.is_alphanumeric()).take(32).collect();
    file_name(state, &(letters + ".evs"))
}

fn forecast(state: &State, exercise: &Exercise) -> Html {
    if exercise.judge(state.session.run()).is_won() {
        callout("good", "This run wins.", Html::default())
    } else {
        callout("warning", "This run does not win.", "You can still hand it in.".into())
    }
}
