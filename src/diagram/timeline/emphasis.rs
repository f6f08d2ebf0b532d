//! What is on show in a figure. None of it moves anything.

use crate::model::{MessageId, Messages, ProcessId, ProcessSet, Step};

/// The default shows all of the figure, with nothing pointed out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Emphasis {
    /// The step that is ringed. What comes after it is faint.
    pub present: Option<usize>,
    /// What comes after this position is absent.
    pub horizon: Option<usize>,
    /// The part of the lanes that is in sight. Little is drawn outside it.
    pub window: Option<[i32; 2]>,
    /// A question is open, so no bar says what it waits for.
    pub conceals_waits: bool,
    pub selected: Option<ProcessId>,
    /// The message that is followed. Others are dim.
    pub highlighted: Option<MessageId>,
    /// The positions of the steps that show a broken guarantee.
    pub evidence: Vec<usize>,
    /// A step that might be taken next.
    pub next: Option<Step>,
    /// The position under the pointer.
    pub hovered: Option<usize>,
    /// What a lesson speaks of.
    pub pointed_processes: ProcessSet,
    pub pointed_messages: Messages,
    /// By number.
    pub pointed_configurations: Vec<usize>,
}
