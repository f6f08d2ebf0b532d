//! The graph that a search walks: where it starts, and what follows each state.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::adversary::Spent;
use super::fates::{Doubt, Fates};
use super::logs::{LogId, Logs};
use super::node::Node;
use super::story::Plot;
use super::{Aim, Reduction, Reductions, Story};
use crate::guarantees::{Breach, Checker};
use crate::model::{Guarantee, MessageSet, Packet, Step};
use crate::protocol::{Focus, Outlook, StepFilter, World};
use crate::replicas::Replicas;

/// Takes each successor in turn, until it breaks.
pub(super) type Sink<'a, S, const P: usize> = &'a mut dyn FnMut(Box<Node<S, P>>) -> ControlFlow<()>;

pub(super) struct Space {
    pub story: Story,
    pub aim: Aim,
    pub reductions: Reductions,
    pub logs: RefCell<Logs>,
    pub is_late: Box<dyn Fn() -> bool>,
    /// Indexed by the number of written actions that have fired.
    outlooks: Vec<Outlook>,
}

impl Space {
    pub(super) fn new(story: Story, aim: Aim, reductions: Reductions) -> Self {
        let mut reductions = reductions.sound_under(story.rules);
        if story.account.is_some() && aim.is_met_by(Guarantee::Consistency) {
            reductions = reductions.sound_for_replicas(story.rules, story.update_mode);
        }
        let outlooks = Outlook::along(story.actions());
        Self {
            story,
            aim,
            reductions,
            logs: RefCell::default(),
            is_late: Box::new(|| false),
            outlooks,
        }
    }

    /// The state after the opening.
    pub(super) fn start<S: MessageSet, const P: usize>(&self, retraced: bool) -> Box<Node<S, P>> {
        let Story { groups, rules, account, opening, .. } = &self.story;
        let judged = account.filter(|_| self.aim.is_met_by(Guarantee::Consistency));
        let mut state = Box::new(Node {
            world: World::new(groups, *rules),
            fates: Fates::default(),
            played: 0,
            spent: Spent::default(),
            logs: [LogId::default(); P],
            checker: (self.aim != Aim::Endings).then(|| Checker::new(groups)),
            replicas: judged.map(|account| Box::new(Replicas::new(groups, account, &mut |_| {}))),
            broken: None,
            trail: None,
        });
        state.world.set_transfers(account.is_some());
        opening.iter().for_each(|&step| self.apply(&mut state, step));
        if judged.is_none() {
            // They change no log, and enable nothing.
            state.world.set_transfers(false);
        }
        state.trail = retraced.then(Box::default);
        self.reduce(state)
    }

