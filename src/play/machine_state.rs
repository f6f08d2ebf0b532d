//! The state at one position, and how to move it to another.

use crate::guarantees::Checker;
use crate::model::Step;
use crate::protocol::World;
use crate::replicas::{ReplicaEffect, Replicas};
use crate::syntax::Script;

/// Seeking replays fewer steps than this, unless the run is so long that it would need more than
/// `MOST_CHECKPOINTS`. A state takes about 100 kB.
const CHECKPOINT_SPACING: usize = 256;
const MOST_CHECKPOINTS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineState {
    pub position: usize,
    pub world: Box<World>,
    pub checker: Checker,
    /// If the scenario has an account.
    pub replicas: Option<Box<Replicas>>,
}

impl MachineState {
    pub fn start(script: &Script) -> Self {
        Self::start_reporting(script, &mut |_| {})
    }

    /// Tells `report` of the state transfers that the starting configurations have had.
    pub(super) fn start_reporting(script: &Script, report: &mut dyn FnMut(ReplicaEffect)) -> Self {
        let groups = script.groups();
        let mut world = Box::new(World::new(groups, script.rules()));
        let replicas = script.account().map(|it| Box::new(Replicas::new(groups, it, report)));
        world.set_transfers(replicas.is_some());
        Self { position: 0, world, checker: Checker::new(groups), replicas }
    }

    /// Takes the next step of a run that has been played before.
    pub fn replay(&mut self, step: Step) {
        let Self { world, checker, replicas, .. } = self;
        world.apply_enabled(step, &mut |event| {
            checker.observe(&event, &mut |_| {});
            replicas.iter_mut().for_each(|replicas| replicas.observe(&event, &mut |_| {}));
        });
        self.position += 1;
    }
}

/// Evenly spaced states of one run, kept as seeking first passes them.
#[derive(Clone, Debug)]
pub(super) struct Checkpoints {
    spacing: usize,
    states: Vec<MachineState>,
}

impl Checkpoints {
    pub(super) fn new(start: MachineState) -> Self {
        Self { spacing: CHECKPOINT_SPACING, states: vec![start] }
    }

    /// The last one by `position`.
    pub(super) fn nearest(&self, position: usize) -> &MachineState {
        &self.states[(position / self.spacing).min(self.states.len() - 1)]
    }

    /// Moves `state` to `target`, from a checkpoint if that is nearer.
    pub(super) fn seek(&mut self, state: &mut MachineState, steps: &[Step], target: usize) {
        let nearest = self.nearest(target);
        if !(nearest.position..=target).contains(&state.position) {
            state.clone_from(nearest);
        }
        while state.position < target {
            state.replay(steps[state.position]);
            if state.position == self.states.len() * self.spacing {
                self.keep(state);
            }
        }
    }

    fn keep(&mut self, state: &MachineState) {
        self.states.push(state.clone());
        if self.states.len() > MOST_CHECKPOINTS {
            self.spacing *= 2;
            self.states.retain(|kept| kept.position % self.spacing == 0);
        }
    }
}
