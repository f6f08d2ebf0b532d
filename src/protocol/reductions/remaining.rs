//! Which actions may still fire. The reductions may assume that no other does.

use crate::model::{ProcessSet, limits};

#[derive(Clone, Copy, Default)]
pub(crate) struct RemainingActions {
    /// Those that may yet start or join a change without aborting.
    pub gathering: ProcessSet,
    /// Those that may yet do so with `abort`. Only a written story keeps track.
    pub aborting: ProcessSet,
    pub failing: ProcessSet,
    /// Those that may yet be given another reachable set by `change`.
    pub relinking: ProcessSet,
    pub timing_out: ProcessSet,
    /// A `reconfigure` is to come, and what it does depends on who gathers and who is operational.
    pub has_reconfigure: bool,
    pub has_sent_all: bool,
    /// Under `sides`: the set that each process proposes next.
    pub next_proposals: Option<[NextProposal; limits::PROCESSES]>,
}

/// What the actions to come say of the next set that a process proposes. In any case, it may be one
/// with which somebody is gathering already.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum NextProposal {
    #[default]
    Unknown,
    /// It can be no other.
    Proposed,
    /// It can otherwise be only this.
    Of(ProcessSet),
}

impl RemainingActions {
    /// Those that may yet leave a change that they are in, where the rules let them.
    pub(super) fn leaving(self) -> ProcessSet {
        self.failing | self.timing_out
    }

    /// Those that may yet begin a change, and come back to the configuration that they were in.
    pub(super) fn returning(self) -> ProcessSet {
        self.aborting | self.timing_out
    }

    /// These actions and those of `other`, in any interleaving.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            gathering: self.gathering | other.gathering,
            aborting: self.aborting | other.aborting,
            failing: self.failing | other.failing,
            relinking: self.relinking | other.relinking,
            timing_out: self.timing_out | other.timing_out,
            has_reconfigure: self.has_reconfigure || other.has_reconfigure,
            has_sent_all: self.has_sent_all && other.has_sent_all,
            next_proposals: self.next_proposals.map(|_| Default::default()),
        }
    }
}
