//! Predictions, goals and marking. The page and `evs mark` share the one judge, [`Exercise`].

mod allow;
mod answer;
mod attempt;
mod cards;
mod catalog;
mod exercise;
mod goal;
mod mention;
mod personal;
mod player;
mod practice;
mod progress;
mod student_copy;

pub use allow::Permission;
pub use answer::{Author, Mark, replay_of, signed};
pub use attempt::Standing;
pub use cards::{Card, Choice, Content, Lesson, Question};
pub use catalog::{Entry, Kind, catalog};
pub use exercise::{Exercise, Objection, Verdict};
pub use goal::Goal;
pub use mention::mentions;
pub use personal::{Personal, PersonalError, student_id};
pub use player::{Bookmark, Player, Response};
pub use practice::{LEVELS, practice};
pub use progress::{LessonProgress, Progress, ProgressError};
pub use student_copy::{GIVES_AWAY, first_move, for_students, has_secrets, is_for_a_class};
