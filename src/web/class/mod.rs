//! The dialog that marks a class. The files go to the page's worker, and nowhere else.

mod gradebook;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Reflect, Uint8Array};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::browser::typed_in;
use super::files::{FileButton, listed};
use super::store::use_view;
use super::widgets::Dialog;
use super::worker::use_worker;
use crate::app::view::marking::MarkingView;
use crate::app::{Action, Source};
use crate::class::{ClassError, MOST_BYTES, MOST_FILES, Upload};
use crate::worker::{Reply, Request};

/// The latest gradebook, which outlasts the dialog.
#[derive(Clone, Default, PartialEq)]
pub(super) struct LastMarks(Rc<RefCell<Option<Marks>>>);

#[derive(Clone, PartialEq)]
struct Marks {
    exercise: String,
    reply: Rc<Reply>,
}

#[derive(PartialEq, Properties)]
pub(super) struct MarkClassProps {
    pub(super) last: LastMarks,
}

#[component]
pub(super) fn MarkClass(MarkClassProps { last }: &MarkClassProps) -> Html {
    let view = use_view(MarkingView::of);
    html! {
        <Dialog title="Mark a class" class="wide marking">
            <div class="stack">
                <div class="row">
                    <p>
                        { match &*view {
                            Some(view) => html! { <>{ "The exercise is the one that is open: " }<strong><bdi>{ &view.title }</bdi></strong></> },
                            None => "First open the exercise, from your own file or from Lessons.".into(),
                        } }
                    </p>
                    <FileButton label="Open your exercise" action={Callback::from(|text| Action::from(Source::ToMark(text)))} />
                </div>
                if let Some(view) = &*view { <Answers key={view.exercise.as_str()} exercise={view.exercise.clone()} last={last.clone()} /> }
            </div>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct AnswersProps {
    exercise: String,
    last: LastMarks,
}

#[component]
fn Answers(AnswersProps { exercise, last }: &AnswersProps) -> Html {
    let kept = || last.0.borrow().clone().filter(|it| it.exercise == *exercise).map(|it| it.reply);
    let (reply, id_column) = (use_state(kept), use_mut_ref(String::new));
    let (show, last, marked) = (reply.setter(), last.clone(), exercise.clone());
    let hear = Callback::from(move |reply| {
        let reply = Rc::new(reply);
        if matches!(*reply, Reply::Marks { .. }) {
            last.0.replace(Some(Marks { exercise: marked.clone(), reply: reply.clone() }));
        }
        show.set(Some(reply));
    });
    let (ask, exercise, column) = (use_worker(hear.clone()), exercise.clone(), id_column.clone());
    let onchange = Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = listed(input.files());
        input.set_value("");
        let (ask, hear, exercise) = (ask.clone(), hear.clone(), exercise.clone());
        let id_column = Some(column.borrow().clone()).filter(|name| !name.trim().is_empty());
        hear.emit(Reply::Progress { text: "Reading…".to_owned(), explored: 0, states: 1 });
        spawn_local(async move {
            match uploads(files).await {
                Ok(files) => ask.emit(Request::Mark { exercise, files, id_column }),
                Err(text) => hear.emit(Reply::Failure { text }),
            }
        });
    });
    html! {
        <>
            <div class="row">
                <label class="button primary file-button">
                    { "Choose a zip, a CSV or files" }
                    <input type="file" multiple=true class="visually-hidden" onchange={&onchange} />
                </label>
                <label class="button file-button">
                    { "Choose a folder" }<input type="file" webkitdirectory=true class="visually-hidden" {onchange} />
                </label>
                <label class="row">
                    { "Id column" }
                    <input class="field compact" placeholder="Found by its heading" autocorrect="off" oninput={move |event: InputEvent| *id_column.borrow_mut() = typed_in(&event)} />
                </label>
            </div>
            { match reply.as_deref() {
                Some(Reply::Marks { gradebook, csv }) => gradebook::html(gradebook, csv),
                Some(Reply::Failure { text }) => html! { <p class="callout bad" role="alert">{ text }</p> },
                Some(Reply::Progress { text, explored, states }) => html! {
                    <p class="row"><progress aria-label="Answers marked" ~value={explored.to_string()} max={states.to_string()} />{ text }</p>
                },
                _ => html! { <p class="muted">{ "Take the download of Moodle or Canvas as it is. Nothing leaves this browser." }</p> },
            } }
        </>
    }
}

/// What is past a limit is not read at all.
async fn uploads(files: Vec<File>) -> Result<Vec<Upload>, String> {
    let selection = || {
        files.first().map(File::name).filter(|_| files.len() == 1).unwrap_or("The selection".into())
    };
    if files.len() > MOST_FILES {
        return Err(ClassError::TooMany(selection()).to_string());
    }
    if files.iter().map(|file| file.size()).sum::<f64>() > MOST_BYTES as f64 {
        return Err(ClassError::TooLarge(selection()).to_string());
    }
    let reads: Vec<_> = files.iter().map(|file| JsFuture::from(file.array_buffer())).collect();
    let mut uploads = Vec::new();
    for (file, read) in files.iter().zip(reads) {
        let buffer =
            read.await.map_err(|_| format!("The browser could not read “{}”.", file.name()))?;
        let within =
            Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
        let path = within.and_then(|path| Some(path.split_once('/')?.1.to_owned()));
        uploads.push(Upload {
            path: path.unwrap_or(file.name()),
            bytes: Uint8Array::new(&buffer).to_vec(),
        });
    }
    Ok(uploads)
}
