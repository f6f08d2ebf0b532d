//! The things that the scheduler waits for, and how long each takes.

use super::{Milliseconds, Settings};
use crate::model::{MessageId, Packet, Phase, ProcessId, Step};
use crate::protocol::World;

/// Every delay is a multiple of this, so that steps come in batches and the page draws less often.
pub(super) const TICK: Milliseconds = 100;
const SHORTEST_FLIGHT: Milliseconds = 900;
/// A packet that takes longer is overdue.
pub(super) const LONGEST_FLIGHT: Milliseconds = 1_300;
/// The flight of a slow member's acks.
pub(super) const SLOW_FLIGHT: Milliseconds = 2_800;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// The packet lands, and is received or lost.
    Flight(Packet),
    /// An ack, a delivery, a resend or a step of a change.
    Step(Step),
    /// The process has cause for a change, and its timeout is running.
    Countdown(ProcessId),
    /// The next step of a process whose timeout has run out.
    AfterCountdown(ProcessId),
    /// The other members wait for this one's ack of the message.
    Overdue(ProcessId, MessageId),
    /// A process that has recovered finds the others.
    Recovered(ProcessId),
    /// A process that was taken for dead is heard again.
    Excluded(ProcessId),
    Traffic,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    pub task: Task,
    pub since: Milliseconds,
    pub due: Milliseconds,
}

impl Timer {
    /// How much of it has passed at `now`, from 0 to 1.
    pub(super) fn share(&self, now: Milliseconds) -> f32 {
        (now.saturating_sub(self.since) as f32 / (self.due - self.since).max(1) as f32).min(1.0)
    }
}

impl Task {
    /// `chance` is a random number.
    pub(super) fn delay(self, world: &World, settings: Settings, chance: u64) -> Milliseconds {
        let between = |least, most| least + chance % ((most - least) / TICK + 1) * TICK;
        match self {
            Self::Flight(packet) if world.source(packet) == packet.to => 0,
            Self::Flight(_) => between(SHORTEST_FLIGHT, LONGEST_FLIGHT),
            Self::Step(step) => step_delay(world, step),
            Self::Countdown(_) => between(settings.timeout, settings.timeout + 2 * TICK),
            Self::AfterCountdown(_) => TICK,
            Self::Overdue(..) => settings.timeout,
            Self::Recovered(_) => 1_200,
            // Long enough for the change that leaves it out to end.
            Self::Excluded(_) => 9_000,
            Self::Traffic => between(2_400, 4_000) + 3 * TICK * world.everyone().len() as u64,
        }
    }
}

/// A change goes slowly, and lingers in its transitional configuration.
fn step_delay(world: &World, step: Step) -> Milliseconds {
    match (step, world.process(step.process()).phase) {
        (Step::Ack { .. }, _) => 2 * TICK,
        (Step::Deliver { .. } | Step::Resend(_), Phase::Operational) => 3 * TICK,
        (Step::Close(_), Phase::DeliveringTransitional) => 2_000,
        _ => 6 * TICK,
    }
}

/// The step with which a packet lands. There is none while its addressee is in a change.
pub(super) fn landing(world: &World, packet: Packet) -> Option<Step> {
    let is_heard = world.hears(packet.to).contains(world.source(packet));
    Some(if is_heard { Step::Receive(packet) } else { Step::Lose(packet) })
        .filter(|&step| world.is_enabled(step))
}
