//! The room that the Network has, and what stands out in it.

use crate::diagram::shape::Point;
use crate::model::{ConfigurationId, MessageId, ProcessId, ProcessSet, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkOptions {
    /// The room given. The drawing is higher only if its processes cannot fit.
    pub size: Point,
    pub selected: Option<ProcessId>,
    /// A step whose place is shown.
    pub hovered: Option<Step>,
    pub marked: Marked,
    /// A live run draws its packets itself, in flight.
    pub has_packets: bool,
}

impl NetworkOptions {
    /// With nothing singled out.
    pub fn plain(size: Point) -> Self {
        Self { size, selected: None, hovered: None, marked: Marked::default(), has_packets: true }
    }
}

/// What is given a halo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marked {
    pub processes: ProcessSet,
    pub messages: Vec<MessageId>,
    pub configurations: Vec<ConfigurationId>,
}
