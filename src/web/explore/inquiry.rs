//! One search on a worker of its own, and what has been heard from it.

use super::Explorer;
use super::form::Mode;
use crate::app::Work;
use crate::web::store::Lab;
use crate::web::worker::WorkerHandle;
use crate::worker::{Question, Reply, Request};

/// How many more endings are shown at a time.
pub(super) const PAGE: usize = 50;

pub(super) struct Inquiry {
    /// Kept after its answer only if it has witnesses to give.
    worker: Option<WorkerHandle>,
    /// The latest progress, answer or failure.
    pub(super) report: Option<Reply>,
    /// The scenario that was explored, and the witnesses opened since. None for a search in bounds.
    scenarios: Vec<String>,
    pub(super) endings_shown: usize,
}

impl Inquiry {
    pub(super) fn start(explorer: &Explorer, mode: Mode, question: Question) -> Self {
        let worker = WorkerHandle::spawn(explorer.on(move |explorer, desk, reply| {
            if let Some(inquiry) = &mut desk.inquiries[mode as usize] {
                inquiry.hear(&explorer.lab, reply);
            }
        }));
        let scenarios =
            if question.bounds.is_none() { vec![question.scenario.clone()] } else { Vec::new() };
        worker.send(&Request::Search(question));
        Self { worker: Some(worker), report: None, scenarios, endings_shown: PAGE }
    }

    pub(super) fn is_running(&self) -> bool {
        self.report.as_ref().is_none_or(|report| matches!(report, Reply::Progress { .. }))
    }

    /// Whether the answer is about some other run than that of `text`.
    pub(super) fn is_stale(&self, text: &str) -> bool {
        !self.scenarios.is_empty() && self.scenarios.iter().all(|scenario| scenario != text)
    }

    pub(super) fn send(&self, request: &Request) {
        self.worker.iter().for_each(|worker| worker.send(request));
    }

    fn hear(&mut self, lab: &Lab, reply: Reply) {
        if let Reply::Witness { scenario } = reply {
            return self.open(lab, "Another ending", scenario);
        }
        let has_endings = matches!(&reply, Reply::Answer { endings, .. } if !endings.is_empty());
        self.report = Some(reply);
        if !self.is_running() && !has_endings {
            self.worker = None;
        }
    }

    /// Shows the end of `scenario`, as a branch beside the user's own.
    pub(super) fn open(&mut self, lab: &Lab, name: &str, scenario: String) {
        lab.dispatch(Work::AddBranch { name: name.to_owned(), text: scenario.clone() });
        if !self.scenarios.is_empty() {
            self.scenarios.push(scenario);
        }
    }
}
