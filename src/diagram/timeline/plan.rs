//! What stands at which place, before any room is given.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::caption::Caption;
use super::grid::{Grid, Slot};
use crate::diagram::Level;
use crate::diagram::account::BalanceLabel;
use crate::diagram::causal_view::CoverText;
use crate::diagram::palette::{Colour, Tint};
use crate::model::{
    Configuration, Datagram, MessageId, Policy, ProcessId, ProcessSet, Timed, limits,
};
use crate::replicas::Fate;

/// So many marks are passed over at once when none of them is in sight.
pub(super) const BLOCK: usize = 64;

/// Each list is in order of position, and things refer to marks by their index.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) level: Level,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) lanes: Vec<Lane>,
    pub(super) grid: Grid,
    pub(super) marks: Vec<Mark>,
    /// For each [`BLOCK`] of marks, the first and last place that they or their arrows touch.
    pub(super) blocks: Vec<[Slot; 2]>,
    pub(super) chips: Vec<Chip>,
    pub(super) bars: Vec<Bar>,
    /// What stands for each process in the mark of its ack, if the marks have letters.
    pub(super) initials: Option<Vec<String>>,
    pub(super) regions: Vec<Region>,
    pub(super) interruptions: Vec<Interruption>,
    pub(super) networks: Vec<Reachability>,
    /// Only at the levels that show packets.
    pub(super) flights: Vec<Flight>,
    /// The position from which a process has had a message, by whatever way it came.
    pub(super) obtained: FxHashMap<(MessageId, ProcessId), usize>,
    /// Under See as q: the words on the cover of each process. The observer has none.
    pub(super) covers: Vec<Vec<Timed<CoverText>>>,
    /// Only in a run with an account.
    pub(super) account: Option<AccountLabels>,
}

/// How the account stands, from each position at which that may have changed.
pub(super) struct AccountLabels {
    pub(super) heading: String,
    pub(super) policy: Policy,
    pub(super) verdicts: Vec<Timed<(String, Colour)>>,
    /// Indexed by process.
    pub(super) balances: Vec<Vec<Timed<BalanceLabel>>>,
}

impl Plan {
    pub(super) fn push(&mut self, mark: Mark) {
        let first = mark.source.map_or(mark.place, |source| self.marks[source].place);
        match self.blocks.get_mut(self.marks.len() / BLOCK) {
            Some([least, most]) => (*least, *most) = (first.min(*least), mark.place.max(*most)),
            None => self.blocks.push([first, mark.place]),
        }
        self.marks.push(mark);
    }

    pub(super) fn marks_at(&self, position: usize) -> Range<usize> {
        let first = self.marks.partition_point(|mark| mark.at < position);
        first..self.marks.partition_point(|mark| mark.at <= position)
    }

    /// The last mark of `lane` by `position`.
    pub(super) fn latest(&self, lane: ProcessId, position: usize) -> Option<&Mark> {
        let own = &self.lanes[lane.index()].marks;
        let count = own.partition_point(|&mark| self.marks[mark].at <= position);
        Some(&self.marks[*own[..count].last()?])
    }

    pub(super) fn colour(&self, message: MessageId) -> Colour {
        self.chips[message.index()].sender.map_or(Colour::Muted, Colour::Process)
    }
}

#[derive(Default)]
pub(super) struct Lane {
    pub(super) name: String,
    pub(super) marks: Vec<usize>,
    pub(super) has_text_above: bool,
    pub(super) has_text_below: bool,
    /// The lowest track that it uses.
    pub(super) last_track: usize,
}

/// How a message looks wherever it is delivered.
pub(super) struct Chip {
    pub(super) label: String,
    pub(super) half_width: i32,
    pub(super) sender: Option<ProcessId>,
}

