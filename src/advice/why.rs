//! Whether a typed line could be played at the end of a run, and why.

use serde::Serialize;

use super::ShorthandEffect;
use crate::play::Run;
use crate::syntax::{Statement, SyntaxError, labelled_step_line, step_line};

/// A longer list of steps is cut short.
const LISTED_STEPS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    pub line: String,
    pub enabled: bool,
    pub reason: String,
}

impl Run {
    /// Explains an action, a step or a shorthand. An error is placed in `typed`.
    pub fn why(&self, typed: &str) -> Result<Explanation, SyntaxError> {
        if let Some(shorthand) = self.script().parse_shorthand(typed)? {
            let line = typed[shorthand.span].split_whitespace().collect::<Vec<_>>().join(" ");
            let tried = self.try_shorthand(&line, &shorthand.statement);
            let enabled = tried.is_ok();
            return Ok(Explanation {
                line,
                enabled,
                reason: tried.unwrap_or_else(|it| it.message),
            });
        }
        let labelled = self.script().parse_step(typed)?;
        let step = self.end().resolve(&labelled);
        Ok(Explanation {
            line: labelled_step_line(&labelled, self.names()),
            enabled: self.world().is_enabled(step),
            reason: self.end().why(step).to_string(),
        })
    }

    fn try_shorthand(&self, line: &str, statement: &Statement) -> Result<String, SyntaxError> {
        let mut trial = self.prefix(self.len());
        trial.append(line)?;
        let steps = &trial.steps()[self.len()..];
        let listed = steps.iter().take(LISTED_STEPS).map(|step| step_line(step, self.names()));
        let listed = listed.collect::<Vec<_>>().join("; ");
        let played = match steps.len() {
            0 => "It would play nothing.".to_owned(),
            1..=LISTED_STEPS => format!("It would play: {listed}."),
            count => format!("It would play {count} steps, beginning: {listed}."),
        };
        let effect = match statement {
            Statement::Reconfigure => self.end().effect_of_reconfigure(),
            Statement::Settle(_) => self.end().effect_of_settle(),
            _ => ShorthandEffect::Works,
        };
        let papers = trial.end().objection_of_papers(None).filter(|_| !steps.is_empty());
        let played = papers.map_or(played.clone(), |papers| format!("{played} {papers}"));
        Ok(match effect {
            ShorthandEffect::Works => played,
            ShorthandEffect::Idle(reason) => format!("{played} {reason}"),
            ShorthandEffect::Risky(advice) => format!("{played} {}", advice.sentence),
        })
    }
}
