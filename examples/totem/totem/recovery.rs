//! Recovery: the members that come from one old ring exchange its messages over the new ring, so
//! that they all end it in the same way.

use super::lines::Output;
use super::packet::{CommitToken, Content, Members, Packet, Report, RingId, Token};
use super::ring::Ring;
use super::{Event, Gather, Node, Operational, State, Timer};

pub(crate) struct Recovery {
    new: Ring,
    /// The members of the new ring that come from this node's old one.
    transitional: Members,
    /// What they reported.
    reports: Vec<Report>,
}

impl Recovery {
    pub(super) fn enter(node: &mut Node, mut token: CommitToken) -> State {
        let reports = token.reports.clone().into_iter();
        let (transitional, reports) = reports.filter(|(_, it)| it.ring == node.ring.id).unzip();
        let new = Ring::new(token.ring.clone(), token.members.clone());
        token.hop += 1;
        node.pass_on(&new.members, Packet::Commit(token));
        State::Recovery(Self { new, transitional, reports })
    }

    pub(super) fn handle(mut self, node: &mut Node, event: Event) -> State {
        match event {
            // After its second rotation, the representative turns it into the regular token.
            Event::Packet(_, Packet::Commit(it)) if it.hop == 2 * it.members.len() => {
                self.take_token(node, first_token(it.ring))
            }
            Event::Packet(_, Packet::Token(token)) => self.take_token(node, token),
            Event::Packet(_, Packet::Broadcast(it)) if it.ring == self.new.id => {
                self.new.insert(it.seq, it.content);
                State::Recovery(self)
            }

            Event::Timer(Timer::TokenLoss) => Gather::enter(node, self.new.members, None),
            Event::Packet(from, Packet::Join(join))
                if self.new.members.contains(&from) && join.ring_number >= self.new.id.number =>
            {
                Gather::enter(node, self.new.members, Some((from, join)))
            }
            _ => State::Recovery(self),
        }
    }

    fn take_token(mut self, node: &mut Node, mut token: Token) -> State {
        if !self.new.accept(&token) {
            return State::Recovery(self);
        }
        // Each member broadcasts its old messages on the first rotation, so `seq` is then final.
        let is_first_rotation = token.hop <= self.new.members.len();
        if !is_first_rotation
            && self.new.aru == token.seq
            && token.recovered.insert(node.id.clone())
        {
            self.finish_exchange(&mut node.ring);
        }
        if token.recovered == self.new.members {
            self.install(node);
            return Operational::enter(node, token);
        }
        let contents = if is_first_rotation { self.to_pass_on(&node.ring) } else { Vec::new() };
        let broadcasts = self.new.visit(&node.id, &mut token, contents);
        node.broadcast(&self.new.members, broadcasts);
        node.pass_token(&self.new.members, token);
        State::Recovery(self)
    }

    /// The old messages that another member may lack, and that nobody has passed on yet.
    fn to_pass_on(&self, old: &Ring) -> Vec<Content> {
        let held_by_all = self.reports.iter().map(|report| report.aru).fold(old.aru, u64::min);
        let is_passed_on = |wanted| {
            self.new.log.values().any(|content| {
                matches!(content, Content::Old { ring, seq, .. } if *ring == old.id && *seq == wanted)
            })
        };
        old.messages_after(held_by_all)
            .filter(|&(seq, _)| !is_passed_on(seq))
            .map(|(seq, it)| Content::Old { ring: old.id.clone(), seq, message: it.clone() })
            .collect()
    }

    /// Once the token says that this node has recovered, another member may deliver these messages
    /// as safe in the transitional configuration. So this node must deliver them too, even if it
    /// abandons the change and next finds itself without their senders. Those are its obligations.
    fn finish_exchange(&self, old: &mut Ring) {
        for content in self.new.log.values() {
            if let Content::Old { ring, seq, message } = content
                && *ring == old.id
            {
                old.insert(*seq, Content::New(message.clone()));
            }
        }
        old.obligations.extend(self.transitional.iter().cloned());
        old.obligations.extend(self.reports.iter().flat_map(|it| it.obligations.iter().cloned()));
    }

    /// Ends the old ring and begins the new one, in one step that needs no packet.
    fn install(self, node: &mut Node) {
        // What any of these members delivered in the old ring was safe there.
        node.ring.safe = self.reports.iter().map(|report| report.delivered).fold(0, u64::max);
        node.deliver_in_order();

        node.outputs.push(Output::Transitional { members: self.transitional });
        let old = std::mem::replace(&mut node.ring, self.new);
        for (seq, message) in old.messages_after(old.delivered) {
            // A message that comes after a hole may depend on the one that is missing.
            if seq <= old.aru || old.obligations.contains(&message.sender) {
                node.outputs.push(Output::Deliver { message: message.label.clone() });
            }
        }
        node.report_ring();
    }
}

fn first_token(ring: RingId) -> Token {
    let (requests, recovered) = Default::default();
    Token { ring, hop: 1, seq: 0, aru: 0, aru_id: None, requests, recovered }
}
