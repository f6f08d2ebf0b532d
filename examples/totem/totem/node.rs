//! What a node keeps in every state, and its ways to act.

use super::lines::Output;
use super::packet::{Broadcast, Members, Message, Name, Packet, RingId, Token};
use super::ring::Ring;
use super::timers::{Timeouts, Timer};

pub(crate) struct Node {
    pub(super) id: Name,
    /// All that there are, whether or not they can be reached.
    pub(super) nodes: Members,
    /// The last ring that it installed. A change that is abandoned leaves it in this one.
    pub ring: Ring,
    /// The number of the last ring to which it has committed. It survives a crash.
    pub(super) ring_number: u64,
    /// The application's messages, which wait for the token.
    pub(super) queue: Vec<Message>,
    pub(super) outputs: Vec<Output>,
    /// The token that it passed on last, and to whom.
    passed: Option<(Name, Packet)>,
    timeouts: Timeouts,
}

impl Node {
    /// Each life begins in a new ring of one.
    pub(super) fn start(id: Name, nodes: Members, stored: Option<u64>, timeouts: Timeouts) -> Self {
        let number = stored.unwrap_or(0) + 1;
        let ring_id = RingId { number, representative: id.clone() };
        let ring = Ring::new(ring_id, Members::from([id.clone()]));
        let (queue, outputs) = (Vec::new(), Vec::new());
        let mut node =
            Self { id, nodes, ring, ring_number: 0, queue, outputs, passed: None, timeouts };
        node.store_ring_number(number);
        node.report_ring();
        node
    }

    pub(super) fn store_ring_number(&mut self, number: u64) {
        self.ring_number = number;
        self.outputs.push(Output::Store { value: number });
    }

    /// Tells the application that `ring` is its regular configuration.
    pub(super) fn report_ring(&mut self) {
        let RingId { number, representative } = &self.ring.id;
        let (id, members) = (format!("{number}.{representative}"), self.ring.members.clone());
        self.outputs.push(Output::Install { id, members });
    }

    pub(super) fn deliver_in_order(&mut self) {
        while let Some(message) = self.ring.next_to_deliver() {
            self.outputs.push(Output::Deliver { message: message.label });
        }
    }

    pub(super) fn set_timer(&mut self, name: Timer) {
        self.outputs.push(Output::Timer { name, after: Some(self.timeouts.of(name)) });
    }

    pub(super) fn cancel_timer(&mut self, name: Timer) {
        self.outputs.push(Output::Timer { name, after: None });
    }

    fn send(&mut self, to: Name, body: Packet) {
        self.outputs.push(Output::Send { to, label: body.label(), body });
    }

    pub(super) fn send_to_others(&mut self, nodes: &Members, packet: &Packet) {
        for to in nodes {
            if *to != self.id {
                self.send(to.clone(), packet.clone());
            }
        }
    }

    pub(super) fn broadcast(&mut self, members: &Members, broadcasts: Vec<Broadcast>) {
        for broadcast in broadcasts {
            self.send_to_others(members, &Packet::Broadcast(broadcast));
        }
    }

    pub(super) fn pass_token(&mut self, members: &Members, token: Token) {
        self.pass_on(members, Packet::Token(Token { hop: token.hop + 1, ..token }));
    }

    /// Sends either kind of token to the next member, and waits for it to come round.
    pub(super) fn pass_on(&mut self, members: &Members, token: Packet) {
        let next = members.iter().find(|&member| *member > self.id).or(members.first());
        self.passed = next.map(|next| (next.clone(), token));
        self.retransmit_token();
        self.set_timer(Timer::TokenLoss);
    }

    pub(super) fn retransmit_token(&mut self) {
        if let Some((to, token)) = self.passed.clone() {
            self.send(to, token);
            self.set_timer(Timer::Retransmit);
        }
    }

    pub(super) fn stop_waiting_for_token(&mut self) {
        self.cancel_timer(Timer::Retransmit);
        self.cancel_timer(Timer::TokenLoss);
    }
}
