//! Judges a run against the eight guarantees, by its events alone.
//!
//! Nothing here knows the delivery rules, so it can catch them out.

mod breach;
mod cause;
mod checker;
mod delivery;
mod evidence;
mod inconsistency;
mod membership;
mod owed;
mod stays;

pub use breach::Breach;
pub use cause::{Cause, Hole};
pub use checker::Checker;
pub use evidence::Evidence;
pub use inconsistency::Inconsistency;
pub use owed::{Debt, Owed};
pub use stays::{Stay, Stays};
