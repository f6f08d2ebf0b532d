//! One search, and what its worker has said so far.

use std::rc::Rc;

use super::{Job, Outbox, SearchMode};
use crate::app::Work;
use crate::explore::Ending;
use crate::worker::{Reply, Request, SearchQuery, Severity, WorkDone};

/// How many more endings are shown at a time.
const PAGE: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub enum SearchStatus {
    Running(WorkDone),
    Over(Severity, String),
}

pub(in crate::app) struct Search {
    mode: SearchMode,
    pub(in crate::app) status: SearchStatus,
    pub(in crate::app) endings: Vec<Ending>,
    pub(in crate::app) counterexample: Option<Rc<str>>,
    /// A run to each of the first endings, which are those on show.
    pub(in crate::app) witnesses: Vec<Rc<str>>,
    pub(in crate::app) witnesses_asked: usize,
    /// The ending that waits for another to be compared with.
    pub(in crate::app) picked: Option<usize>,
    /// The scenario that was explored, and the runs opened since. `None` for a search in bounds.
    scenarios: Option<Vec<String>>,
}

impl Search {
    pub(super) fn start(mode: SearchMode, query: SearchQuery, out: &mut Outbox) -> Self {
        let scenarios = query.bounds.is_none().then(|| vec![query.scenario.clone()]);
        out.start(Job::Search(mode), Request::Search(query), None);
        Self {
            mode,
            status: SearchStatus::Running(WorkDone::nothing("Starting…")),
            endings: Vec::new(),
            counterexample: None,
            witnesses: Vec::new(),
            witnesses_asked: 0,
            picked: None,
            scenarios,
        }
    }

    pub(super) fn job(&self) -> Job {
        Job::Search(self.mode)
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.status, SearchStatus::Running(_))
    }

    /// Whether the answer is about some other run than that of `text`.
    pub(in crate::app) fn is_stale(&self, text: &str) -> bool {
        self.scenarios.as_ref().is_some_and(|all| all.iter().all(|scenario| scenario != text))
    }

    /// A worker hears Stop only between states, and within bounds one state can have billions of
    /// successors. So a worker that has no endings to hand over is ended instead of asked.
    pub(super) fn stop(&mut self, out: &mut Outbox) {
        match self.mode {
            SearchMode::WhatIf => out.ask(self.job(), Request::Stop),
            SearchMode::Break => {
                let text = "Incomplete: stopped. It found no run so far, but there may be one.";
                self.status = SearchStatus::Over(Severity::Warning, text.to_owned());
                out.end(self.job());
            }
        }
    }

    pub(super) fn hear(&mut self, reply: Reply, out: &mut Outbox) {
        match reply {
            Reply::Progress(done) => self.status = SearchStatus::Running(done),
            Reply::Witness { scenario } => self.witnesses.push(scenario.into()),
            Reply::Answer { text, severity, endings, scenario, .. } => {
                self.status = SearchStatus::Over(severity, text);
                (self.endings, self.counterexample) = (endings, scenario.map(Rc::from));
                self.ask_for_witnesses(out);
            }
            Reply::Failure { text } => {
                self.status = SearchStatus::Over(Severity::Bad, text);
                self.endings.clear();
            }
            _ => {}
        }
        // The worker keeps the search's memory, so it stays only while it has witnesses to give.
        if !self.is_running() && self.witnesses.len() >= self.endings.len() {
            out.end(self.job());
        }
    }

    /// The worker answers in the order in which it is asked.
    pub(super) fn ask_for_witnesses(&mut self, out: &mut Outbox) {
        let next = self.witnesses_asked..self.endings.len().min(self.witnesses_asked + PAGE);
        self.witnesses_asked = next.end;
        next.for_each(|index| out.ask(self.job(), Request::Witness(index)));
    }

    pub(super) fn open_ending(&mut self, index: usize, out: &mut Outbox) {
        self.open(format!("Ending {}", index + 1), self.witnesses.get(index).cloned(), out);
    }

    pub(super) fn open_counterexample(&mut self, out: &mut Outbox) {
        self.open("Counterexample".to_owned(), self.counterexample.clone(), out);
    }

    /// Shows the end of `scenario`, as a branch beside the user's own.
    fn open(&mut self, name: String, scenario: Option<Rc<str>>, out: &mut Outbox) {
        let Some(text) = scenario.as_deref().map(str::to_owned) else { return };
        self.scenarios.iter_mut().for_each(|all| all.push(text.clone()));
        out.dispatch(Work::AddBranch { name, text });
    }
}
