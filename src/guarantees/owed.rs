//! What must still be delivered if the guarantees are to hold.

use super::checker::Checker;
use crate::model::{ConfigurationId, MessageSet, Messages, ProcessSet};

/// Why messages are owed. Failing cancels any debt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    /// The process sent them in the configuration.
    Own,
    /// They are safe, and were delivered in the configuration. Its members owe them whether or not
    /// they install it.
    Safe,
    /// Another process delivered them before it installed the transitional configuration.
    BeforeInstalling,
    /// Another process that installed the transitional configuration completed its stay with them.
    BeforeCompleting,
}

/// Deliveries that each of `processes` has yet to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owed {
    pub debt: Debt,
    pub processes: ProcessSet,
    pub messages: Messages,
    pub configuration: ConfigurationId,
}

impl<S: MessageSet> Checker<S> {
    /// Every open debt. Processes that owe the same messages for the same reason share an entry.
    pub fn owed(&self) -> Vec<Owed> {
        let mut owed: Vec<Owed> = Vec::new();
        for ledger in &self.ledgers {
            let configuration = ledger.id;
            for process in ledger.involved.iter() {
                let stay = &self.processes[process.index()];
                let to_install = stay.transitional != Some(configuration);
                let debts = [
                    (Debt::Own, Some(stay.sent & ledger.sent)),
                    (Debt::Safe, Some(ledger.safe)),
                    (Debt::BeforeInstalling, ledger.on_installing.filter(|_| to_install)),
                    (Debt::BeforeCompleting, ledger.on_completing.filter(|_| !to_install)),
                ];
                for (debt, due) in debts {
                    let messages = Messages::of((due.unwrap_or_default() - stay.delivered).iter());
                    let key = (debt, configuration, messages);
                    match owed.iter_mut().find(|o| (o.debt, o.configuration, o.messages) == key) {
                        Some(shared) => shared.processes.insert(process),
                        None if messages.is_empty() => {}
                        None => {
                            let processes = ProcessSet::only(process);
                            owed.push(Owed { debt, processes, messages, configuration });
                        }
                    }
                }
            }
        }
        owed
    }
}
