//! Playing the same script under other rules.

use super::{App, Go, Notice, Refused};
use crate::model::RuleSet;
use crate::narration::say;
use crate::play::Parting;
use crate::syntax::Script;

impl App {
    /// Keeps the script, and says where the two runs part.
    pub(super) fn switch_rules(&mut self, rules: RuleSet) -> Result<(), Refused> {
        if self.course.is_predicting() {
            return Err(Refused::AnswerFirst);
        }
        // Text that does not play may lack nothing but the right rules.
        let shown = self.bench.shown();
        if shown.mistake.is_some()
            && let Ok(script) = Script::parse(&shown.text)
        {
            self.rewrite(script.with_rules(rules).text().to_owned());
            return Ok(());
        }
        if rules != self.bench.session.world().rules() {
            let parting = self.bench.switch_rules(rules).map_err(Refused::Line)?;
            self.notice = Some(self.parting_notice(rules, parting));
        }
        Ok(())
    }

    fn parting_notice(&self, rules: RuleSet, parting: Option<Parting>) -> Notice {
        let naming = self.bench.session.run().naming();
        let under = |what: &str| {
            Notice::info(say!(naming, "Under {rules}, {what}", rules = rules.name(), what))
        };
        match parting {
            None => under("this script plays exactly the same steps."),
            // Saying why would give the answer away.
            Some(parting) if self.horizon().is_some_and(|horizon| parting.position >= horizon) => {
                under("the run is the same up to the next question.")
            }
            Some(parting) if parting.position > self.bench.session.position() => {
                Notice::info(parting.why).offering("Go there", Go::Seek(parting.position))
            }
            Some(parting) => Notice::info(parting.why),
        }
    }
}
