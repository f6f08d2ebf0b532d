//! What one process is doing, holds and knows.

use std::ops::{BitAnd, BitOr, Sub};

use crate::model::{
    Configuration, ConfigurationId, MessageId, MessageSet, Messages, Packet, ProcessId, ProcessSet,
    limits,
};

/// From `Gathering` on, a configuration change passes through these in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    #[default]
    Operational,
    Failed,
    Gathering,
    Agreed,
    DeliveringOld,
    AwaitingTransitional,
    DeliveringTransitional,
    AwaitingRegular,
}

impl Phase {
    pub fn is_changing(self) -> bool {
        self >= Self::Gathering
    }

    /// The two delivering phases of a change.
    pub fn is_delivering(self) -> bool {
        matches!(self, Self::DeliveringOld | Self::DeliveringTransitional)
    }

    /// In a change, and still in the old regular configuration.
    pub fn is_before_transitional(self) -> bool {
        (Self::Gathering..=Self::AwaitingTransitional).contains(&self)
    }

    pub fn is_awaiting(self) -> bool {
        matches!(self, Self::AwaitingTransitional | Self::AwaitingRegular)
    }
}

/// A process's part in a configuration change. Outside one, it is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Change {
    pub proposal: ProcessSet,
    /// The specification's `success = false`.
    pub abort: bool,
    /// Empty until the group agrees.
    pub transitional_set: ProcessSet,
    /// The configuration that the process waits for, once it is formed.
    pub formed: Option<Configuration>,
}

/// Messages, and acks of messages by each process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Envelopes<S, const P: usize> {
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
        packet
            .acker
            .map_or(&self.messages, |acker| &self.acks[acker.index()])
            .contains(packet.message)
    }

    /// Those of `among` whose ack of `message` is here.
    pub fn ackers(&self, message: MessageId, among: ProcessSet) -> ProcessSet {
        among.filter(|acker| self.acks[acker.index()].contains(message))
    }

    /// The messages, or one process's acks.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Process<S: MessageSet = Messages, const P: usize = { limits::PROCESSES }> {
    pub phase: Phase,
    pub change: Change,
    pub reachable: ProcessSet,
    /// The current configuration, regular or transitional.
    pub configuration: Configuration,
    /// How many configurations have formed with this process as their first member.
    pub founded: u16,
    /// The packets in flight to this process.
    pub inbound: Envelopes<S, P>,
    /// Received and, if a message, not delivered.
    pub held: Envelopes<S, P>,
    /// What the group pooled when it agreed, until this process takes it in the exchange.
    pub pooled: Envelopes<S, P>,
    pub acked: S,
    /// What a message sent now would carry.
    pub known: S,
    /// The messages in the log.
    pub delivered: S,
    /// Everything that the process has sent, in any life.
    pub sent: S,
}

impl<S: MessageSet, const P: usize> Process<S, P> {
    /// Whether the process is in that configuration, is ending it, or waits to install it.
    pub(crate) fn is_in(&self, id: ConfigurationId) -> bool {
        self.configuration.id == id
            || self.configuration.ends == Some(id)
            || self.change.formed.is_some_and(|formed| formed.id == id)
    }
}
