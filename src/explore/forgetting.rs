//! The reduction `forgetting`: erase what can no longer matter, so that more states are equal.
//!
//! A process *wants* the messages of its configuration that it has not delivered. The rules read a
//! packet or a held copy for two purposes only: to deliver a wanted message, and to fill a pool from
//! which somebody takes one. Whatever can serve neither is erased. Its own packets hold up a
//! process's `evs-start`, but it can always receive them first, so that is no third purpose.
//!
//! The steps that are erased with them move packets and nothing else, so they change no log.

use super::fates::inbound_from;
use super::node::Node;
use super::outlook::Outlook;
use crate::model::{Configuration, MessageSet, ProcessId, ProcessSet};
use crate::protocol::{Envelopes, Message, Phase, Process};

/// What one process may yet do with the messages that have been sent.
#[derive(Clone, Copy, Default)]
struct Prospect<S> {
    wanted: S,
    /// Whose acks it needs, to deliver a safe one.
    ackers: ProcessSet,
    /// It may be operational, and so receive and ack, while it wants them.
    listens: bool,
    /// It may yet give to a pool.
    gives: bool,
    /// It may yet take from a pool while it wants them.
    takes: bool,
}

impl<S: MessageSet, const P: usize> Node<S, P> {
    pub(super) fn forget(&mut self, outlook: Outlook) {
        let everyone = self.world.everyone();
        let mut prospects = [Prospect::default(); P];
        let mut offered = Envelopes::default();
        let mut may_ack = [S::default(); P];
        for id in everyone.iter() {
            let prospect = self.prospect(id, outlook);
            prospects[id.index()] = prospect;
            if prospect.gives {
                offered.add_all(&self.within_reach(id));
            }
            if prospect.listens {
                may_ack[id.index()] = prospect.wanted - self.world.process(id).acked;
            }
        }

        // Acks are of use only all together, so one that can never come makes the others useless.
        let mut needs = [Envelopes::default(); P];
        let (mut pool_needs, mut acks_needed) = (Envelopes::default(), S::default());
        for id in everyone.iter() {
            let Prospect { wanted, ackers, takes, .. } = prospects[id.index()];
            let obtainable =
                self.within_reach(id) | if takes { offered } else { Envelopes::default() };
            let complete = ackers.iter().fold(wanted & self.world.catalog.safe, |all, acker| {
                all & (obtainable.acks[acker.index()] | may_ack[acker.index()])
            });
            let needs = &mut needs[id.index()];
            needs.messages = wanted;
            for acker in ackers.iter() {
                needs.acks[acker.index()] = complete;
                acks_needed = acks_needed | complete;
            }
            if takes {
                pool_needs.add_all(needs);
            }
        }

        for id in everyone.iter() {
            let (prospect, needs) = (prospects[id.index()], needs[id.index()]);
            let only_if = |condition, set| if condition { set } else { Envelopes::default() };
            let held = needs | only_if(prospect.gives, pool_needs);
            let arrived = only_if(prospect.listens, needs) | only_if(prospect.gives, pool_needs);
            let inbound = only_if(prospect.listens, needs)
                | only_if(outlook.gathering.contains(id), pool_needs);
            self.keep_held(id, held);
            self.keep_packets(id, inbound, arrived, outlook);
            // A useless ack counts as sent already.
            let acked = &mut self.world.process_mut(id).acked;
            let ackable = if prospect.listens { prospect.wanted } else { S::default() };
            *acked = ackable & (*acked | (ackable - acks_needed));
        }
        self.forget_past_configurations();
    }

    fn prospect(&self, id: ProcessId, outlook: Outlook) -> Prospect<S> {
        let process = self.world.process(id);
        let Process { phase, change, .. } = process;
        let gives = outlook.gathering.contains(id) || (*phase == Phase::Gathering && !change.abort);
        let Some(home) = home(process) else { return Prospect { gives, ..Prospect::default() } };
        let returns = change.abort || matches!(phase, Phase::Operational | Phase::AwaitingRegular);
        let gathers = *phase == Phase::Gathering;
        Prospect {
            wanted: self.world.ledgers.sent_in(home.regular_id()) - process.delivered,
            ackers: if home.is_transitional() { ProcessSet::EMPTY } else { home.members },
            listens: returns || (gathers && outlook.timing_out.contains(id)),
            gives,
            takes: gives && (returns || gathers),
        }
    }

    /// All that `id` has or may get without another pool.
    fn within_reach(&self, id: ProcessId) -> Envelopes<S, P> {
        let process = self.world.process(id);
        process.held | process.pooled | process.inbound | self.fates.arrived[id.index()]
    }

    fn keep_held(&mut self, id: ProcessId, keep: Envelopes<S, P>) {
        let current = self.world.current_messages(id);
        let process = self.world.process_mut(id);
        if process.phase == Phase::Failed {
            (process.delivered, process.known) = Default::default();
        }
        // A message of an earlier configuration is pooled alike, whether it is held or in the log.
        process.held.messages = process.held.messages | (process.delivered - current);
        process.delivered = process.delivered & current;
        process.held = process.held & keep;
        process.pooled = process.pooled & keep;
    }

    fn keep_packets(
        &mut self,
        id: ProcessId,
        mut inbound: Envelopes<S, P>,
        mut arrived: Envelopes<S, P>,
        outlook: Outlook,
    ) {
        let process = self.world.process(id);
        // A second copy is of use only to a process that fails and forgets the first.
        if !outlook.failing.contains(id) {
            let mut has = process.held | process.pooled;
            has.messages = has.messages | process.delivered;
            (inbound, arrived) = (inbound - has, arrived - has);
        }
        arrived = arrived & self.fates.arrived[id.index()];
        // What has not crossed a link that stays cut can only be lost.
        if !outlook.rewired.contains(id) {
            inbound = inbound & (arrived | inbound_from(&self.world, id, self.world.hears(id)));
        }
        inbound = inbound & process.inbound;
        self.world.process_mut(id).inbound = inbound;
        self.fates.arrived[id.index()] = arrived;
        self.fates.gone[id.index()] = self.fates.gone[id.index()] & inbound;
    }

    /// Nothing reads the messages or the order of a configuration that everybody has left.
    fn forget_past_configurations(&mut self) {
        let world = &mut self.world;
        let processes = &world.processes[..world.everyone.len()];
        world.ledgers.retain(|id| {
            processes.iter().any(|process| process.phase != Phase::Failed && process.is_in(id))
        });
        let live = world.ledgers.0.iter().fold(S::default(), |live, ledger| live | ledger.sent);
        for message in (world.sent_by(world.everyone) - live).iter() {
            world.catalog.messages[message.index()] = Message::default();
        }
        for process in &mut world.processes {
            process.sent = process.sent & live;
        }
        let catalog = &mut world.catalog;
        for set in [&mut catalog.safe, &mut catalog.ordered, &mut catalog.constrained] {
            *set = *set & live;
        }
    }
}

/// The configuration of the next delivery of `process`, unless that is yet to be a new regular one.
fn home<S: MessageSet, const P: usize>(process: &Process<S, P>) -> Option<Configuration> {
    match process.phase {
        Phase::Failed => None,
        _ if process.change.abort => Some(process.configuration),
        Phase::AwaitingRegular => process.change.formed,
        _ => process.change.formed.or(Some(process.configuration)),
    }
}
