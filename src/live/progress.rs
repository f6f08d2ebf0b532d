//! How far the packets and the countdowns have come, for a picture to draw between two steps.

use super::task::{Task, Timer};
use super::{Milliseconds, Scheduler};
use crate::model::{Datagram, Packet, Phase, ProcessId, Step};
use crate::play::Moment;
use crate::protocol::World;

/// How long a lost packet stays in the picture.
const LOSS_SHOWN: Milliseconds = 1_200;
/// How long the sentence may tell of it.
const LOSS_TOLD: Milliseconds = 3_000;

/// A packet on its way from one process to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub packet: Datagram,
    /// How much of its time has passed, from 0 to 1.
    pub share: f32,
    /// Its addressee is up, and does not reach its source.
    pub is_cut_off: bool,
    /// It has just been lost.
    pub is_lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Countdown {
    pub process: ProcessId,
    /// How much of the timeout has passed, from 0 to 1.
    pub share: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Loss {
    pub flight: Flight,
    pub at: Milliseconds,
}

impl Scheduler {
    /// A packet that a process sends to itself does not cross the network, and is left out.
    pub fn flights(&self, moment: Moment<'_>, now: Milliseconds) -> Vec<Flight> {
        let flying = self.timers.iter().filter_map(|it| flight(&moment.state.world, it, now));
        let lost = self.losses.iter().filter(|loss| now < loss.at + LOSS_SHOWN);
        lost.map(|loss| loss.flight).chain(flying).collect()
    }

    /// For each process that has one running, the countdown that is furthest along.
    pub fn countdowns(&self, moment: Moment<'_>, now: Milliseconds) -> Vec<Countdown> {
        let world = &moment.state.world;
        let countdown = |process| {
            let is_own = |timer: &&Timer| match timer.task {
                Task::Countdown(id) => id == process,
                Task::Overdue(slow, _) => {
                    let members = world.process(slow).configuration.members;
                    timer.since <= now && members.without(slow).contains(process)
                }
                _ => false,
            };
            let shares = self.timers.iter().filter(is_own).map(|timer| timer.share(now));
            Some(Countdown { process, share: shares.reduce(f32::max)? })
        };
        world.everyone().iter().filter_map(countdown).collect()
    }

    /// Keeps where each packet was that has been lost since the position `earlier`.
    pub(super) fn note_losses(&mut self, moment: Moment<'_>, earlier: usize) {
        let (steps, now) = (&moment.run.steps()[earlier..moment.state.position], self.now);
        self.losses.retain(|loss| now < loss.at + LOSS_TOLD);
        for timer in &self.timers {
            if matches!(timer.task, Task::Flight(packet) if steps.contains(&Step::Lose(packet)))
                && let Some(flight) = flight(&moment.state.world, timer, now)
            {
                self.losses.retain(|earlier| earlier.flight.packet != flight.packet);
                self.losses.push(Loss { flight: Flight { is_lost: true, ..flight }, at: now });
            }
        }
    }
}

fn flight(world: &World, timer: &Timer, now: Milliseconds) -> Option<Flight> {
    let Task::Flight(packet @ Packet { to, .. }) = timer.task else { return None };
    let from = world.source(packet);
    (from != to).then(|| Flight {
        packet: Datagram::of(from, packet),
        share: timer.share(now),
        is_cut_off: world.process(to).phase != Phase::Failed && !world.reaches(to, from),
        is_lost: false,
    })
}
