//! Extended virtual synchrony, one step at a time.
//!
//! A [`Scenario`] plays the lines of an `.evs` file on the state machine that the page and the
//! `evs` command run. Here p delivers a safe message, and the network splits before q can:
//!
//! ```
//! use evs_lab::Scenario;
//!
//! let mut scenario = Scenario::parse("processes p q\nsend p safe m\nsettle at q\nsettle at p")?;
//! assert_eq!(scenario.steps(), ["receive q ack p m"]);
//! assert!(!scenario.why("deliver q m")?.enabled);
//!
//! for line in ["partition p | q", "reconfigure", "settle"] {
//!     scenario.play(line)?;
//! }
//! assert_eq!(scenario.outcome(), "p: m T{p} R{p} | q: T{q} m R{q}");
//! assert!(scenario.broken().is_empty());
//! # Ok::<(), evs_lab::Error>(())
//! ```

mod scenario;

pub use model::{Guarantee, RuleSet};
pub use scenario::{Broken, Error, Explanation, Scenario};

// The hidden modules serve this package's binaries, tests and benchmarks. They are not part of
// the public interface, and change in any release.
#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod class;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod diagram;
#[doc(hidden)]
pub mod explore;
#[doc(hidden)]
pub mod guarantees;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod narration;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod replicas;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod simulation;
#[doc(hidden)]
pub mod syntax;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
#[doc(hidden)]
pub mod worker;
