//! The lines that `evs test` writes and reads.

use serde::{Deserialize, Serialize};

use super::packet::{Members, Name, Packet};
use super::timers::Timer;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Input {
    Init { id: Name, nodes: Members, stored: Option<u64> },
    Multicast { message: String, mode: Mode },
    Receive { from: Name, body: Packet },
    Timer { name: Timer },
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    Safe,
    /// The weaker modes are delivered in agreed order too.
    #[serde(other)]
    Agreed,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Output {
    Send { to: Name, body: Packet, label: String },
    Timer { name: Timer, after: Option<u32> },
    Deliver { message: String },
    Store { value: u64 },
    Install { id: String, members: Members },
    Transitional { members: Members },
    Sent { message: String },
}
