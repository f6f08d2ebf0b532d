//! The exercise against which a class is marked.

use crate::app::Sight;
use crate::lesson::Personal;

#[derive(Debug, PartialEq)]
pub struct MarkingView {
    pub title: String,
    pub exercise: String,
}

impl MarkingView {
    /// `None` unless the work on show is an exercise.
    pub fn of(sight: &Sight) -> Option<Self> {
        let visit = sight.app.course.visit().filter(|visit| visit.exercise().is_some());
        let personal = Some(sight.app.bench.source()).filter(|source| Personal::is_in(source));
        let script = visit.map(|visit| &visit.lesson().source).or(personal)?.script();
        Some(Self {
            title: script.title().unwrap_or("Untitled").to_owned(),
            exercise: script.text().to_owned(),
        })
    }
}