/// One process's part in a step.
pub(super) struct Mark {
    pub(super) at: usize,
    pub(super) lane: ProcessId,
    pub(super) sign: Sign,
    pub(super) place: Slot,
    /// 0 is the lane itself. Bars that overlap in time lie on tracks below it.
    pub(super) track: usize,
    /// If not, it is below the chart's level. It lies just after `place`, and is drawn only while
    /// it is the present step.
    pub(super) has_column: bool,
    /// Where the arrow to it begins.
    pub(super) source: Option<usize>,
    pub(super) captions: Vec<Caption>,
    /// The region that lies behind its captions.
    pub(super) region: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Send(MessageId),
    /// The process holds the message from here, by a packet or by a copy in the exchange.
    Receipt(MessageId),
    /// An ack of a message that the process holds.
    HeldAck(Datagram),
    /// With what the replica does, if the message is an update.
    Delivery(MessageId, Option<Fate>),
    /// Still held when the process crashed or moved on.
    Undelivered(MessageId),
    /// Any other packet that is received.
    Arrival(Datagram),
    Loss(Datagram),
    Resend(Datagram),
    Ack(MessageId),
    /// A packet of another protocol leaves.
    Transmit,
    Change,
    Crash,
    Install,
    /// The process will not install what it has agreed to.
    Abort,
    Start,
    Join,
    Agree,
    Exchange,
    Close,
    /// The install of a process that aborts.
    Skip,
    Timeout,
    Transfer,
    /// Something that only its caption tells.
    Note,
}

impl Sign {
    pub(super) fn message(self) -> Option<MessageId> {
        match self {
            Self::Send(message)
            | Self::Delivery(message, _)
            | Self::Undelivered(message)
            | Self::Ack(message)
            | Self::Receipt(message) => Some(message),
            Self::Arrival(packet)
            | Self::HeldAck(packet)
            | Self::Loss(packet)
            | Self::Resend(packet) => packet.payload.message(),
            _ => None,
        }
    }

    /// What the Protocol level calls it.
    pub(super) fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Change => "CHANGE",
            Self::Start => "EVS-START",
            Self::Join => "EVS-START′",
            Self::Agree => "agree",
            Self::Exchange => "exchange",
            Self::Close => "close",
            Self::Skip => "no install",
            Self::Timeout => "timeout",
            Self::Transfer => "state transfer",
            _ => return None,
        })
    }
}

/// A configuration, across the lanes of those that install it.
pub(super) struct Region {
    pub(super) configuration: Configuration,
    pub(super) number: usize,
    pub(super) label: String,
    /// The position at which it becomes primary, and its label gets a star.
    pub(super) primary_from: Option<usize>,
    pub(super) label_width: i32,
    /// From an install to the next install or crash.
    pub(super) stays: Vec<Span>,
}

impl Region {
    pub(super) fn tint(&self, position: usize) -> Tint {
        Tint::of(&self.configuration, self.primary_from.is_some_and(|from| from <= position))
    }
}

/// The time in which a process holds a message: from its receipt to its delivery, or to where it
/// is dropped.
pub(super) struct Bar {
    pub(super) message: MessageId,
    pub(super) span: Span,
    /// Every track was taken, so it is a bare line under the last.
    pub(super) is_overflow: bool,
    /// Those whose acks it needs. Only a safe message whose packets are known has any.
    pub(super) ackers: ProcessSet,
    /// The marks of the acks that have come.
    pub(super) acks: Vec<usize>,
    /// The message that must be delivered first.
    pub(super) earlier: Option<MessageId>,
    /// The same wait in the terms of headers, as things stood at the receipt.
    pub(super) comparison: Option<String>,
}

/// From one mark to another on its lane, or to the end.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) from: usize,
    pub(super) until: Option<usize>,
}

/// A time in which a process is not operational.
pub(super) struct Interruption {
    /// Or else it is changing its configuration.
    pub(super) is_down: bool,
    pub(super) span: Span,
}

/// Whom each process reaches, from a mark on. One that has failed reaches nobody.
pub(super) struct Reachability {
    pub(super) from: usize,
    pub(super) at: usize,
    pub(super) place: Slot,
    pub(super) reach: [ProcessSet; limits::PROCESSES],
}

pub(super) struct Flight {
    pub(super) source: usize,
    pub(super) packet: Datagram,
    /// The position at which it is received or lost.
    pub(super) ends_at: Option<usize>,
}
