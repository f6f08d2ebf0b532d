//! What the Explore panel needs of the work.

use crate::app::Sight;
use crate::history::Outcome;
use crate::model::RuleSet;

#[derive(Debug, PartialEq)]
pub struct ExploreView {
    /// Counts the pieces of work that have been opened. Answers about an earlier one are dropped.
    pub work: usize,
    pub scenario: String,
    pub position: usize,
    /// The length of a story's opening.
    pub story: Option<usize>,
    pub outcome: Outcome,
    pub has_account: bool,
    /// Under `full` a process crashes instead.
    pub has_aborts: bool,
}

impl ExploreView {
    /// `None` before the last question of a lesson, which a search would give away.
    pub fn of(sight: &Sight) -> Option<Self> {
        let run = sight.app.moment().run;
        (sight.is_fully_revealed()).then(|| Self {
            work: sight.app.course.openings,
            scenario: run.script().text().to_owned(),
            position: sight.run.position(),
            story: run.is_story().then_some(run.len()),
            outcome: run.end().outcome(),
            has_account: run.script().account().is_some(),
            has_aborts: run.script().rules() != RuleSet::Full,
        })
    }
}
