//! A breach of `consistency`. The replicas find it, since a history does not say what they applied.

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
