//! What a timeline draws: a run that was played, or a history that was only written down.

use crate::model::{Account, History, Names, RuleSet};
use crate::play::Run;
use crate::replicas::Journal;

#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub names: &'a Names,
    pub history: &'a History,
    /// The rules under which its steps were played. A written history has none, and only its events
    /// are read. Its lanes begin at their first installs, a configuration may follow any other, a
    /// lane may stay empty, and a message need not have been sent.
    pub rules: Option<RuleSet>,
    /// Its account, if it has one, and what it does to the replicas.
    pub account: Option<(Account, &'a Journal)>,
}

impl<'a> Trace<'a> {
    pub fn of(run: &'a Run) -> Self {
        if let Some(written) = run.written() {
            return Self::written(&written.names, &written.record);
        }
        let account = run.script().account().map(|account| (account, run.journal()));
        Self {
            rules: Some(run.script().rules()),
            account,
            ..Self::written(run.names(), run.history())
        }
    }

    pub fn written(names: &'a Names, history: &'a History) -> Self {
        Self { names, history, rules: None, account: None }
    }
}
