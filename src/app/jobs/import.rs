//! Turns a cluster's logs into a history, and a history into a run. Neither leaves the browser.

use super::{ChosenFile, Job, Outbox};
use crate::app::{Action, Go, Notice, RunVersion, Sight, Source, Work};
use crate::worker::{Reply, Request};

#[derive(Clone, Debug, PartialEq)]
pub enum ImportAction {
    Logs(Vec<ChosenFile>),
    Stop,
    /// Looks for a run with the configurations of the history on show, and adds it as a branch.
    Replay,
}

#[derive(Default)]
pub(super) struct Importer {
    /// The history that is being replayed.
    replayed: Option<RunVersion>,
}

impl Importer {
    pub(super) fn reduce(&mut self, action: ImportAction, sight: &Sight, out: &mut Outbox) {
        match action {
            ImportAction::Logs(files) => {
                let notice = Notice::info("Reading the logs. They stay in this browser.");
                out.dispatch(notice.offering("Stop", ImportAction::Stop));
                out.start(Job::Import, Request::Import, Some(files));
            }
            ImportAction::Stop => {
                out.end(Job::Import);
                out.dispatch(Notice::info("Stopped. Nothing was imported."));
            }
            ImportAction::Replay => {
                self.replayed = Some(sight.version);
                let history = sight.run.script().text().to_owned();
                out.start(Job::Replay, Request::Replay(history), None);
            }
        }
    }

    pub(super) fn hear_history(reply: Reply, out: &mut Outbox) {
        out.end(Job::Import);
        match reply.into_file() {
            Ok(history) => {
                out.dispatch(Action::Dismiss);
                out.dispatch(Source::Text(history));
            }
            Err(why) => out.dispatch(Notice::error(why.as_str())),
        }
    }

    pub(super) fn hear_replay(&mut self, reply: Reply, sight: &Sight, out: &mut Outbox) {
        out.end(Job::Replay);
        match reply.into_file() {
            _ if self.replayed.take() != Some(sight.version) => {}
            Ok(text) => {
                out.dispatch(Work::AddBranch { name: "Replayed".to_owned(), text });
                out.dispatch(Go::Seek(0));
            }
            Err(why) => out.dispatch(Notice::refusal(why.as_str())),
        }
    }
}
