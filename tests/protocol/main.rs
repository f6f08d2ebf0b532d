//! The state machine on its own.

mod listing;
mod record;
mod recovery;
#[path = "../support/mod.rs"]
mod support;
