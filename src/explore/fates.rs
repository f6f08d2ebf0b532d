//! The reduction `lazy-packets`: never branch on `receive` or `lose`.
//!
//! Each of those steps moves one packet and changes nothing else, and whether it is enabled depends
//! on no other packet. So a state need only note, of each packet still in flight, whether it could
//! by now have been received, and whether it could be gone. It then stands for every combination of
//! those fates, each of which some schedule reaches. The fates are read in three places:
//!
//! - `ack`, `deliver`, `evs-start` and `evs-join` need certain packets to have arrived, and no
//!   packet disables them by arriving. They decide the packets that they need and leave the rest.
//! - `evs-agree` pools what is held, so it branches on whether each thing in doubt is pooled. After
//!   it, and until they are operational, the members' packets are in doubt no longer.
//! - An ending needs every packet out of the way. Since holding less enables no more, there is an
//!   ending among the combinations only if the one that receives least is one.

use super::node::Node;
use crate::model::{MessageSet, Packet, ProcessId, ProcessSet, Step};
use crate::protocol::{Envelopes, Phase, Refusal, World};

/// What may have become of the packets to each process.
#[derive(Clone, Hash)]
pub(super) struct Fates<S, const P: usize> {
    /// May be held. If such a packet is no longer in flight, it is either held or gone.
    pub arrived: [Envelopes<S, P>; P],
    /// Still in flight in the world, but may be gone.
    pub gone: [Envelopes<S, P>; P],
}

impl<S: MessageSet, const P: usize> Default for Fates<S, P> {
    fn default() -> Self {
        Self { arrived: [Envelopes::default(); P], gone: [Envelopes::default(); P] }
    }
}

/// Something that a group about to agree may or may not pool.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// The packet that would bring it to the first of the `holders`.
    pub packet: Packet,
    /// The members that may hold it.
    pub holders: ProcessSet,
}

impl<S: MessageSet, const P: usize> Node<S, P> {
    /// Notes each `receive` and `lose` that is enabled now. Losses matter to endings alone: a packet
    /// that stays in flight for ever breaks whatever a lost one does.
    pub(super) fn note_chances(&mut self) {
        let Self { world, fates, trail, checker, .. } = self;
        for id in world.everyone().iter() {
            if world.process(id).inbound.is_empty() {
                continue;
            }
            let arriving = receivable(world, id);
            let losable = match checker {
                None => inbound_from(world, id, world.cut_off_from(id)),
                Some(_) => Envelopes::default(),
            };
            if let Some(trail) = trail {
                let new = arriving - fates.arrived[id.index()];
                new.packets(id).for_each(|packet| trail.reserve(Step::Receive(packet)));
                losable.packets(id).for_each(|packet| trail.reserve(Step::Lose(packet)));
            }
            fates.arrived[id.index()].add_all(&arriving);
            fates.gone[id.index()].add_all(&losable);
        }
    }

    /// What a failing process may have held is what may now be gone.
    pub(super) fn note_failure(&mut self, id: ProcessId) {
        let arrived = std::mem::take(&mut self.fates.arrived[id.index()]);
        // Its own packets cannot stay in flight for ever, since they hold up its `evs-start`.
        let sources =
            if self.checker.is_some() { ProcessSet::only(id) } else { self.world.everyone() };
        let forgotten = arrived & inbound_from(&self.world, id, sources);
        self.fates.gone[id.index()].add_all(&forgotten);
        if let Some(trail) = &mut self.trail {
            forgotten.packets(id).for_each(|packet| trail.forget(packet));
        }
    }

    /// The world in which operational processes hold all that they may, and no packet can move. Its
    /// steps are those that some combination of fates enables.
    pub(super) fn at_best(&self) -> World<S, P> {
        let mut world = self.world.clone();
        for (process, arrived) in world.processes.iter_mut().zip(&self.fates.arrived) {
            process.inbound = Envelopes::default();
            if process.phase == Phase::Operational {
                process.held.add_all(arrived);
            }
        }
        world
    }

