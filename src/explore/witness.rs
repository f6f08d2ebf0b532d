//! From a path of the search to a scenario that people can read and `evs check` can confirm.

use super::{Counterexample, Ending, Story};
use crate::guarantees::{Breach, Checker};
use crate::model::{Guarantee, MessageId, Names, ProcessSet, Step};
use crate::protocol::{Refusal, StepFilter, World};
use crate::replicas::{ReplicaEffect, Replicas};
use crate::syntax::step_line;

pub(super) fn of_breach(
    story: &Story,
    opening: &Replay,
    path: &[Step],
    guarantee: Guarantee,
) -> Counterexample {
    let mut whole = opening.clone();
    whole.follow(path);
    // Leave out each step that the breach does not need. Going backwards, whatever needed a step
    // has been tried before it. Actions stay, or the run might leave its story or its bounds.
    let (names, mut steps) = (whole.names(story), whole.steps);
    for index in (0..steps.len()).rev() {
        if steps.get(index).is_some_and(|step| !step.is_action()) {
            let shorter = [&steps[..index], &steps[index + 1..]].concat();
            steps = opening.clone().until_broken(&shorter, guarantee).unwrap_or(steps);
        }
    }
    // A written story brings its own title.
    let title =
        story.bounds().map_or(String::new(), |_| format!("title A run that breaks {guarantee}\n"));
    Counterexample {
        guarantee,
        scenario: format!("{title}{}expect broken {guarantee}\n", scenario(story, &names, &steps)),
        steps: story.opening.len() + steps.len(),
    }
}

/// Plays steps as the page would, with nothing reduced.
#[derive(Clone)]
pub(super) struct Replay {
    world: Box<World>,
    checker: Checker,
    replicas: Option<Replicas>,
    broken: Vec<Guarantee>,
    /// The story's identifier for each message, in the order in which they were sent here.
    messages: Vec<MessageId>,
    /// Since the opening.
    steps: Vec<Step>,
}

impl Replay {
    pub(super) fn after_opening(story: &Story) -> Self {
        let replicas = story.account.map(|it| Replicas::new(&story.groups, it, &mut |_| {}));
        let mut replay = Self {
            world: story.world(),
            checker: Checker::new(&story.groups),
            replicas,
            broken: Vec::new(),
            messages: Vec::new(),
            steps: Vec::new(),
        };
        replay.follow(&story.opening);
        replay.steps.clear();
        replay
    }

    /// Follows `path`, and then takes the steps that the search forgot, which change no log.
    pub(super) fn until_settled(mut self, path: &[Step]) -> Self {
        self.follow(path);
        while let Some(step) = self.world.first_step(&StepFilter::EVERYTHING) {
            self.take(step);
        }
        self
    }

    pub(super) fn is_flawless(&self) -> bool {
        self.broken.is_empty()
    }

    pub(super) fn into_witness(self, story: &Story, ending: &Ending) -> String {
        let mut scenario = scenario(story, &self.names(story), &self.steps);
        scenario.extend(ending.outcome.rows.iter().map(|row| format!("expect {row}\n")));
        scenario
    }

    fn names(&self, story: &Story) -> Names {
        let messages = self.messages.iter().map(|id| story.names.messages[id.index()].clone());
        Names { processes: story.names.processes.clone(), messages: messages.collect() }
    }

    /// Takes `step` if it is enabled. An `evs-join` is kept with its set only if it needs it.
    fn take(&mut self, mut step: Step) -> bool {
        if let Step::Join { process, ref mut proposal, .. } = step
            && self.world.proposal_to_join(process, None).ok() == *proposal
        {
            *proposal = None;
        }
        self.steps.push(step);
        let Self { world, checker, replicas, broken, .. } = self;
        let mut observe = |event| {
            checker.observe(&event, &mut |breach: Breach| broken.push(breach.guarantee()));
            if let Some(replicas) = replicas {
                replicas.observe(&event, &mut |effect| {
                    broken.extend(
                        matches!(effect, ReplicaEffect::Forked(_))
                            .then_some(Guarantee::Consistency),
                    );
                });
            }
        };
        world.apply(step, &mut observe).is_ok()
    }

    /// Takes the steps of a path, and before each the forgotten packets that hold it up.
    fn follow(&mut self, path: &[Step]) {
        for step in path {
            if let Step::Send { message, .. } = *step {
                self.messages.push(message);
            }
            let place = |id: &MessageId| self.messages.iter().rposition(|sent| sent == id);
            let step = step
                .try_rename(|id| place(id).map(|place| MessageId(place as u16)).ok_or(()))
                .expect("a message is sent before anything else happens to it");
            while let Err(Refusal::OwnPacketInFlight(packet)) = self.world.check(step)
                && self.take(Step::Receive(packet))
            {}
            assert!(self.take(step), "the search took a step that is not enabled");
        }
    }

    /// The first of `steps` that break `guarantee`, if they are all enabled and do.
    fn until_broken(mut self, steps: &[Step], guarantee: Guarantee) -> Option<Vec<Step>> {
        let mut steps = steps.iter();
        while !self.broken.contains(&guarantee) {
            self.take(*steps.next()?).then_some(())?;
        }
        Some(self.steps)
    }
}

fn scenario(story: &Story, names: &Names, mut steps: &[Step]) -> String {
    let mut text = story.preamble.clone();
    while let Some(step) = steps.first() {
        let groups = partition(steps);
        let length: usize = groups.iter().map(|group| group.len()).sum();
        if length > 1 {
            text += &format!("partition {}", names.groups(&groups));
        } else {
            text += &step_line(step, names);
        }
        text.push('\n');
        steps = &steps[length.max(1)..];
    }
    text
}

/// The groups of the longest `partition` line with which `steps` begin.
fn partition(mut steps: &[Step]) -> Vec<ProcessSet> {
    let mut groups: Vec<ProcessSet> = Vec::new();
    while let Some(&Step::Change { reachable, .. }) = steps.first() {
        let changes: Vec<Step> =
            reachable.iter().map(|process| Step::Change { process, reachable }).collect();
        let is_apart = groups.iter().all(|&group| (group & reachable).is_empty());
        let Some(rest) = steps.strip_prefix(&changes[..]).filter(|_| is_apart) else { break };
        groups.push(reachable);
        steps = rest;
    }
    groups
}
