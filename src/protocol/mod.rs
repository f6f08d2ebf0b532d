//! The state machine. [`World::check`] alone decides what is enabled, [`World::apply`] alone
//! changes the state, and [`World::steps`] lists what `check` accepts.
//!
//! `commuting`, `deferring`, `forgetting`, `packets` and `sides` hold what a search may assume of the
//! rules. They stand beside the rules, because a change to those can make them untrue.

mod catalog;
mod commuting;
mod deferring;
mod delivery;
mod effects;
mod enabled;
mod forgetting;
mod ledger;
mod listing;
mod outlook;
mod packets;
mod process;
mod recorder;
mod recovery;
mod refusal;
mod sides;
mod transfer;
mod world;

pub use catalog::{Catalog, Message};
pub(crate) use commuting::Focus;
pub use ledger::{Ledger, Ledgers};
pub use listing::StepFilter;
pub(crate) use outlook::{Company, Outlook};
pub use process::{Change, Process};
pub use recorder::Recorder;
pub use refusal::Refusal;
pub use world::World;

pub use crate::model::{Envelopes, Phase};
