//! An exercise as it is being played. Everything here asks the judge that marking asks.

use super::exercise::{Exercise, Objection};
use crate::play::Session;

/// How an attempt stands at the session's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    Won,
    /// Every goal is true here, but the run goes on, and only its end counts.
    MetEarlier,
    /// Why the run cannot win, whatever its goals.
    Void(String),
}

impl Exercise {
    pub fn standing(&self, session: &Session) -> Standing {
        let verdict = self.judge(session.run());
        let is_at_end = session.position() == session.run().len();
        let are_goals_met = || !self.goals_at(session.moment()).contains(&false);
        match &verdict.objection {
            Some(objection) => Standing::Void(objection.reason().to_owned()),
            None if is_at_end && verdict.is_won() => Standing::Won,
            None if session.position() > self.start && are_goals_met() => Standing::MetEarlier,
            None => Standing::Open,
        }
    }

    /// Why playing `line` here would spoil the answer. A line that does not play spoils nothing.
    pub fn refusal(&self, session: &Session, line: &str) -> Option<String> {
        let mut trial = session.clone();
        trial.act(line).ok()?;
        let (run, position) = (session.run(), session.position());
        let broken_off = run.lines_played_by(position);
        match self.judge(trial.run()).objection? {
            Objection::OtherExercise(_) => self.first_line_of_learner(run).ok().map(|_| {
                format!(
                    "The opening is part of the exercise. You take over at step {}.",
                    self.start
                )
            }),
            // The line has merely followed a run that goes wrong later.
            Objection::Forbidden(at, _)
                if trial.run().positions_of(at).start >= trial.position() =>
            {
                None
            }
            Objection::Forbidden(at, _)
                if at >= broken_off && trial.run().positions_of(at).start < position =>
            {
                let shorthand = run.script().source(&run.script().lines()[broken_off]);
                Some(format!(
                    "That would break off “{shorthand}”, which the exercise allows only whole. Step \
                     to its end, or go Back to before it."
                ))
            }
            Objection::Forbidden(_, reason) => Some(reason),
        }
    }
}
