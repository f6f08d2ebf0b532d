//! Steps, refusals and evidence as sentences.

mod account;
mod evidence;
mod gap;
mod header;
mod label;
mod narrator;
mod order;
mod recovery;
mod refusal;
mod sentence;
mod step;
mod term;
mod wait;

pub use narrator::Narrator;
pub(crate) use narrator::agreeing;
pub(crate) use sentence::say;
pub use sentence::{Naming, Phrase, Sentence, Span};
pub use term::{TERMS, terms};
