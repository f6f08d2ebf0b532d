//! Steps, refusals and evidence as sentences.

mod account;
mod evidence;
mod gap;
mod label;
mod order;
mod recovery;
mod refusal;
mod scene;
mod sentence;
mod step;
mod term;
mod wait;

pub use scene::Scene;
pub(crate) use scene::agreeing;
pub(crate) use sentence::say;
pub use sentence::{Naming, Phrase, Sentence, Span};
pub use term::{TERMS, terms};
