//! Keeps the learner's progress in the browser's storage.

use super::visit::Role;
use crate::lesson::{LessonProgress, Progress};
use crate::syntax::Statement;
use crate::web::state::State;
use crate::web::storage;

const KEY: &str = "progress";

impl storage::Record for Progress {
    const NOUN: &'static str = "progress";
    const VERSION: usize = Self::VERSION;

    fn parse(_: usize, text: &str) -> Option<Self> {
        Self::parse(text).ok()
    }

    fn text(&self) -> String {
        self.text()
    }
}

impl State {
    /// Adds what an earlier visit, or another tab, has saved.
    pub(super) fn read_progress(&mut self) {
        if let Some(Some(stored)) = self.storage_failures.check(storage::read(KEY)) {
            self.course.progress.merge(stored);
        }
    }

    pub(super) fn change_progress(&mut self, change: &dyn Fn(&mut Progress)) {
        self.read_progress();
        change(&mut self.course.progress);
        self.storage_failures.check(storage::write(KEY, &self.course.progress));
    }

    /// Whose answer the run is, if it has been signed.
    pub(super) fn student(&self) -> Option<&str> {
        self.session.run().script().lines().iter().rev().find_map(|line| match &line.statement {
            Statement::Student(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub(super) fn record_progress(&mut self) {
        let (Some(visit), progress) = (&self.course.visit, &self.course.progress) else { return };
        let Role::Learner(name) = &visit.role else { return };
        if self.student().is_some_and(|student| student != progress.student) {
            return;
        }
        let done = progress.is_done(name) || visit.is_done(&self.session);
        let record = LessonProgress { name: name.clone(), done, choices: visit.player.choices() };
        if progress.record(name) != Some(&record) {
            self.change_progress(&|progress| progress.update(record.clone()));
        }
    }
}
