//! Which actions may still fire. The reductions may assume that no other does.

use crate::model::{ProcessSet, limits};

#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    /// Those that may yet start or join a change without aborting.
    pub gathering: ProcessSet,
    /// Those that may yet do so with `abort`. Only a written story keeps track.
    pub aborting: ProcessSet,
    pub failing: ProcessSet,
    /// Those that may yet be given another reachable set by `change`.
    pub rewired: ProcessSet,
    pub timing_out: ProcessSet,
    /// A `reconfigure` is to come, and what it does depends on who gathers and who is operational.
    pub is_watched: bool,
    pub has_sent_all: bool,
    /// Under `sides`: with whom each process gathers next.
    pub companies: Option<[Company; limits::PROCESSES]>,
}

/// What the actions to come say of the next set that a process proposes. In any case, it may be one
/// with which somebody is gathering already.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Company {
    #[default]
    Unknown,
    /// It can be no other.
    Proposed,
    /// It can otherwise be only this.
    Of(ProcessSet),
}

impl Outlook {
    /// Those that may yet leave a change that they are in, where the rules let them.
    pub(super) fn leaving(self) -> ProcessSet {
        self.failing | self.timing_out
    }

    /// Those that may yet begin a change, and come back to the configuration that they were in.
    pub(super) fn returning(self) -> ProcessSet {
        self.aborting | self.timing_out
    }

    /// The outlook if the actions of `other` may fire too, at any time.
    pub(crate) fn beside(self, other: Self) -> Self {
        Self {
            gathering: self.gathering | other.gathering,
            aborting: self.aborting | other.aborting,
            failing: self.failing | other.failing,
            rewired: self.rewired | other.rewired,
            timing_out: self.timing_out | other.timing_out,
            is_watched: self.is_watched || other.is_watched,
            has_sent_all: self.has_sent_all && other.has_sent_all,
            companies: self.companies.map(|_| Default::default()),
        }
    }
}
