//! Writes a run's steps into a record. [`World::apply`] emits only what the guarantees and a
//! search need, and this adds the packets, the links and the phases.

use super::{Refusal, World};
use crate::model::{
    Datagram, Envelopes, Event, MessageBlock, MessageSet, Packet, Payload, ProcessId, ProcessSet,
    Step,
};
use crate::record::Record;

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// What each process gave to the pool of its latest agreement. The world keeps only their union.
    contributions: Vec<Envelopes>,
}

impl Recorder {
    /// Takes `step` in `world` and appends it to `record`, or changes nothing and says why.
    pub fn take(
        &mut self,
        world: &mut World,
        step: Step,
        record: &mut Record,
    ) -> Result<(), Refusal> {
        world.check(step)?;
        let mut events = self.events_before(world, step);
        world.apply_enabled(step, &mut |event| events.push(event));
        let (process, after) = (step.process(), world.process(step.process()));
        match step {
            Step::Send { message, .. } => {
                events.push(broadcast(world, process, Payload::Message(message)))
            }
            Step::Recover(_) => {
                events.push(Event::LinksChanged { process, reaches: after.reachable })
            }
            Step::Receive(Packet { message, acker: None, .. }) => {
                if let Err(Refusal::Predecessor(earlier) | Refusal::EarlierInOrder(earlier)) =
                    world.check_deliverable(process, message)
                {
                    events.push(Event::Deferred { process, message, earlier });
                }
            }
            Step::Agree(_) => self.note_contributions(world, after.change.proposal),
            Step::Install(_) if events.is_empty() => events.push(Event::Skipped { process }),
            _ => {}
        }
        record.push(&events);
        Ok(())
    }

    /// The events of `step` that come before those which the world emits.
    fn events_before(&self, world: &World, step: Step) -> Vec<Event> {
        let (process, datagram) = (step.process(), |it| Datagram::of(world.source(it), it));
        vec![match step {
            Step::Change { reachable, .. } => Event::LinksChanged { process, reaches: reachable },
            Step::Receive(packet) => Event::Received(datagram(packet)),
            Step::Lose(packet) => Event::Lost(datagram(packet)),
            Step::Resend(packet) => Event::Resent(datagram(packet)),
            Step::Ack { message, .. } => broadcast(world, process, Payload::Ack(message)),
            Step::Close(_) => Event::Closed { process },
            Step::Exchange(_) => return self.exchange(world, process),
            Step::Send { .. }
            | Step::Fail(_)
            | Step::Recover(_)
            | Step::Start { .. }
            | Step::Join { .. }
            | Step::Timeout(_)
            | Step::Deliver { .. }
            | Step::Agree(_)
            | Step::Install(_)
            | Step::Transfer(_) => return Vec::new(),
        }]
    }

    fn note_contributions(&mut self, world: &World, members: ProcessSet) {
        self.contributions.resize(world.everyone().len(), Envelopes::default());
        for member in members.iter() {
            self.contributions[member.index()] = world.contribution(member);
        }
    }

    /// Each copy comes from the first member that had it. Acks are recorded only for the messages
    /// that `to` may yet deliver, since the others pile up for good and change nothing.
    fn exchange(&self, world: &World, to: ProcessId) -> Vec<Event> {
        let (taker, mut events) = (world.process(to), vec![Event::Exchanged { process: to }]);
        let undelivered = world.current_messages(to) - taker.delivered;
        for acker in [None].into_iter().chain(world.everyone().iter().map(Some)) {
            let mut lacking = taker.pooled.get(acker) - taker.held.get(acker);
            if acker.is_some() {
                lacking = lacking & undelivered;
            }
            for from in taker.change.proposal.iter() {
                if lacking.is_empty() {
                    break;
                }
                let given = lacking & self.contributions[from.index()].get(acker);
                let copied = |messages| Event::Copied { from, to, acker, messages };
                events.extend(MessageBlock::split(given).map(copied));
                lacking = lacking - given;
            }
        }
        events
    }
}

fn broadcast(world: &World, from: ProcessId, payload: Payload) -> Event {
    Event::Transmitted { from, to: world.process(from).configuration.members, payload }
}
