//! What a button plays.

use crate::app::{Play, Sight};
use crate::narration::Sentence;

/// Something to play, and why it cannot be, if it cannot.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub play: Play,
    pub refusal: Option<Sentence>,
}

impl Offer {
    pub(super) fn of(sight: &Sight<'_>, play: Play) -> Self {
        Self { refusal: sight.refusal(&play), play }
    }
}
