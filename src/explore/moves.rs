//! Firing the moves of a written story.

use std::ops::ControlFlow::{self, Continue};

use smallvec::{SmallVec, smallvec};

use super::Move;
use super::node::Node;
use super::space::{Sink, Space};
use crate::model::{MessageSet, ProcessSet, Step};
use crate::play::{Stage, reconfigure};
use crate::protocol::World;

impl Space {
    /// Gives `sink` the state after each move that can fire. The result is those whose deliveries
    /// one of these moves would notice or prevent, or everyone if the story may be over.
    pub(super) fn written_moves<S: MessageSet, const P: usize>(
        &self,
        state: &Node<S, P>,
        sink: Sink<'_, S, P>,
    ) -> ControlFlow<(), ProcessSet> {
        let (world, mut acting, mut has_fired) = (&state.world, ProcessSet::EMPTY, false);
        for due @ (_, written) in self.agenda.due(&state.turns) {
            let mut pass_on = |mut next: Box<Node<S, P>>| {
                has_fired = true;
                next.played += 1;
                self.agenda.advance(&mut next.turns, due);
                sink(next)
            };
            let Move::Action(action) = written else {
                acting = world.everyone();
                let mut next = state.fork();
                reconfigure(&mut Detector { space: self, state: &mut next })
                    .expect("a search has no limit on steps");
                pass_on(next)?;
                continue;
            };
            acting = acting | world.must_deliver_before(action);
            for step in ways_to_fire(world, action) {
                if let Some(mut next) = self.after(state, step) {
                    next.messages.extend(action.message().copied());
                    pass_on(next)?;
                }
            }
        }
        Continue(if has_fired { acting } else { world.everyone() })
    }

    /// Whether a move is enabled, with the packets where they are.
    pub(super) fn can_move<S: MessageSet, const P: usize>(&self, state: &Node<S, P>) -> bool {
        let world = &state.world;
        let can_fire = |action| ways_to_fire(world, action).iter().any(|&it| world.is_enabled(it));
        self.agenda.due(&state.turns).any(|(_, due)| due.action().is_none_or(can_fire))
    }
}

/// There are several if `action` joins no named set.
fn ways_to_fire<S: MessageSet, const P: usize>(
    world: &World<S, P>,
    action: Step,
) -> SmallVec<[Step; 2]> {
    match action {
        Step::Join { process, proposal: None, abort } => {
            let join = |set| Step::Join { process, proposal: Some(set), abort };
            world.proposals_for(process).map(join).collect()
        }
        Step::Send { process, mode, update, .. } => {
            smallvec![Step::Send { process, mode, message: world.next_message(), update }]
        }
        _ => smallvec![action],
    }
}

/// Takes the steps of `reconfigure`, with none between them.
struct Detector<'a, S: MessageSet, const P: usize> {
    space: &'a Space,
    state: &'a mut Node<S, P>,
}

impl<S: MessageSet, const P: usize> Stage<S, P> for Detector<'_, S, P> {
    fn world(&self) -> &World<S, P> {
        &self.state.world
    }

    fn take(&mut self, step: Step) -> Result<(), String> {
        if !matches!(step, Step::Receive(packet) if self.state.clear_own(packet)) {
            self.space.apply(self.state, step);
        }
        Ok(())
    }
}
