//! A story under stateright, with no reduction and none of the explorer's search.
//!
//! The benchmark races this too.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use evs_lab::explore::Story;
use evs_lab::guarantees::{Breach, Checker};
use evs_lab::model::{Event, FewMessages, Guarantee, LogEntry, Names, ProcessId, Step};
use evs_lab::play::{Outcome, Row, Run};
use evs_lab::protocol::{Phase, StepFilter, World};
use evs_lab::syntax::Status;
use smallvec::SmallVec;
use stateright::{Checker as _, Model, Property};

#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) endings: BTreeSet<String>,
    /// Empty unless the run was `judged`.
    pub(crate) broken: BTreeSet<Guarantee>,
}

/// Visits every state of a story of at most four processes and eight messages, on one thread.
pub(crate) fn explore(run: &Run, judged: bool) -> Findings {
    match run.names().processes.len() {
        ..=3 => Reference::<3>::explore(run, judged),
        _ => Reference::<4>::explore(run, judged),
    }
}

struct Reference<const P: usize> {
    start: State<P>,
    actions: Vec<Step>,
    names: Names,
    findings: Mutex<Findings>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
struct State<const P: usize> {
    world: World<FewMessages, P>,
    played: usize,
    logs: [SmallVec<[LogEntry; 4]>; P],
    checker: Option<Box<Checker<FewMessages>>>,
}

impl<const P: usize> Reference<P> {
    fn explore(run: &Run, judged: bool) -> Findings {
        let (story, groups) = (Story::from_run(run, run.len()), run.script().groups());
        let start = State {
            world: World::new(groups, story.rules()),
            played: 0,
            logs: std::array::from_fn(|_| SmallVec::new()),
            checker: judged.then(|| Box::new(Checker::new(groups))),
        };
        let (actions, names) = (story.actions().to_vec(), run.names().clone());
        let mut model = Self { start, actions, names, findings: Mutex::default() };
        for &step in story.opening() {
            model.start = State { played: 0, ..model.next_state(&model.start, step).unwrap() };
        }
        let checker = model.checker().threads(1).spawn_dfs().join();
        std::mem::take(&mut checker.model().findings.lock().unwrap())
    }

    fn ending(&self, state: &State<P>) -> String {
        let row = |id: ProcessId| {
            let status = match state.world.process(id).phase {
                Phase::Operational => Status::Operational,
                Phase::Failed => Status::Failed,
                _ => Status::Blocked,
            };
            Row::new(&self.names, id, status, state.logs[id.index()].iter().copied())
        };
        let outcome = Outcome { rows: self.names.everyone().iter().map(row).collect() };
        match self.actions.len() - state.played {
            0 => outcome.to_string(),
            unplayed => format!("{outcome} | unplayed: {unplayed}"),
        }
    }
}

impl<const P: usize> Model for Reference<P> {
    type State = State<P>;
    type Action = Step;

    fn init_states(&self) -> Vec<State<P>> {
        vec![self.start.clone()]
    }

    fn actions(&self, state: &State<P>, steps: &mut Vec<Step>) {
        match self.actions.get(state.played) {
            Some(&Step::Join { process, proposal: None, abort }) => {
                let proposals = state.world.proposals_for(process);
                steps.extend(proposals.map(|set| Step::Join {
                    process,
                    proposal: Some(set),
                    abort,
                }));
            }
            action => steps.extend(action),
        }
        steps.retain(|&action| state.world.is_enabled(action));
        let _ = state.world.visit_steps(&StepFilter::EVERYTHING, &mut |step| {
            steps.push(step);
            Continue(())
        });
        if steps.is_empty() {
            self.findings.lock().unwrap().endings.insert(self.ending(state));
        }
    }

    fn next_state(&self, state: &State<P>, step: Step) -> Option<State<P>> {
        let mut next = state.clone();
        next.played += usize::from(step.is_action());
        next.world.apply_enabled(step, &mut |event| {
            if let Some(checker) = &mut next.checker {
                checker.observe(&event, &mut |breach: Breach| {
                    self.findings.lock().unwrap().broken.insert(breach.guarantee());
                });
            }
            let log = &mut next.logs[step.process().index()];
            let transitional_set = Default::default();
            match event {
                Event::Delivered { message, .. } => log.push(LogEntry::Message(message)),
                Event::Installed { configuration, .. } | Event::Recovered { configuration, .. } => {
                    if matches!(step, Step::Recover(_)) {
                        log.clear();
                    }
                    log.push(LogEntry::Configuration { configuration, transitional_set });
                }
                _ => {}
            }
        });
        Some(next)
    }

    /// stateright goes on for as long as some property is undecided.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("every state is visited", |_, _| true)]
    }
}
