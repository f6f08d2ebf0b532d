//! The same run under another policy or quorum.

use super::Run;
use crate::model::Account;
use crate::syntax::{Script, Statement, SyntaxError, step_line};

impl Run {
    /// Takes the same steps, whatever `account` says. Fails only if the text outgrows its limit.
    pub fn with_account(&self, account: Account) -> Result<Self, SyntaxError> {
        let play = |script: &Script| {
            let mut script = script.with_account(account);
            script.override_rules(self.script().rules());
            Self::play(script)
        };
        match play(self.script()) {
            Ok(run) if run.history().steps() == self.history().steps() => Ok(run),
            _ => play(&Script::parse(&self.text_without_untils())?),
        }
    }

    /// Only the condition of a `settle` can ask what the replicas did, so its steps are written out.
    fn text_without_untils(&self) -> String {
        let (script, mut text, mut copied) = (self.script(), String::new(), 0);
        for (index, line) in script.lines()[..self.lines_played_by(self.len())].iter().enumerate() {
            if matches!(&line.statement, Statement::Settle(settle) if settle.until.is_some()) {
                let steps = self.history().steps()[self.positions_of(index)].iter();
                let lines: Vec<_> = steps.map(|step| step_line(step, self.names())).collect();
                text.extend([&script.text()[copied..line.span.start], &lines.join("\n")]);
                copied = line.span.end;
            }
        }
        text + &script.text()[copied..]
    }
}
