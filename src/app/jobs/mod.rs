//! The parts of the app whose work is done by a web worker. Each has its own state and reducer.
//!
//! A part asks with [`Effect::AskWorker`], and hears the replies as [`Report::Worker`]. It reads
//! the rest of the app through a [`Sight`], and changes it only with [`Effect::Dispatch`].
//!
//! [`Report::Worker`]: super::Report::Worker

mod explore;
mod export;
mod import;
mod marking;
mod search;
mod search_form;
mod task;

use std::any::Any;
use std::rc::Rc;

pub use self::explore::ExploreAction;
use self::explore::Explorer;
pub use self::export::ExportAction;
use self::export::Exporter;
pub use self::import::ImportAction;
use self::import::Importer;
use self::marking::Marking;
pub use self::marking::{ExerciseToMark, MarkAction, MarkingStatus};
pub use self::search::SearchStatus;
pub use self::search_form::{BOUNDS, SearchForm, SearchMode, SearchRange};
pub use self::task::TaskAction;
use self::task::TaskDialog;
use super::{Action, Effect, Sight};
use crate::worker::{Reply, Request};

/// What a worker is for. Each job has at most one worker at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    Search(SearchMode),
    Marking,
    Import,
    Replay,
    Preview,
    Files,
    Task,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JobAction {
    Explore(ExploreAction),
    Mark(MarkAction),
    Import(ImportAction),
    Export(ExportAction),
    Task(TaskAction),
}

/// A file that the user has chosen. Only the worker reads it, so it may be of any size.
#[derive(Clone, Debug)]
pub struct ChosenFile {
    /// From the folder that was chosen, with `/` between the parts.
    pub path: String,
    pub size: u64,
    /// Whatever the code that carries out effects needs to read it.
    pub handle: Rc<dyn Any>,
}

impl PartialEq for ChosenFile {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.handle, &other.handle)
    }
}

#[derive(Default)]
pub(super) struct Jobs {
    pub(super) explorer: Explorer,
    pub(super) marking: Marking,
    pub(super) importer: Importer,
    pub(super) exporter: Exporter,
    pub(super) task: TaskDialog,
}

impl Jobs {
    pub(super) fn reduce(&mut self, action: JobAction, sight: &Sight, out: &mut Outbox) {
        match action {
            JobAction::Explore(action) => self.explorer.reduce(action, sight, out),
            JobAction::Mark(action) => self.marking.reduce(action, out),
            JobAction::Import(action) => self.importer.reduce(action, sight, out),
            JobAction::Export(action) => self.exporter.reduce(action, sight, out),
            JobAction::Task(action) => self.task.reduce(action, out),
        }
    }

    pub(super) fn hear(&mut self, job: Job, reply: Reply, sight: &Sight, out: &mut Outbox) {
        match job {
            Job::Search(mode) => self.explorer.hear(mode, reply, out),
            Job::Marking => self.marking.hear(reply, out),
            Job::Import => self.importer.hear_history(reply, sight, out),
            Job::Replay => self.importer.hear_replay(reply, sight, out),
            Job::Preview => self.exporter.hear_preview(reply, out),
            Job::Files => self.exporter.hear_file(reply, out),
            Job::Task => self.task.hear(reply, out),
        }
    }

    /// Keeps up with the work and the dialog that are open, after every action.
    pub(super) fn follow(&mut self, sight: &Sight, out: &mut Outbox) {
        self.explorer.follow(sight, out);
        self.exporter.follow(sight, out);
        self.task.follow(sight, out);
        self.marking.follow(sight, &self.task.story, out);
    }
}

/// Collects the effects that a part asks for.
#[derive(Default)]
pub(super) struct Outbox(pub(super) Vec<Effect>);

impl Outbox {
    /// Gives the job a new worker. Any earlier one is ended, and never heard from again.
    fn start(&mut self, job: Job, request: Request, files: Option<Vec<ChosenFile>>) {
        self.end(job);
        self.0.push(Effect::AskWorker { job, request: Box::new(request), files });
    }

    fn ask(&mut self, job: Job, request: Request) {
        self.0.push(Effect::AskWorker { job, request: Box::new(request), files: None });
    }

    fn end(&mut self, job: Job) {
        self.0.push(Effect::EndWorker(job));
    }

    fn dispatch(&mut self, action: impl Into<Action>) {
        self.0.push(Effect::Dispatch(action.into()));
    }
}

macro_rules! job_actions_from {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Action {
            fn from(action: $kind) -> Self {
                Self::Job(JobAction::$variant(action))
            }
        }
    )*};
}
job_actions_from!(Explore(ExploreAction), Mark(MarkAction), Import(ImportAction));
job_actions_from!(Export(ExportAction), Task(TaskAction));
