//! What the pointer and the keys do in the figure.

use super::Viewport;
use crate::app::{Action, Go, Show, Sight};
use crate::diagram::shape::Point;
use crate::model::MessageId;

pub const KEYS: &str =
    "↑ ↓ choose a process, Shift ← → go to its events, Enter follows a message, + − zoom";

#[derive(Clone, Debug, PartialEq)]
pub enum KeyResponse {
    Act(Action),
    Zoom { inward: bool },
}

impl Viewport {
    /// The position at so many CSS pixels from the start of the lanes.
    fn pick(&self, sight: &Sight<'_>, pixels: Point) -> Option<usize> {
        let emphasis = self.emphasis(sight);
        self.figure()?.pick(self.measure(pixels), &emphasis)
    }

    /// Returns whether the pointer is on another step than before.
    pub fn hover(&mut self, sight: &Sight<'_>, pixels: Option<Point>) -> bool {
        let hovered = pixels.and_then(|pixels| self.pick(sight, pixels));
        std::mem::replace(&mut self.hovered, hovered) != hovered
    }

    /// Goes to the step and follows its message. A click on nothing lets the message go.
    pub fn click(&mut self, sight: &Sight<'_>, pixels: Point) -> Vec<Action> {
        let Some(position) = self.pick(sight, pixels) else {
            return vec![Show::Highlight(None).into()];
        };
        // It is in sight already, and must not move from under the pointer.
        self.followed = position;
        vec![Go::Seek(position).into(), Show::Highlight(message_at(sight, position)).into()]
    }

    pub fn press(&self, sight: &Sight<'_>, key: &str, has_shift: bool) -> Option<KeyResponse> {
        let (figure, screen, position) = (self.figure()?, sight.screen, sight.position());
        let row = figure.order().iter().position(|&lane| lane == screen.selected)?;
        let select =
            |row: usize| Show::Select(*figure.order().get(row).unwrap_or(&screen.selected));
        let mut stops = figure.stops(screen.selected).filter(|&at| at <= sight.revealed());
        let action = match key {
            "ArrowUp" => select(row.saturating_sub(1)).into(),
            "ArrowDown" => select(row + 1).into(),
            "ArrowLeft" if has_shift => {
                Go::Scrub(stops.rfind(|&at| at < position).unwrap_or(0)).into()
            }
            "ArrowRight" if has_shift => {
                Go::Scrub(stops.find(|&at| at > position).unwrap_or(position)).into()
            }
            "Enter" => {
                let message = message_at(sight, position);
                Show::Highlight(message.filter(|&it| screen.highlighted != Some(it))).into()
            }
            "+" | "=" | "-" => return Some(KeyResponse::Zoom { inward: key != "-" }),
            _ => return None,
        };
        Some(KeyResponse::Act(action))
    }
}

/// The message that the step leading to `position` concerns.
fn message_at(sight: &Sight<'_>, position: usize) -> Option<MessageId> {
    sight.trace().record.first_event(position)?.message()
}
