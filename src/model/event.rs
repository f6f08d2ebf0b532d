//! What a step makes happen.

use super::{Configuration, ConfigurationId, MessageId, Mode, ProcessId, ProcessSet, Update};

/// The guarantees are judged on the first six. The others record what a step's line leaves unsaid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Sent {
        process: ProcessId,
        message: MessageId,
        mode: Mode,
        configuration: ConfigurationId,
        update: Option<Update>,
    },
    Delivered {
        process: ProcessId,
        message: MessageId,
    },
    /// `transitional_set` is empty unless the configuration is regular.
    Installed {
        process: ProcessId,
        configuration: Configuration,
        transitional_set: ProcessSet,
    },
    /// Recorded when the transitional configuration that `process` will never install forms.
    Aborted {
        process: ProcessId,
        transitional: Configuration,
    },
    Failed {
        process: ProcessId,
    },
    /// Stands for the install of the new singleton too.
    Recovered {
        process: ProcessId,
        configuration: Configuration,
    },
    Proposed {
        process: ProcessId,
        proposal: ProcessSet,
    },
    Agreed {
        members: ProcessSet,
    },
    /// Under `full`, one step forms every transitional configuration, and then the regular one.
    Formed {
        configuration: Configuration,
    },
    /// An aborting process is operational again, in its old configuration.
    Resumed {
        process: ProcessId,
    },
    /// The process gives up its change, and is operational again in its old configuration.
    TimedOut {
        process: ProcessId,
    },
    /// Under `full`, after the `Failed` or `TimedOut` that leaves `members` in a dead attempt.
    Abandoned {
        members: ProcessSet,
    },
    /// The members of this regular configuration have pooled the state of their replicas.
    Transferred {
        configuration: Configuration,
    },
}
