//! The vocabulary that every other module speaks.

mod account;
mod configuration;
mod event;
mod history;
mod keyword;
pub mod limits;
mod message_set;
mod names;
mod process;
mod step;

pub use account::{Account, Amount, Update};
pub use configuration::{Configuration, ConfigurationId};
pub use event::Event;
pub use history::{History, LogEntry, SentMessage, Timed};
pub use keyword::{Gap, Guarantee, Mode, Policy, Quorum, RuleSet};
pub use message_set::{Bits, FewMessages, MessageId, MessageSet, Messages};
pub use names::{Label, Names};
pub use process::{ProcessId, ProcessSet};
pub use step::{Packet, Step};
