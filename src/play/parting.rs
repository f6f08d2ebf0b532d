//! The same script under other rules, and the first line at which the two runs part.

use super::{Moment, Run};
use crate::model::RuleSet;
use crate::narration::{Sentence, Span, say};
use crate::syntax::{Script, SyntaxError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// How many steps the two runs share.
    pub position: usize,
    /// Names the line, and says what each rule set does there.
    pub why: Sentence,
}

impl Run {
    /// This script under `rules`. A line that they refuse is set aside with those after it, and
    /// lines that were set aside are tried again. Fails only if the text outgrows its limit.
    pub fn under(&self, rules: RuleSet) -> Result<(Self, Option<Parting>), SyntaxError> {
        let whole = Script::parse(&self.script().text_brought_back());
        let script = whole.as_ref().unwrap_or(self.script()).with_rules(rules);
        let (run, refused) = match Self::play(script.clone()) {
            Ok(run) => (run, None),
            Err(error) => (Self::parse(&script.text_set_aside_from(error.line))?, Some(error)),
        };
        let parting = self.parting(&run, &script, refused.as_ref());
        Ok((run, parting))
    }

    /// `other` plays `script`, up to the line that was `refused`.
    fn parting(
        &self,
        other: &Self,
        script: &Script,
        refused: Option<&SyntaxError>,
    ) -> Option<Parting> {
        let position = self.shared_steps(other);
        if refused.is_none() && position == self.len().max(other.len()) {
            return None;
        }
        // The other text may have gained a `rules` line, so only lines that play are counted.
        let behind = |run: &Self| {
            let lines = &run.script().lines()[..run.lines_played_by(position)];
            lines.iter().filter(|line| line.statement.plays()).count()
        };
        let mut playing = script.lines().iter().filter(|line| line.statement.plays());
        let line = playing.nth(behind(self).min(behind(other)))?;

        let naming = other.naming();
        let states = [self.state_at(position), other.state_at(position)];
        let ours = Moment { run: self, state: &states[0] };
        let theirs = Moment { run: other, state: &states[1] };
        let reason = contrast(ours, theirs).or_else(|| contrast(theirs, ours));
        let reason = reason.unwrap_or_else(|| match refused {
            Some(error) if error.line == line.number => error.message.as_str().into(),
            _ => say!(naming, "Its condition comes true at another step."),
        });
        let aside = refused.map_or_else(Sentence::default, |error| {
            say!(
                naming,
                " From line {n} on, the script is set aside as comments until you switch back.",
                n = error.line,
            )
        });
        let why = say!(
            naming,
            "The two runs part at line {n}, “{source}”. {reason}{aside}",
            n = line.number,
            source = Span::Literal(script.source(line).to_owned()),
            reason,
            aside,
        );
        Some(Parting { position, why })
    }
}

/// Why the next step of `one` is not enabled in `other`, if it is not.
fn contrast(one: Moment<'_>, other: Moment<'_>) -> Option<Sentence> {
    let &step = one.run.steps().get(one.state.position)?;
    let refusal = other.state.world.check(step).err()?;
    Some(say!(
        one.run.naming(),
        "Under {allowing}, {label}, but {refusing} refuses that. {refusal}",
        allowing = one.state.world.rules().name(),
        label = one.narrator().label(step),
        refusing = other.state.world.rules().name(),
        refusal = other.narrator().refusal(step, refusal),
    ))
}