    /// Decides the packets that the rules say `step` waits for, and tells whether it is then enabled.
    pub(super) fn supply(&mut self, step: Step) -> bool {
        let to = step.process();
        loop {
            let (message, acker) = match (self.world.check(step), step.message()) {
                (Ok(()), _) => return true,
                (Err(Refusal::OwnPacketInFlight(packet)), _) => {
                    if self.fates.gone[to.index()].contains(packet) {
                        self.discard(packet);
                        continue;
                    }
                    (packet.message, packet.acker)
                }
                (Err(Refusal::NotHeld), Some(&message)) => (message, None),
                (Err(Refusal::MissingAcks(ackers)), Some(&message)) => (message, ackers.first()),
                (Err(Refusal::AckNeedsPast(earlier)), _) => (earlier, None),
                _ => return false,
            };
            let packet = Packet { message, acker, to };
            if !self.fates.arrived[to.index()].contains(packet) {
                return false;
            }
            self.hold(packet);
        }
    }

    /// Decides that `packet` was received.
    pub(super) fn hold(&mut self, packet: Packet) {
        self.land(packet, false);
        self.fates.arrived[packet.to.index()].slot(packet.acker).remove(packet.message);
        self.world.process_mut(packet.to).held.slot(packet.acker).insert(packet.message);
    }

    /// Decides that `packet` is not in flight. If it may be held, it still may.
    fn discard(&mut self, packet: Packet) {
        self.land(packet, true);
    }

    fn land(&mut self, packet: Packet, discarded: bool) {
        self.world.process_mut(packet.to).inbound.slot(packet.acker).remove(packet.message);
        self.fates.gone[packet.to.index()].slot(packet.acker).remove(packet.message);
        if let Some(trail) = &mut self.trail {
            trail.decide(packet, discarded);
        }
    }

    /// The first thing that must be decided before the group of `id` agrees.
    pub(super) fn doubt(&self, id: ProcessId) -> Option<Doubt> {
        let members = self.world.process(id).change.proposal;
        let givers = members.filter(|member| !self.world.process(member).change.abort);
        let arrived = |giver: ProcessId| self.fates.arrived[giver.index()];
        let maybe = givers.iter().fold(Envelopes::default(), |all, giver| all | arrived(giver));
        let packet = (maybe - self.world.pool(members)).packets(id).next()?;
        let holders = givers.filter(|giver| arrived(giver).contains(packet));
        Some(Doubt { packet, holders })
    }

    /// Decides that none of the holders has it.
    pub(super) fn withhold(&mut self, Doubt { packet, holders }: Doubt) {
        for holder in holders.iter() {
            self.fates.arrived[holder.index()].slot(packet.acker).remove(packet.message);
        }
    }

    /// Decides every packet that has to move: gone if it may be, and otherwise received.
    pub(super) fn clear_the_air(&mut self) {
        for id in self.world.everyone().iter() {
            self.fates.gone[id.index()].packets(id).for_each(|packet| self.discard(packet));
            receivable(&self.world, id).packets(id).for_each(|packet| self.hold(packet));
        }
    }
}

fn receivable<S: MessageSet, const P: usize>(
    world: &World<S, P>,
    id: ProcessId,
) -> Envelopes<S, P> {
    match world.process(id).phase {
        Phase::Operational => inbound_from(world, id, world.hears(id)),
        _ => Envelopes::default(),
    }
}

/// The packets in flight from `sources` to `id`.
pub(super) fn inbound_from<S: MessageSet, const P: usize>(
    world: &World<S, P>,
    id: ProcessId,
    sources: ProcessSet,
) -> Envelopes<S, P> {
    let inbound = &world.process(id).inbound;
    let mut packets =
        Envelopes { messages: inbound.messages & world.sent_by(sources), ..Envelopes::default() };
    for source in sources.iter() {
        packets.acks[source.index()] = inbound.acks[source.index()];
    }
    packets
}
