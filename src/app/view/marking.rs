//! The dialogs that give a student a personal task, and that mark a class.

use crate::app::{ExerciseToMark, MarkingStatus, Sight};

#[derive(Debug, PartialEq)]
pub struct MarkingView {
    pub exercise: ExerciseToMark,
    /// The headings from which the id column can be chosen.
    pub columns: Vec<String>,
    pub id_column: Option<String>,
    pub status: MarkingStatus,
}

impl MarkingView {
    pub fn of(sight: &Sight) -> Self {
        let marking = &sight.app.jobs.marking;
        Self {
            exercise: marking.exercise.clone(),
            columns: marking.class.columns.clone(),
            id_column: marking.class.id_column.clone(),
            status: marking.class.status.clone(),
        }
    }
}

/// How many tasks the story has, or why it has none.
pub fn task_status(sight: &Sight) -> String {
    sight.app.jobs.task.status.clone()
}
