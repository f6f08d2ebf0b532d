//! A breach of `consistency`. The replicas find it, since a history does not say what they applied.

use super::Evidence;
use crate::model::{MessageId, ProcessId};

/// Two replicas have applied different updates after the same earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inconsistency {
    /// How many updates both had applied before.
    pub place: usize,
    /// It applied `update` there, in the step that leads to `at`.
    pub offender: ProcessId,
    pub update: MessageId,
    pub at: usize,
    /// It was the first to apply `rival` there, in the step that leads to `rival_at`.
    pub witness: ProcessId,
    pub rival: MessageId,
    pub rival_at: usize,
    /// Where the offender delivered `rival` and dropped it, if it did.
    pub dropped_at: Option<usize>,
}

impl Inconsistency {
    pub(super) fn evidence(&self) -> Evidence {
        let mut positions = vec![self.rival_at, self.at];
        positions.extend(self.dropped_at);
        positions.sort_unstable();
        Evidence {
            offender: self.offender,
            witnesses: vec![self.witness],
            messages: vec![self.rival, self.update],
            positions,
        }
    }
}
