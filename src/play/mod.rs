//! From the lines of a scenario to its steps: shorthands, conditions, branches and seeking.

pub mod advice;
pub mod books;
mod condition;
mod gap;
mod moment;
mod onward;
mod order;
mod outcome;
mod parting;
mod partition;
mod policy;
pub mod report;
mod run;
mod session;
mod shorthand;
mod snapshot;
pub mod specification;
mod why;
mod written;

pub use moment::Moment;
pub use onward::UnderFull;
pub use order::Order;
pub use outcome::{Outcome, Row, Seen};
pub use parting::Parting;
pub use run::{FailedExpectation, Run};
pub use session::{Acted, Session};
pub use shorthand::{Stage, needs_reconfiguring, partition_steps, reconfigure};
pub use snapshot::Snapshot;
pub use written::{
    Act, Finding, HistoryEntry, TEXTBOOK_TERMS, TextbookTerm, Truth, WrittenHistory,
};
