//! Fetches the lessons and examples that come with the page.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::course::Move;
use crate::lesson::{Entry, catalog, without_solution};
use crate::play::Run;
use crate::syntax::BuiltIn;
use crate::web::browser::fetch_text;
use crate::web::notice::Notice;
use crate::web::state::{Action, Modal};
use crate::web::store::Lab;

pub(super) const LESSONS: &str = "lessons";
pub(super) const EXAMPLES: &str = "examples";

pub(super) async fn fetch_run(folder: &str, name: &str) -> Option<Run> {
    Run::parse(&fetch_text(&format!("{folder}/{name}.evs")).await?).ok()
}

/// What a folder holds. The list of lessons is also kept in the state.
pub(super) async fn fetch_list(lab: &Lab, folder: &str) -> Option<Vec<Entry>> {
    let entries = catalog(&fetch_text(&format!("{folder}/index.tsv")).await?);
    if folder == LESSONS {
        lab.dispatch(Action::Lesson(Move::List(entries.clone())));
    }
    Some(entries)
}

pub(super) fn report_failure(lab: &Lab, folder: &str) {
    let message = format!("The {folder} did not load. Check your connection, or reload the page.");
    lab.dispatch(Action::Modal(None));
    lab.dispatch(Action::Notify(Notice::error(message.as_str())));
}

/// Opens `#lesson=NAME` or `#example=NAME`. `folder` is `lessons` or `examples`.
pub(in crate::web) fn open_built_in(lab: &Lab, folder: &'static str, built_in: BuiltIn) {
    let lab = lab.clone();
    spawn_local(async move {
        if open(&lab, folder, built_in).await.is_none() {
            report_failure(&lab, folder);
        }
    });
}

async fn open(lab: &Lab, folder: &str, BuiltIn { name, at, .. }: BuiltIn) -> Option<()> {
    if fetch_list(lab, folder).await?.iter().all(|entry| entry.name != name) {
        let notice = Notice::error(format!("None of the {folder} is called “{name}”.").as_str());
        let list = if folder == LESSONS { Modal::Lessons } else { Modal::Examples };
        lab.dispatch(Action::Modal(Some(list)));
        lab.dispatch(Action::Notify(notice));
        return Some(());
    }
    let source = fetch_run(folder, &name).await?;
    let text = without_solution(source.script()).text().to_owned();
    lab.dispatch(Action::Load(text, at.unwrap_or(0)));
    lab.dispatch(Action::Lesson(Move::Recognize(name, Box::new(source))));
    Some(())
}

pub(super) fn opener<E>(lab: &Lab, folder: &'static str, entry: &Entry) -> Callback<E> {
    let built_in = BuiltIn { name: entry.name.clone(), ..BuiltIn::default() };
    lab.callback(move |lab, _| open_built_in(lab, folder, built_in.clone()))
}

/// After a reload, or in a link, a built-in lesson is only its text. This gives it back its place
/// in the course, and its solution.
pub(super) async fn recognize(lab: Lab) -> Option<()> {
    let entries = fetch_list(&lab, LESSONS).await?;
    let title = lab.state().session.run().script().title()?.to_owned();
    let name = entries.into_iter().find(|entry| entry.title == title)?.name;
    let source = fetch_run(LESSONS, &name).await?;
    lab.dispatch(Action::Lesson(Move::Recognize(name, Box::new(source))));
    Some(())
}
