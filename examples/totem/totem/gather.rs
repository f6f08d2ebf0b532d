//! Gather: the nodes exchange join messages until they agree on the members of a new ring.
//!
//! Both sets of a proposal only grow, so the exchange ends, at worst with a ring of one.

use std::collections::BTreeMap;

use super::packet::{CommitToken, Join, Members, Name, Packet, RingId};
use super::{Commit, Event, Node, State, Timer};

pub(crate) struct Gather {
    candidates: Members,
    failed: Members,
    /// Those that have proposed these same two sets, with their ring numbers.
    agreed: BTreeMap<Name, u64>,
}

impl Gather {
    /// `cause` is the join message that began the change, if one did.
    pub(super) fn enter(
        node: &mut Node,
        candidates: Members,
        cause: Option<(Name, Join)>,
    ) -> State {
        node.stop_waiting_for_token();
        let mut gather = Self { candidates, failed: Members::new(), agreed: BTreeMap::new() };
        if let Some((_, join)) = &cause {
            gather.merge(join);
        }
        gather.propose(node);
        if let Some((from, join)) = cause {
            gather.note_agreement(from, &join);
        }
        gather.commit_if_agreed(node)
    }

    pub(super) fn handle(mut self, node: &mut Node, event: Event) -> State {
        match event {
            Event::Packet(from, Packet::Join(join)) if !self.failed.contains(&from) => {
                if self.merge(&join) {
                    self.propose(node);
                }
                self.note_agreement(from, &join);
            }
            Event::Packet(_, Packet::Commit(token))
                if token.members == self.members() && token.ring.number > node.ring_number =>
            {
                return Commit::enter(node, token);
            }
            Event::Timer(Timer::Join) => self.send_join(node),
            // If all have agreed and no commit token has come, they must all agree again. So a
            // representative that has crashed is found out at the next timeout.
            Event::Timer(Timer::Consensus) => {
                let silent = self.members().into_iter().filter(|it| !self.agreed.contains_key(it));
                self.failed.extend(silent);
                self.propose(node);
            }
            _ => {}
        }
        self.commit_if_agreed(node)
    }

    fn members(&self) -> Members {
        &self.candidates - &self.failed
    }

    /// Whether the join message adds anything.
    fn merge(&mut self, join: &Join) -> bool {
        let before = self.candidates.len() + self.failed.len();
        self.candidates.extend(join.candidates.iter().cloned());
        self.failed.extend(join.failed.iter().cloned());
        self.candidates.len() + self.failed.len() > before
    }

    fn note_agreement(&mut self, from: Name, join: &Join) {
        if join.candidates == self.candidates && join.failed == self.failed {
            let number = self.agreed.entry(from).or_default();
            *number = join.ring_number.max(*number);
        }
    }

    fn propose(&mut self, node: &mut Node) {
        self.agreed = BTreeMap::from([(node.id.clone(), node.ring_number)]);
        self.send_join(node);
        node.set_timer(Timer::Consensus);
    }

    /// Nothing goes to a node that counts as failed, so no node ever finds itself in `failed`.
    fn send_join(&self, node: &mut Node) {
        let (candidates, failed) = (self.candidates.clone(), self.failed.clone());
        let join = Join { candidates, failed, ring_number: node.ring_number };
        node.send_to_others(&(&node.nodes - &self.failed), &Packet::Join(join));
        node.set_timer(Timer::Join);
    }

    /// Once all agree, the representative makes the commit token.
    fn commit_if_agreed(self, node: &mut Node) -> State {
        let members = self.members();
        if members.first() != Some(&node.id) || !self.agreed.keys().eq(&members) {
            return State::Gather(self);
        }
        let number = self.agreed.into_values().fold(0, u64::max) + 1;
        let ring = RingId { number, representative: node.id.clone() };
        Commit::enter(node, CommitToken { ring, members, hop: 0, reports: BTreeMap::new() })
    }
}
