//! One search on a worker of its own, and what has been heard from it.

use yew::Html;

use super::Explorer;
use super::form::Mode;
use crate::app::Work;
use crate::app::view::branches::BranchesView;
use crate::diagram::timeline::thumbnail;
use crate::diagram::trace::Trace;
use crate::explore::{Aim, Ending, Flaw};
use crate::play::Run;
use crate::web::drawing::illustration;
use crate::web::store::Lab;
use crate::web::worker::WorkerHandle;
use crate::worker::{Reply, Request, SearchQuery, Severity};

/// How many more endings are shown at a time.
const PAGE: usize = 24;

pub(super) struct Inquiry {
    pub(super) aim: Aim,
    /// Kept after its answer only if it has witnesses to give.
    worker: Option<WorkerHandle>,
    /// The latest progress, answer or failure.
    pub(super) report: Option<Reply>,
    /// The scenario that was explored, and the witnesses opened since. None for a search in bounds.
    scenarios: Vec<String>,
    /// Of the first endings, which are those on show.
    pub(super) witnesses: Vec<Witness>,
    pub(super) witnesses_asked: usize,
    /// The ending that waits for another to be compared with.
    pub(super) picked: Option<usize>,
}

/// A run to an ending.
pub(super) struct Witness {
    scenario: String,
    pub(super) figure: Html,
    pub(super) flaws: Vec<Flaw>,
}

impl Witness {
    fn of(scenario: String) -> Self {
        let drawn =
            |run: Run| (illustration("thumbnail", &thumbnail(Trace::of(&run))), Flaw::all_of(&run));
        let (figure, flaws) = Run::parse(&scenario).map(drawn).unwrap_or_default();
        Self { scenario, figure, flaws }
    }
}

impl Inquiry {
    pub(super) fn start(explorer: &Explorer, mode: Mode, query: SearchQuery) -> Self {
        let worker = WorkerHandle::spawn(explorer.on(move |_, desk, reply| {
            if let Some(inquiry) = &mut desk.inquiries[mode as usize] {
                inquiry.hear(reply);
            }
        }));
        let scenarios =
            if query.bounds.is_none() { vec![query.scenario.clone()] } else { Vec::new() };
        let aim = query.aim;
        worker.send(&Request::Search(query));
        Self {
            aim,
            worker: Some(worker),
            report: None,
            scenarios,
            witnesses: Vec::new(),
            witnesses_asked: 0,
            picked: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.report.as_ref().is_none_or(|report| matches!(report, Reply::Progress { .. }))
    }

    /// Whether the answer is about some other run than that of `text`.
    pub(super) fn is_stale(&self, text: &str) -> bool {
        !self.scenarios.is_empty() && self.scenarios.iter().all(|scenario| scenario != text)
    }

    pub(super) fn endings(&self) -> &[Ending] {
        match &self.report {
            Some(Reply::Answer { endings, .. }) => endings,
            _ => &[],
        }
    }

    /// A worker hears Stop only between states, and within bounds one state can have billions of
    /// successors. So a worker that has no endings to hand over is ended, and not asked.
    pub(super) fn stop(&mut self) {
        if self.aim == Aim::Endings {
            return self.send(&Request::Stop);
        }
        let text = "Incomplete: stopped. It found no run so far, but there may be one.".to_owned();
        let (severity, endings) = (Severity::Warning, Vec::new());
        self.report = Some(Reply::Answer { text, severity, states: 0, endings, scenario: None });
        self.worker = None;
    }

    /// The worker answers in the order in which it is asked.
    pub(super) fn ask_for_witnesses(&mut self) {
        let next = self.witnesses_asked..self.endings().len().min(self.witnesses_asked + PAGE);
        self.witnesses_asked = next.end;
        next.for_each(|index| self.send(&Request::Witness(index)));
    }

    fn send(&self, request: &Request) {
        self.worker.iter().for_each(|worker| worker.send(request));
    }

    fn hear(&mut self, reply: Reply) {
        if let Reply::Witness { scenario } = reply {
            return self.witnesses.push(Witness::of(scenario));
        }
        self.report = Some(reply);
        if !self.endings().is_empty() {
            self.ask_for_witnesses();
        } else if !self.is_running() {
            self.worker = None;
        }
    }

    pub(super) fn open_ending(&mut self, lab: &Lab, index: usize) {
        self.open(lab, &format!("Ending {}", index + 1), self.witnesses[index].scenario.clone());
    }

    /// Chooses an ending to compare. The second that is chosen opens both.
    pub(super) fn pick(&mut self, lab: &Lab, index: usize) {
        match self.picked.take() {
            None => self.picked = Some(index),
            Some(first) if first == index => {}
            Some(first) => {
                self.open_ending(lab, index);
                self.open_ending(lab, first);
                lab.dispatch(Work::Compare(lab.look(BranchesView::of).left.map(|(id, _)| id)));
            }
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
