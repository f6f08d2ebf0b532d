//! The small signs that stand for steps. Each has its own outline, so none relies on colour.

use crate::diagram::old_shape::{Point, Shape};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub(super) class: &'static str,
    /// Path data, relative to the centre.
    outline: &'static str,
    /// Half of the width.
    pub(super) reach: i32,
}

impl Glyph {
    const fn new(class: &'static str, reach: i32, outline: &'static str) -> Self {
        Self { class, outline, reach }
    }

    pub(super) fn at(&self, centre: Point) -> Shape {
        Shape::icon(self.class, centre, self.outline)
    }
}

const DOT: &str = "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0";
const RING: &str = "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
const DIAMOND: &str = "m-6 0 6-6 6 6-6 6z";

pub(super) const SEND: Glyph = Glyph::new("fig-send", 5, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0");
pub(super) const RECEIVE: Glyph = Glyph::new("fig-receive", 1, DOT);
pub(super) const ACK: Glyph = Glyph::new("fig-ack", 3, "m-3-3h6v6h-6z");
pub(super) const LOSS: Glyph = Glyph::new("fig-loss", 4, "m-4-4 8 8m0-8-8 8");
pub(super) const IN_FLIGHT: Glyph = Glyph::new("fig-in-flight", 3, RING);
/// Stands for a delivery where there is no room for its label.
pub(super) const DELIVERY: Glyph = Glyph::new("fig-chip", 4, "m-4-6h8v12h-8z");
pub(super) const CHANGE: Glyph = Glyph::new("fig-change", 3, "m-3 5 3-10m0 10 3-10");
pub(super) const FAIL: Glyph =
    Glyph::new("fig-fail", 7, "m-7-4 3-3 4 4 4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4z");
pub(super) const START: Glyph = Glyph::new("fig-start", 6, DIAMOND);
pub(super) const JOIN: Glyph = Glyph::new("fig-join", 6, DIAMOND);
pub(super) const TIMEOUT: Glyph = Glyph::new("fig-timeout", 4, "m-4-6h8l-8 12h8z");
pub(super) const AGREE: Glyph = Glyph::new("fig-agree", 3, RING);
pub(super) const EXCHANGE: Glyph = Glyph::new("fig-exchange", 3, "m-3-5 7 5-7 5z");
pub(super) const CLOSE: Glyph = Glyph::new("fig-close", 1, "m-2-5h3v10h-3");
/// An aborting process passes a configuration by.
pub(super) const SKIP: Glyph =
    Glyph::new("fig-skip", 5, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0m1.5 3.5 7-7");
pub(super) const NEXT: Glyph = Glyph::new("fig-next", 8, "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0");
