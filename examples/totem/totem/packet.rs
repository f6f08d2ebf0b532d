//! What the nodes send one another.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub(super) type Name = String;
/// The token visits them in this order. The first is the ring's representative.
pub(super) type Members = BTreeSet<Name>;

/// No two rings share one, since a representative never uses a number twice.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct RingId {
    pub number: u64,
    pub representative: Name,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Packet {
    Token(Token),
    Broadcast(Broadcast),
    Join(Join),
    Commit(CommitToken),
    /// Tells the nodes outside a ring that it exists, so that rings merge.
    Presence,
}

/// Only the node that holds the token may broadcast.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Token {
    pub ring: RingId,
    /// Counts the token's visits from 1, so that a copy can be recognized.
    pub hop: usize,
    /// The highest sequence number that has been given to a message.
    pub seq: u64,
    /// "All received up to". A member that has less lowers it.
    pub aru: u64,
    /// The member that holds `aru` below `seq`. Nobody else may raise it.
    pub aru_id: Option<Name>,
    /// Retransmission requests: the sequence numbers that some member lacks.
    pub requests: BTreeSet<u64>,
    /// The members that have finished the exchange of old messages.
    pub recovered: Members,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Broadcast {
    pub ring: RingId,
    pub seq: u64,
    pub content: Content,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Content {
    New(Message),
    /// A message of an old ring, which is passed on during recovery.
    Old {
        ring: RingId,
        seq: u64,
        message: Message,
    },
}

/// What an application multicasts.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Message {
    pub sender: Name,
    pub label: String,
    pub is_safe: bool,
}

/// Proposes a ring of the candidates that have not failed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Join {
    pub candidates: Members,
    pub failed: Members,
    /// The number of the last ring to which the sender has committed.
    pub ring_number: u64,
}

/// Goes round a new ring twice: to collect the reports, and then to show them to all.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CommitToken {
    pub ring: RingId,
    pub members: Members,
    /// How often it has been passed on.
    pub hop: usize,
    pub reports: BTreeMap<Name, Report>,
}

/// How far a member has come in the last ring that it installed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Report {
    pub ring: RingId,
    pub aru: u64,
    pub delivered: u64,
    pub obligations: Members,
}

impl Packet {
    /// What the figure of a run writes on its arrow.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Token(Token { seq, aru, requests, .. }) if requests.is_empty() => {
                format!("seq {seq} aru {aru}")
            }
            Self::Token(Token { seq, aru, requests, .. }) => {
                let requests = Vec::from_iter(requests.iter().map(u64::to_string)).join(",");
                format!("seq {seq} aru {aru} resend {requests}")
            }
            Self::Broadcast(Broadcast { content, .. }) => match content {
                Content::New(message) => message.label.clone(),
                Content::Old { message, .. } => format!("old {}", message.label),
            },
            Self::Join(Join { candidates, failed, .. }) => {
                format!("join {}", Vec::from_iter(candidates - failed).join(","))
            }
            Self::Commit(_) => "commit".to_owned(),
            Self::Presence => "presence".to_owned(),
        }
    }
}
