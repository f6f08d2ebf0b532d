//! One step as the Maude specification sees it: the rules that it stands for, and the attributes
//! that it changes.

mod attribute;
mod rule;

pub use self::attribute::Attribute;
pub use self::rule::Rule;
use super::Moment;
use crate::narration::Sentence;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Specification {
    /// In the order in which they apply. There are none for a step that the specification lacks.
    pub rules: Vec<Rule>,
    pub changes: Vec<Attribute>,
    /// Where this step, under the run's rule set, is not the specification's.
    pub departure: Option<Sentence>,
}

impl Moment<'_> {
    /// Of the step that led here. It replays the run, to have the state before that step.
    pub fn specification(&self) -> Specification {
        let Some(index) = self.state.position.checked_sub(1) else {
            return Specification::default();
        };
        let (step, earlier) = (self.run.history().steps()[index], self.run.state_at(index));
        let before = Moment { run: self.run, state: &earlier };
        Specification {
            rules: rule::rules(step, before, *self),
            changes: attribute::changes(step, before, *self),
            departure: rule::departure(step, self.state.world.rules()).map(Sentence::from),
        }
    }
}