    /// Gives `sink` the successors of `state`, always in the same order. It breaks if `sink`
    /// does, and may if the search is late.
    pub(super) fn successors<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
        sink: Sink<'_, S, P>,
    ) -> ControlFlow<()> {
        match self.focus(state) {
            Focus::One(step) => return self.follow(state, step, sink),
            Focus::Deliveries(processes) => {
                let mut steps = processes.iter().flat_map(|id| state.world.deliveries(id));
                return steps.try_for_each(|step| self.follow(state, step, sink));
            }
            Focus::Everything => {}
        }
        match self.story.plot {
            Plot::Within(bounds) => self.any_action(state, bounds, sink)?,
            Plot::Written(_) => {
                for action in self.next_action(state) {
                    if let Some(mut next) = self.after(state, action) {
                        next.played += 1;
                        sink(self.reduce(next))?;
                    }
                }
            }
        }
        let mut steps = SmallVec::<[Step; 32]>::new();
        let mut note = |step| {
            if !self.is_pointless(state, step) {
                steps.push(step);
            }
            Continue(())
        };
        let _ = if self.reductions.has(Reduction::LazyPackets) {
            state.at_best().visit_steps(&StepFilter::EVERYTHING, &mut note)
        } else {
            state.world.visit_steps(&StepFilter::EVERYTHING, &mut note)
        };
        steps.into_iter().try_for_each(|step| self.follow(state, step, sink))
    }

    /// `forgetting`: a transfer that can change nothing is never taken.
    fn is_pointless<S: MessageSet, const P: usize>(&self, state: &Node<S, P>, step: Step) -> bool {
        let (Step::Transfer(id), Some(replicas)) = (step, &state.replicas) else { return false };
        self.reductions.has(Reduction::Forgetting)
            && replicas.is_idle_transfer(state.world.process(id).configuration.members)
    }

    /// `state` with its packets decided so that the story ends there, if it can.
    pub(super) fn ending<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
    ) -> Option<Box<Node<S, P>>> {
        let can_act = |state: &Node<S, P>| {
            self.next_action(state).into_iter().any(|action| state.world.is_enabled(action))
        };
        if can_act(state) || !matches!(self.focus(state), Focus::Everything) {
            return None;
        }
        let mut end = state.fork();
        if self.reductions.has(Reduction::LazyPackets) {
            end.clear_the_air();
        }
        (!can_act(&end) && end.world.is_settled()).then_some(end)
    }

    /// The ways to fire the next written action: several, if it joins no named set.
    fn next_action<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
    ) -> SmallVec<[Step; 2]> {
        match self.story.actions().get(state.played as usize) {
            Some(&Step::Join { process, proposal: None, abort }) => {
                let join = |set| Step::Join { process, proposal: Some(set), abort };
                state.world.proposals_for(process).map(join).collect()
            }
            action => action.copied().into_iter().collect(),
        }
    }

    fn follow<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
        step: Step,
        sink: Sink<'_, S, P>,
    ) -> ControlFlow<()> {
        let Some(doubt) = self.doubt(state, step) else {
            return self.after(state, step).map_or(Continue(()), |next| sink(self.reduce(next)));
        };
        let mut next = state.fork();
        next.withhold(doubt);
        sink(self.reduce(next))?;
        // Every holder takes it from the pool, so it seldom matters whose packet brought it.
        let alike = (doubt.holders & state.world.may_lose_pool(self.outlook(state))).is_empty();
        doubt.holders.iter().take(if alike { 1 } else { P }).try_for_each(|to| {
            let mut next = state.fork();
            next.hold(Packet { to, ..doubt.packet });
            sink(self.reduce(next))
        })
    }

    fn doubt<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
        step: Step,
    ) -> Option<Doubt> {
        if let Step::Agree(id) = step { state.doubt(id) } else { None }
    }

    /// A copy of `state` that has taken `step`, if it can.
    pub(super) fn after<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
        step: Step,
    ) -> Option<Box<Node<S, P>>> {
        let mut next = state.fork();
        self.take(&mut next, step).then_some(next)
    }

    /// Takes `step` if any fates of the packets enable it. If none do, `state` is spoilt.
    pub(super) fn take<S: MessageSet, const P: usize>(
        &self,
        state: &mut Node<S, P>,
        step: Step,
    ) -> bool {
        let enabled = state.supply(step);
        if enabled {
            self.apply(state, step);
        }
        enabled
    }

    pub(super) fn apply<S: MessageSet, const P: usize>(&self, state: &mut Node<S, P>, step: Step) {
        if let Step::Fail(id) = step {
            state.note_failure(id);
        }
        let Node { world, logs, checker, replicas, broken, trail, .. } = state;
        if let Some(trail) = trail {
            trail.push(step);
        }
        world.apply_enabled(step, &mut |event| {
            match checker {
                None => self.logs.borrow_mut().record(logs, event),
                // What it remembers would only tell more states apart.
                Some(_) if self.aim == Aim::Break(Some(Guarantee::Consistency)) => {}
                Some(checker) => checker.observe(&event, &mut |breach: Breach| {
                    if self.aim.is_met_by(breach.guarantee()) {
                        broken.get_or_insert(breach.guarantee());
                    }
                }),
            }
            if let Some(replicas) = replicas {
                replicas.observe(&event, &mut |_| {});
                *broken = broken.or(replicas.has_forked().then_some(Guarantee::Consistency));
            }
        });
    }

    /// Applies the reductions to a state that has just been reached.
    pub(super) fn reduce<S: MessageSet, const P: usize>(
        &self,
        mut state: Box<Node<S, P>>,
    ) -> Box<Node<S, P>> {
        while let Focus::One(step) = self.focus(&state)
            && state.broken.is_none()
            && self.doubt(&state, step).is_none()
        {
            self.apply(&mut state, step);
        }
        // Those steps cut no link and make nobody stop listening, so no chance has been missed.
        if self.reductions.has(Reduction::LazyPackets) {
            state.note_chances();
        }
        if self.reductions.has(Reduction::Forgetting) {
            state.forget(self.outlook(&state));
        }
        state
    }

    fn focus<S: MessageSet, const P: usize>(&self, state: &Node<S, P>) -> Focus {
        if self.reductions.has(Reduction::Commuting) {
            state.world.focus(self.outlook(state))
        } else {
            Focus::Everything
        }
    }

    fn outlook<S: MessageSet, const P: usize>(&self, state: &Node<S, P>) -> Outlook {
        match self.story.plot {
            Plot::Written(_) => self.outlooks[state.played as usize],
            Plot::Within(bounds) => state.spent.outlook(bounds, &state.world),
        }
    }
}
