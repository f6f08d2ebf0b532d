//! One step as the Maude specification sees it: the rules that it stands for, and the attributes
//! that it changes.

mod attribute;
mod rule;

pub use self::attribute::Attribute;
pub use self::rule::Rule;
use super::{Moment, Session};
use crate::narration::Sentence;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Specification {
    /// In the order in which they apply. There are none for a step that the specification lacks.
    pub rules: Vec<Rule>,
    pub changes: Vec<Attribute>,
    /// Where this step, under the run's rule set, is not the specification's.
    pub departure: Option<Sentence>,
}

impl Session {
    /// Of the step that led here.
    pub fn specification(&self) -> Specification {
        let Some(earlier) = self.state_before() else { return Specification::default() };
        let step = self.run().steps()[earlier.position];
        let (before, after) = (Moment { run: self.run(), state: &earlier }, self.moment());
        Specification {
            rules: rule::rules(step, before, after),
            changes: attribute::changes(step, before, after),
            departure: rule::departure(step, self.world().rules()).map(Sentence::from),
        }
    }
}
