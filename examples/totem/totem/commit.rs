//! Commit: on the commit token's first rotation, each member reports on its old ring.

use super::packet::{CommitToken, Members, Packet, Report, RingId};
use super::{Event, Gather, Node, Recovery, State, Timer};

pub(crate) struct Commit {
    ring: RingId,
    members: Members,
}

impl Commit {
    pub(super) fn enter(node: &mut Node, mut token: CommitToken) -> State {
        node.cancel_timer(Timer::Join);
        node.cancel_timer(Timer::Consensus);
        node.store_ring_number(token.ring.number);
        let report = Report {
            ring: node.ring.id.clone(),
            aru: node.ring.aru,
            delivered: node.ring.delivered,
            obligations: node.ring.obligations.clone(),
        };
        token.reports.insert(node.id.clone(), report);
        token.hop += 1;
        let commit = Self { ring: token.ring.clone(), members: token.members.clone() };
        node.pass_on(&commit.members, Packet::Commit(token));
        State::Commit(commit)
    }

    pub(super) fn handle(self, node: &mut Node, event: Event) -> State {
        match event {
            Event::Packet(_, Packet::Commit(token))
                if token.ring == self.ring && token.hop >= self.members.len() =>
            {
                Recovery::enter(node, token)
            }

            Event::Timer(Timer::TokenLoss) => Gather::enter(node, self.members, None),
            // That member has given up on this ring, or will never commit to it.
            Event::Packet(from, Packet::Join(join))
                if self.members.contains(&from) && join.ring_number >= self.ring.number =>
            {
                Gather::enter(node, self.members, Some((from, join)))
            }
            _ => State::Commit(self),
        }
    }
}
