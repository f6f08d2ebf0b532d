//! The events of which a record is made.

use super::{
    Configuration, ConfigurationId, MessageBlock, MessageId, Mode, Packet, ProcessId, ProcessSet,
    Update,
};

/// The guarantees are judged on the first six. A record may leave out any of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Sent {
        process: ProcessId,
        message: MessageId,
        mode: Mode,
        configuration: ConfigurationId,
        update: Option<Update>,
    },
    Delivered {
        process: ProcessId,
        message: MessageId,
    },
    /// `transitional_set` is empty unless the configuration is regular.
    Installed {
        process: ProcessId,
        configuration: Configuration,
        transitional_set: ProcessSet,
    },
    /// Recorded when the transitional configuration that `process` will never install forms.
    Aborted {
        process: ProcessId,
        transitional: Configuration,
    },
    Failed {
        process: ProcessId,
    },
    /// Stands for the install of the new singleton too.
    Recovered {
        process: ProcessId,
        configuration: Configuration,
    },
    Proposed {
        process: ProcessId,
        proposal: ProcessSet,
        /// Whether the process takes up the proposal of another.
        is_joining: bool,
        is_aborting: bool,
    },
    Agreed {
        members: ProcessSet,
    },
    /// Under `full`, one step forms every transitional configuration, and then the regular one.
    Formed {
        configuration: Configuration,
    },
    /// An aborting process is operational again, in its old configuration.
    Resumed {
        process: ProcessId,
    },
    /// The process gives up its change, and is operational again in its old configuration.
    TimedOut {
        process: ProcessId,
    },
    /// Under `full`, after the `Failed` or `TimedOut` that leaves `members` in a dead attempt.
    Abandoned {
        members: ProcessSet,
    },
    /// The members of this regular configuration have pooled the state of their replicas.
    Transferred {
        configuration: Configuration,
    },
    /// A copy of `payload` leaves for each of `to`.
    Transmitted {
        from: ProcessId,
        to: ProcessSet,
        payload: Payload,
    },
    Resent(Datagram),
    /// A packet that is received twice was duplicated. One that was never transmitted counts as
    /// having left with the send of its message.
    Received(Datagram),
    Lost(Datagram),
    /// Follows the receipt of a message that may not be delivered before `earlier`.
    Deferred {
        process: ProcessId,
        message: MessageId,
        earlier: MessageId,
    },
    /// From here on, the process receives from exactly those that it `reaches`.
    LinksChanged {
        process: ProcessId,
        reaches: ProcessSet,
    },
    /// The process takes what the members of its change pooled. Its `Copied` events follow.
    Exchanged {
        process: ProcessId,
    },
    /// `to` gets these messages, or one process's acks of them, from what `from` pooled.
    Copied {
        from: ProcessId,
        to: ProcessId,
        acker: Option<ProcessId>,
        messages: MessageBlock,
    },
    /// The process will deliver nothing more in its present configuration.
    Closed {
        process: ProcessId,
    },
    /// An aborting process passes over a transitional configuration.
    Skipped {
        process: ProcessId,
    },
    /// Follows `Failed`, if the process was shut down and did not crash.
    Stopped {
        process: ProcessId,
    },
    PrimaryChanged {
        process: ProcessId,
        status: PrimaryStatus,
    },
    /// The process notices something that has no event of its own, such as a token timeout.
    Noted {
        process: ProcessId,
        text: TextId,
    },
    /// Nothing is known of the process from here until its next install.
    LogEnded {
        process: ProcessId,
    },
}

impl Event {
    /// The processes at which it happens. A lost packet counts for its addressee.
    pub fn processes(self) -> ProcessSet {
        match self {
            Self::Agreed { members } | Self::Abandoned { members } => members,
            Self::Formed { configuration } | Self::Transferred { configuration } => {
                configuration.members
            }
            Self::Sent { process, .. }
            | Self::Delivered { process, .. }
            | Self::Installed { process, .. }
            | Self::Aborted { process, .. }
            | Self::Failed { process }
            | Self::Recovered { process, .. }
            | Self::Proposed { process, .. }
            | Self::Resumed { process }
            | Self::TimedOut { process }
            | Self::Transmitted { from: process, .. }
            | Self::Resent(Datagram { from: process, .. })
            | Self::Received(Datagram { to: process, .. })
            | Self::Lost(Datagram { to: process, .. })
            | Self::LinksChanged { process, .. }
            | Self::Deferred { process, .. }
            | Self::Exchanged { process }
            | Self::Copied { to: process, .. }
            | Self::Closed { process }
            | Self::Skipped { process }
            | Self::Stopped { process }
            | Self::PrimaryChanged { process, .. }
            | Self::Noted { process, .. }
            | Self::LogEnded { process } => ProcessSet::only(process),
        }
    }

    /// The message that is sent, carried, acked or delivered.
    pub fn message(self) -> Option<MessageId> {
        match self {
            Self::Sent { message, .. } | Self::Delivered { message, .. } => Some(message),
            Self::Transmitted { payload, .. } => payload.message(),
            Self::Resent(it) | Self::Received(it) | Self::Lost(it) => it.payload.message(),
            _ => None,
        }
    }
}

/// One packet of a record, on its way from one process to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Datagram {
    pub from: ProcessId,
    pub to: ProcessId,
    pub payload: Payload,
}

impl Datagram {
    pub fn of(from: ProcessId, Packet { message, acker, to }: Packet) -> Self {
        Self {
            from,
            to,
            payload: acker.map_or(Payload::Message(message), |_| Payload::Ack(message)),
        }
    }

    pub fn is_ack(self) -> bool {
        matches!(self.payload, Payload::Ack(_))
    }

    /// What a step calls it, unless the protocol has no such packet.
    pub fn packet(self) -> Option<Packet> {
        let acker = self.is_ack().then_some(self.from);
        Some(Packet { message: self.payload.message()?, acker, to: self.to })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payload {
    Message(MessageId),
    /// The ack of the process that transmits it.
    Ack(MessageId),
    /// A packet of some other protocol, such as a token. Only its label is known.
    Labelled(TextId),
}

impl Payload {
    pub fn message(self) -> Option<MessageId> {
        match self {
            Self::Message(message) | Self::Ack(message) => Some(message),
            Self::Labelled(_) => None,
        }
    }
}

/// One of a record's texts. Two packets with the same label have different identifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextId(pub u32);

/// Whether a node of a real cluster may serve. It can change inside a configuration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PrimaryStatus {
    #[default]
    Unknown,
    Primary,
    /// Primary because an operator or a quorum device made it so.
    Forced,
    NotPrimary,
}

/// What an application sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogEntry {
    Message(MessageId),
    Configuration { configuration: Configuration, transitional_set: ProcessSet },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SentMessage {
    pub sender: ProcessId,
    pub mode: Mode,
    pub configuration: ConfigurationId,
    pub update: Option<Update>,
}
