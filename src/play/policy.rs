//! The same run under another policy or quorum.

use super::Run;
use crate::model::Account;
use crate::syntax::{Script, Statement, SyntaxError};

impl Run {
    /// Takes the same steps, whatever `account` says. Fails only if the text outgrows its limit.
    pub fn with_account(&self, account: Account) -> Result<Self, SyntaxError> {
        let play = |script: &Script| {
            let mut script = script.with_account(account);
            script.override_rules(self.script().rules());
            Self::play(script)
        };
        // Only the condition of a `settle` can ask what the replicas did.
        let may_differ = |statement: &Statement, _| matches!(statement, Statement::Settle(settle) if settle.until.is_some());
        match play(self.script()) {
            Ok(run) if run.steps() == self.steps() => Ok(run),
            _ => play(&Script::parse(&self.written_out(may_differ))?),
        }
    }
}
