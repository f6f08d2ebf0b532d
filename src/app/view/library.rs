//! The lists of lessons and of examples.

use crate::app::{Folder, Sight};
use crate::lesson::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    New,
    Begun,
    Done,
}

/// Empty until the list has come.
#[derive(Debug, PartialEq)]
pub struct CourseView(pub Vec<(Entry, Stage)>);

impl CourseView {
    pub fn of(sight: &Sight) -> Self {
        let course = &sight.app.course;
        let stage = |entry: &Entry| match course.progress.record(&entry.name) {
            Some(record) if record.done => Stage::Done,
            Some(_) => Stage::Begun,
            None => Stage::New,
        };
        let entries = course.library.entries(Folder::Lessons).iter();
        Self(entries.map(|entry| (entry.clone(), stage(entry))).collect())
    }
}

/// Each example, with its text once that has come.
#[derive(Debug, PartialEq)]
pub struct GalleryView(pub Vec<(Entry, Option<String>)>);

impl GalleryView {
    pub fn of(sight: &Sight) -> Self {
        let library = &sight.app.course.library;
        let text = |entry: &Entry| library.text(Folder::Examples, &entry.name).map(str::to_owned);
        Self(library.entries(Folder::Examples).iter().map(|it| (it.clone(), text(it))).collect())
    }
}
