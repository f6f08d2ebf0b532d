//! Why things wait at one position of a run, as plain data for the diagrams.

use super::Moment;
use crate::model::{MessageId, MessageSet, Messages, ProcessId, ProcessSet};

/// A process that holds more messages than this has no room for their reasons.
const MOST_EXPLAINED: usize = 4;

/// Only the state machine knows these, so a history has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waits {
    /// A few words for each held message.
    reasons: Vec<((ProcessId, MessageId), String)>,
    /// Indexed by process.
    obligations: Vec<Messages>,
    /// Those whose change cannot go on, because they do not reach all of its members.
    pub cut_off: ProcessSet,
}

impl Waits {
    pub fn reason(&self, holder: ProcessId, message: MessageId) -> Option<&str> {
        self.reasons.iter().find(|(held, _)| *held == (holder, message)).map(|(_, why)| &**why)
    }

    pub fn is_obligation(&self, holder: ProcessId, message: MessageId) -> bool {
        self.obligations.get(holder.index()).is_some_and(|all| all.contains(message))
    }
}

impl Moment<'_> {
    pub fn waits(&self, shows_headers: bool) -> Waits {
        let (narrator, world) = (self.narrator().with_headers(shows_headers), &self.state.world);
        let everyone = world.everyone();
        let explained = everyone.filter(|id| world.pending(id).len() <= MOST_EXPLAINED);
        let held = explained.iter().flat_map(|id| world.pending(id).iter().map(move |it| (id, it)));
        let is_cut_off = |id| world.has_cause_to_time_out(id) && !world.unreached(id).is_empty();
        Waits {
            reasons: held
                .map(|(id, m)| ((id, m), narrator.held_as(id, m, true).to_string()))
                .collect(),
            obligations: everyone.iter().map(|id| world.obligations(id)).collect(),
            cut_off: everyone.filter(is_cut_off),
        }
    }
}
