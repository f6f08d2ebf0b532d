//! The ways in which a guarantee can be broken.

use super::Inconsistency;
use crate::model::{Configuration, ConfigurationId, Guarantee, MessageId, ProcessId, ProcessSet};

/// One broken clause of one guarantee. Where two stays disagree, [`Breach::evidence`] finds them in
/// the history: a checker that remembered who came first would tell equivalent runs apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    DeliveredTwice {
        process: ProcessId,
        message: MessageId,
    },
    NeverSent {
        process: ProcessId,
        message: MessageId,
    },
    /// `message` was not sent in the regular configuration of the stay that delivers it.
    SentElsewhere {
        process: ProcessId,
        message: MessageId,
    },
    NotAMember {
        process: ProcessId,
        configuration: Configuration,
    },
    /// `configuration` is already known with the members `others`.
    TwoMemberships {
        process: ProcessId,
        configuration: Configuration,
        others: ProcessSet,
    },
    /// `regular` is the one that `process` installed just before or just after `transitional`.
    NotWithin {
        process: ProcessId,
        transitional: Configuration,
        regular: Configuration,
    },
    OwnMessageMissing {
        process: ProcessId,
        message: MessageId,
    },
    /// `process` delivered `second` while it lacked `first`, which precedes it, with no excuse.
    PredecessorMissing {
        process: ProcessId,
        first: MessageId,
        second: MessageId,
        one_sender: bool,
    },
    /// `process` delivered `second`, and now `first`, which precedes it.
    PredecessorLate {
        process: ProcessId,
        first: MessageId,
        second: MessageId,
        one_sender: bool,
    },
    /// Some stay delivered each message before the next, and the last before the first.
    OrderCycle {
        messages: Vec<MessageId>,
    },
    /// One stay delivered `first` before `second`; another, with no excuse, `second` without it.
    OrderGap {
        first: MessageId,
        second: MessageId,
    },
    /// Of two stays that installed `transitional`, only one had delivered `message` by then or, if
    /// `complete`, by its end.
    DifferentSets {
        transitional: ConfigurationId,
        message: MessageId,
        complete: bool,
    },
    /// `message` was delivered in `configuration`, and the complete stay of a member lacks it.
    SafeMissing {
        configuration: ConfigurationId,
        message: MessageId,
    },
    Inconsistent(Inconsistency),
}

impl Breach {
    pub fn guarantee(&self) -> Guarantee {
        match self {
            Self::DeliveredTwice { .. } | Self::NeverSent { .. } | Self::SentElsewhere { .. } => {
                Guarantee::Integrity
            }
            Self::NotAMember { .. } | Self::TwoMemberships { .. } | Self::NotWithin { .. } => {
                Guarantee::Agreement
            }
            Self::OwnMessageMissing { .. } => Guarantee::SelfDelivery,
            Self::PredecessorMissing { one_sender, .. }
            | Self::PredecessorLate { one_sender, .. } => {
                if *one_sender {
                    Guarantee::Fifo
                } else {
                    Guarantee::Causal
                }
            }
            Self::OrderCycle { .. } | Self::OrderGap { .. } => Guarantee::TotalOrder,
            Self::DifferentSets { .. } => Guarantee::FailureAtomicity,
            Self::SafeMissing { .. } => Guarantee::SafeDelivery,
            Self::Inconsistent(_) => Guarantee::Consistency,
        }
    }
}
