//! The dialog in which a student gets their own task from a teacher's story.

use super::{Job, Outbox};
use crate::app::{Dialog, Notice, Sight, Source};
use crate::worker::{Reply, Request};

#[derive(Clone, Debug, PartialEq)]
pub enum TaskAction {
    /// Opens the task for this id.
    Get(String),
}

#[derive(Default)]
pub(in crate::app) struct TaskDialog {
    is_open: bool,
    /// The one for which the dialog was last opened.
    pub(super) story: String,
    pub(in crate::app) status: String,
}

impl TaskDialog {
    pub(super) fn reduce(&self, TaskAction::Get(id): TaskAction, out: &mut Outbox) {
        if id.trim().is_empty() {
            out.dispatch(Notice::refusal("Type your id first: your task is chosen from it."));
        } else {
            out.start(Job::Task, Request::Task { story: self.story.clone(), id: Some(id) }, None);
        }
    }

    pub(super) fn hear(&mut self, reply: Reply, out: &mut Outbox) {
        out.end(Job::Task);
        self.status = match reply {
            Reply::Task { exercise: Some(text), .. } => return out.dispatch(Source::Task(text)),
            Reply::Task { tasks: 1, .. } => {
                "This exercise has only one task, so everyone gets the same.".to_owned()
            }
            Reply::Task { tasks, .. } => format!("This exercise has {tasks} different tasks."),
            Reply::Failure { text } => text,
            _ => return,
        };
    }

    pub(super) fn follow(&mut self, sight: &Sight, out: &mut Outbox) {
        let is_open = sight.screen.dialog == Some(Dialog::PersonalTask);
        let was_open = std::mem::replace(&mut self.is_open, is_open);
        match is_open.then(|| sight.personal_story()).flatten() {
            Some(story) if !was_open || story != self.story => {
                (self.story, self.status) = (story.to_owned(), "Working the tasks out…".to_owned());
                out.start(Job::Task, Request::Task { story: story.to_owned(), id: None }, None);
            }
            None if was_open => out.end(Job::Task),
            _ => {}
        }
    }
}
