//! The timers, and the options that say how long each runs.

use clap::{Parser, value_parser};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Timer {
    TokenLoss,
    Retransmit,
    Hold,
    Join,
    Consensus,
    Presence,
}

/// A Totem single ring, for `evs test`. Times are in simulated milliseconds.
#[derive(Clone, Copy, Parser)]
#[command(name = "totem")]
pub(crate) struct Timeouts {
    /// Give up on a ring whose token has been away for this long
    #[arg(long, value_name = "MS", default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    token_loss: u32,
    /// Send the token again this often, until it comes back
    #[arg(long, value_name = "MS", default_value_t = 80, value_parser = value_parser!(u32).range(1..))]
    retransmit: u32,
    /// Keep the token of an idle ring at its representative for this long
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u32).range(1..))]
    hold: u32,
    /// Send the join message again this often
    #[arg(long, value_name = "MS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    join: u32,
    /// Count a node as failed if it has not agreed on the members after this long
    #[arg(long, value_name = "MS", default_value_t = 250, value_parser = value_parser!(u32).range(1..))]
    consensus: u32,
    /// Announce the ring to the nodes outside it this often
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    presence: u32,
}

impl Timeouts {
    pub(super) fn of(&self, timer: Timer) -> u32 {
        match timer {
            Timer::TokenLoss => self.token_loss,
            Timer::Retransmit => self.retransmit,
            Timer::Hold => self.hold,
            Timer::Join => self.join,
            Timer::Consensus => self.consensus,
            Timer::Presence => self.presence,
        }
    }
}
