//! The `.evs` format and links.

mod as_typed;
mod branches;
mod editing;
mod errors;
#[path = "../support/examples.rs"]
mod examples;
mod limits;
mod lines;
mod link_laws;
mod links;
mod properties;
mod remarks;
mod scenario_laws;
