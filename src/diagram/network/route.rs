//! The packets that are drawn as one.

use crate::model::{Datagram, MessageSet, Messages, Payload, ProcessId, ProcessSet};
use crate::record::State;

/// The packets from some processes to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub from: ProcessSet,
    pub to: ProcessId,
}

impl Route {
    pub fn carries(self, packet: Datagram) -> bool {
        packet.to == self.to && self.from.contains(packet.from)
    }

    /// The messages that are on the way, or of which an ack is.
    pub fn messages(self, state: &State) -> Messages {
        let acks = &state.process(self.to).inbound.acks;
        self.from.iter().fold(self.data(state), |all, acker| all | acks[acker.index()])
    }

    /// Messages and their acks come in the order in which `settle` takes them.
    pub fn packets(self, state: &State) -> impl Iterator<Item = Datagram> {
        let (inbound, to) = (&state.process(self.to).inbound, self.to);
        let of_message = move |message| {
            let is_sent = |&id: &ProcessId| state.process(id).sent.contains(message);
            let sender =
                self.from.iter().find(is_sent).filter(|_| inbound.messages.contains(message));
            let data = sender.map(|from| Datagram { from, to, payload: Payload::Message(message) });
            let ack = move |from| Datagram { from, to, payload: Payload::Ack(message) };
            data.into_iter().chain(inbound.ackers(message, self.from).iter().map(ack))
        };
        self.messages(state).iter().flat_map(of_message).chain(self.labelled(state))
    }

    pub fn count(self, state: &State) -> usize {
        let acks = &state.process(self.to).inbound.acks;
        let acks: usize = self.from.iter().map(|id| acks[id.index()].len()).sum();
        self.data(state).len() + acks + self.labelled(state).count()
    }

    pub(super) fn has_only_acks(self, state: &State) -> bool {
        self.data(state).is_empty() && self.labelled(state).next().is_none()
    }

    fn data(self, state: &State) -> Messages {
        state.process(self.to).inbound.messages & state.sent_by(self.from)
    }

    fn labelled(self, state: &State) -> impl Iterator<Item = Datagram> {
        state.process(self.to).inbound_labelled.iter().copied().filter(move |&it| self.carries(it))
    }
}
