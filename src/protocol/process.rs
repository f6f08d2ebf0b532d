//! What one process is doing, holds and knows.

use crate::model::{
    Configuration, ConfigurationId, Envelopes, MessageSet, Messages, Phase, ProcessSet, limits,
};

/// A process's part in a configuration change. Outside one, it is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Change {
    pub proposal: ProcessSet,
    /// The specification's `success = false`.
    pub abort: bool,
    /// Empty until the group agrees.
    pub transitional_set: ProcessSet,
    /// The configuration that the process waits for, once it is formed.
    pub formed: Option<Configuration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Process<S: MessageSet = Messages, const P: usize = { limits::PROCESSES }> {
    pub phase: Phase,
    pub change: Change,
    pub reachable: ProcessSet,
    /// The current configuration, regular or transitional.
    pub configuration: Configuration,
    /// How many configurations have formed with this process as their first member.
    pub founded: u16,
    /// The packets in flight to this process.
    pub inbound: Envelopes<S, P>,
    /// Received and, if a message, not delivered.
    pub held: Envelopes<S, P>,
    /// What the group pooled when it agreed, until this process takes it in the exchange.
    pub pooled: Envelopes<S, P>,
    pub acked: S,
    /// What a message sent now would carry.
    pub known: S,
    /// The messages in the log.
    pub delivered: S,
    /// Everything that the process has sent, in any life.
    pub sent: S,
}

impl<S: MessageSet, const P: usize> Process<S, P> {
    /// Whether the process is in that configuration, is ending it, or waits to install it.
    pub(crate) fn is_in(&self, id: ConfigurationId) -> bool {
        self.configuration.id == id
            || self.configuration.ends == Some(id)
            || self.change.formed.is_some_and(|formed| formed.id == id)
    }
}
