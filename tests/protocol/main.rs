//! The state machine on its own.

mod listing;
mod recovery;
#[path = "../support/mod.rs"]
mod support;
