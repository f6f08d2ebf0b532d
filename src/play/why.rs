//! Whether a typed line could be played at the end of a run, and why.

use serde::Serialize;

use super::advice::Prospect;
use super::{Moment, Run};
use crate::model::{RuleSet, Step};
use crate::narration::{Scene, Sentence, Span, say};
use crate::syntax::{Statement, SyntaxError, labelled_step_line, step_line};

/// A longer list of steps is cut short.
const LISTED_STEPS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    pub line: String,
    pub enabled: bool,
    pub reason: String,
}

impl Run {
    /// Explains an action, a step or a shorthand. An error is placed in `typed`.
    pub fn why(&self, typed: &str) -> Result<Answer, SyntaxError> {
        if let Some(shorthand) = self.script().parse_shorthand(typed)? {
            let line = typed[shorthand.span].split_whitespace().collect::<Vec<_>>().join(" ");
            let tried = self.try_shorthand(&line, &shorthand.statement);
            let enabled = tried.is_ok();
            return Ok(Answer { line, enabled, reason: tried.unwrap_or_else(|it| it.message) });
        }
        let labelled = self.script().parse_step(typed)?;
        let step = self.end().resolve(&labelled);
        Ok(Answer {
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
        let prospect = match statement {
            Statement::Reconfigure => self.end().reconfiguring(),
            Statement::Settle(_) => self.end().settling(),
            _ => Prospect::Works,
        };
        let papers = trial.end().objection_of_papers(None).filter(|_| !steps.is_empty());
        let played = papers.map_or(played.clone(), |papers| format!("{played} {papers}"));
        Ok(match prospect {
            Prospect::Works => played,
            Prospect::Idle(reason) => format!("{played} {reason}"),
            Prospect::Risky(advice) => format!("{played} {}", advice.sentence),
        })
    }
}

impl Moment<'_> {
    /// Why `step` is or is not enabled. If only the rules of this run allow it, it says so.
    pub fn why(&self, step: Step) -> Sentence {
        let why = self.scene().why(step);
        let is_enabled = self.state.world.is_enabled(step);
        match is_enabled.then(|| self.objection_of_papers(Some(step))).flatten() {
            Some(papers) => say!(self.run.naming(), "{why} {papers}", why, papers),
            None => why,
        }
    }

    /// The first step that `strict` refuses, of those so far and then `next`.
    fn objection_of_papers(&self, next: Option<Step>) -> Option<Sentence> {
        if self.state.world.rules().follows_papers() {
            return None;
        }
        let naming = self.run.naming();
        match self.world_under(RuleSet::Strict) {
            Ok(world) => {
                let (step, refusal) = (next?, world.check(next?).err()?);
                let why = Scene { world: &world, ..self.scene() }.refusal(step, refusal);
                Some(say!(naming, "The papers would refuse this step: {why}", why))
            }
            Err(at) => {
                let line = Span::Literal(step_line(&self.run.steps()[at - 1], self.run.names()));
                Some(say!(
                    naming,
                    "The papers would refuse step {at} of the run, “{line}”.",
                    at,
                    line
                ))
            }
        }
    }
}
