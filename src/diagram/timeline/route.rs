//! The line that a packet takes from one lane to another.
//!
//! A quick packet flies straight. A slow one would then cut through the whole diagram at a slant,
//! so it flies to its addressee's doorstep and waits there, as a thin level line.

use crate::diagram::old_shape::{Point, Shape};

/// An arrow that took less would stand almost upright.
pub(super) const SHORTEST_FLIGHT: i32 = 18;
const QUICK_STEPS: i32 = 8;
/// How long a slow packet takes to the doorstep, and from there to the lane.
const APPROACH: i32 = 48;
const LANDING: i32 = 12;
/// How far below its lane a packet from a process to itself dips.
pub(super) const DIP: i32 = 7;

pub(super) struct Route {
    /// Where it leaves, begins to wait, stops waiting, and ends. Some of them may coincide.
    corners: [Point; 4],
    has_head: bool,
    is_ack: bool,
}

impl Route {
    /// It ends on the `doorstep` or, if it is received, in line with that at the height `arrival`.
    /// The wider the `gap` between steps, the longer a packet may take and still be quick.
    pub(super) fn new(
        start: Point,
        doorstep: Point,
        arrival: Option<i32>,
        is_ack: bool,
        gap: i32,
    ) -> Self {
        let end = Point { y: arrival.unwrap_or(doorstep.y), ..doorstep };
        let (length, is_own) = (end.x - start.x, doorstep.y == start.y + DIP);
        let wait = |approach, landing| {
            let landing = if arrival.is_some() { landing } else { 0 };
            [start.x + approach, end.x - landing].map(|x| Point { x, ..doorstep })
        };
        let [from, to] = match is_own {
            true => wait(DIP.min(length / 2), DIP.min(length / 2)),
            false if length > 2 * APPROACH + QUICK_STEPS * gap => wait(APPROACH, LANDING),
            false => [end; 2],
        };
        Self { corners: [start, from, to, end], has_head: arrival.is_some() && !is_own, is_ack }
    }

    pub(super) fn start(&self) -> Point {
        self.corners[0]
    }

    pub(super) fn end(&self) -> Point {
        self.corners[3]
    }

    /// The part that lies left of `x`.
    pub(super) fn until(mut self, x: i32) -> Self {
        if let Some(beyond) = (1..4).find(|&index| self.corners[index].x > x) {
            let (from, to) = (self.corners[beyond - 1], self.corners[beyond]);
            let y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x).max(1);
            self.corners[beyond..].fill(Point { x, y });
        }
        self
    }

    pub(super) fn draw(&self, with_head: bool, out: &mut Vec<Shape>) {
        let [start, from, to, end] = self.corners;
        let (flying, waiting) = match self.is_ack {
            true => ("fig-ack-path", "fig-ack-path"),
            false => ("fig-message-path", "fig-message-wait"),
        };
        for (class, a, b) in [(flying, start, from), (waiting, from, to), (flying, to, end)] {
            if a != b {
                out.push(Shape::path(class, "M_ _L_ _", &[a.x, a.y, b.x, b.y]));
            }
        }
        if with_head && self.has_head {
            out.push(arrowhead(if to == end { start } else { to }, end, !self.is_ack));
        }
    }
}

/// A triangle whose tip is `end`.
fn arrowhead(start: Point, end: Point, is_large: bool) -> Shape {
    let (Point { x: dx, y: dy }, size) = (end - start, if is_large { 105 } else { 80 });
    let length = (start.distance(end) as i32).max(1);
    // In tenths of a pixel: back along the shaft, and half of the way across it.
    let back = Point { x: -dx * size / length, y: -dy * size / length };
    let across = Point { x: back.y / 3, y: -back.x / 3 };
    let numbers =
        [end.x, end.y, back.x + across.x, back.y + across.y, -2 * across.x, -2 * across.y];
    Shape::path("fig-arrowhead", "M_ _l~ ~ ~ ~z", &numbers)
}
