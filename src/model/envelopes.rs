//! Sets of messages and of their acks.

use std::ops::{BitAnd, BitOr, Sub};

use super::{MessageId, MessageSet, Messages, Packet, ProcessId, ProcessSet, limits};

/// Messages, and acks of messages by each process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Envelopes<S = Messages, const P: usize = { limits::PROCESSES }> {
    pub messages: S,
    /// Indexed by the process that acked.
    pub acks: [S; P],
}

impl<S: MessageSet, const P: usize> Default for Envelopes<S, P> {
    fn default() -> Self {
        Self { messages: S::default(), acks: [S::default(); P] }
    }
}

impl<S: MessageSet, const P: usize> Envelopes<S, P> {
    /// `messages`, and everyone's acks of them.
    pub(crate) fn all_of(messages: S) -> Self {
        Self { messages, acks: [messages; P] }
    }

    pub fn contains(&self, packet: Packet) -> bool {
        let slot = packet.acker.map_or(&self.messages, |acker| &self.acks[acker.index()]);
        slot.contains(packet.message)
    }

    /// The messages, or one process's acks.
    pub fn get(&self, acker: Option<ProcessId>) -> S {
        acker.map_or(self.messages, |acker| self.acks[acker.index()])
    }

    /// Those of `among` whose ack of `message` is here.
    pub fn ackers(&self, message: MessageId, among: ProcessSet) -> ProcessSet {
        among.filter(|acker| self.acks[acker.index()].contains(message))
    }

    pub(crate) fn slot(&mut self, acker: Option<ProcessId>) -> &mut S {
        acker.map_or(&mut self.messages, |acker| &mut self.acks[acker.index()])
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.combine(other, S::bitor);
    }

    fn combine(&mut self, other: &Self, operator: impl Fn(S, S) -> S) {
        self.messages = operator(self.messages, other.messages);
        for (acks, others) in self.acks.iter_mut().zip(&other.acks) {
            *acks = operator(*acks, *others);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.acks.iter().fold(self.messages, |all, &acks| all | acks).is_empty()
    }

    /// The packets that would bring these to `to`: the messages, and then the acks.
    pub(crate) fn packets(self, to: ProcessId) -> impl Iterator<Item = Packet> {
        let acks = (0..P).map(move |acker| (Some(ProcessId(acker as u8)), self.acks[acker]));
        std::iter::once((None, self.messages)).chain(acks).flat_map(move |(acker, messages)| {
            messages.iter().map(move |message| Packet { message, acker, to })
        })
    }
}

macro_rules! slotwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<S: MessageSet, const P: usize> $operator for Envelopes<S, P> {
            type Output = Self;
            fn $method(mut self, other: Self) -> Self {
                self.combine(&other, S::$method);
                self
            }
        }
    )*};
}

slotwise!(BitOr::bitor, BitAnd::bitand, Sub::sub);
