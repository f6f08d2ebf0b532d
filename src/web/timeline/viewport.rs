//! The layout of the current run, and which part of it the panel shows.

use crate::diagram::old_shape::Point;
use crate::diagram::timeline::{Gutter, Layout, Rows};
use crate::web::hooks::Size;
use crate::web::state::State;

/// A panel that is wider than this draws everything larger, up to `LARGEST` percent.
const NATURAL_WIDTH: i32 = 700;
const LARGEST: i32 = 135;
const PRESENTATION_SCALE: i32 = 160;
/// The room that is kept around a step that is scrolled to.
const MARGIN: i32 = 24;

impl State {
    /// How much of the run the timeline may show. A lesson reveals it a card at a time.
    pub(in crate::web) fn visible_steps(&self) -> usize {
        let stops_here = self.lesson_has_the_floor();
        self.session.position().max(if stops_here { 0 } else { self.last_position() })
    }
}

/// Measures are the layout's, which `scale` turns into CSS pixels.
#[derive(Default)]
pub(super) struct Viewport {
    pub(super) layout: Layout,
    /// The session's, when the layout was made.
    generation: Option<usize>,
    /// In percent.
    scale: i32,
    pub(super) rows: Rows,
    pub(super) gutter: Gutter,
    pub(super) left: i32,
    pub(super) width: i32,
    /// The position that is in sight, unless the user has scrolled away from it.
    pub(super) followed: usize,
    /// The positions that are marked as evidence.
    pub(super) evidence: Vec<usize>,
    /// Counts the times that `left` was set here, and not by the user's scrolling.
    pub(super) moves: usize,
}

impl Viewport {
    /// Catches up with the state, at a cost that depends only on what has changed.
    pub(super) fn update(&mut self, state: &State, size: Size) {
        let (position, before) = (state.session.position(), (self.left, self.width, self.scale));
        let is_other_run = self.generation != Some(state.session.generation());
        self.measure(state, size);
        let has_moved_now = self.lay_out(state, is_other_run);
        if has_moved_now || position != self.followed || self.width != before.1 {
            let (now, room) = (self.layout.x(position), self.width / 5);
            self.reveal([now - room, now + room], 0);
            self.reveal(self.layout.extent_of(position), MARGIN);
        }
        let marked = state.evidence.as_ref().filter(|_| !state.concealed);
        let marked = marked.map_or(&[][..], |evidence| &evidence.positions);
        let evidence = &marked[..marked.partition_point(|&at| at <= self.layout.steps())];
        if evidence != self.evidence {
            evidence.clone_into(&mut self.evidence);
            if let (Some(&first), Some(&last)) = (evidence.first(), evidence.last()) {
                self.reveal(self.layout.extent_of(first), MARGIN);
                self.reveal(self.layout.extent_of(last), MARGIN);
            }
        }
        self.followed = position;
        self.left = self.left.min(self.layout.width() - self.width).max(0);
        self.moves += usize::from(before != (self.left, self.width, self.scale));
    }

    fn measure(&mut self, state: &State, size: Size) {
        let names = state.session.run().names();
        let lanes = names.processes.len();
        let wanted = match state.presenting {
            true => PRESENTATION_SCALE,
            false => (size.width * 100 / NATURAL_WIDTH).min(LARGEST),
        };
        self.scale = wanted.min(size.height * 100 / Rows::least_height(lanes)).max(100);
        self.rows = Rows::fitting(lanes, self.measure_of(size.height));
        self.gutter = Gutter::new(names, self.rows, self.measure_of(size.width) / 6);
        self.width = (self.measure_of(size.width) - self.gutter.width).max(1);
    }

    /// What a prediction hides is never laid out, so not even the scroll bar tells of it. Returns
    /// whether the current step has a new place, and must be kept in sight.
    fn lay_out(&mut self, state: &State, is_other_run: bool) -> bool {
        let (run, steps) = (state.session.run(), state.visible_steps());
        let options = state.timeline.stretched(run, steps, self.width - MARGIN);
        if is_other_run || steps < self.layout.steps() {
            self.generation = Some(state.session.generation());
            self.layout = Layout::new(run, options, steps);
            return true;
        }
        if self.layout.options() == options {
            self.layout.extend(run, steps);
            return false;
        }
        // What the user is looking at stays where it is.
        let sees_now = (0..self.width).contains(&(self.layout.x(self.followed) - self.left));
        let middle = self.layout.position_at(self.left + self.width / 2);
        let anchor = if sees_now { self.followed } else { middle };
        let offset = self.layout.x(anchor) - self.left;
        self.layout = Layout::new(run, options, steps);
        self.left = self.layout.x(anchor) - offset;
        sees_now
    }

    /// Scrolls no further than it must to show a stretch, or the end of one that is too wide.
    fn reveal(&mut self, [left, right]: [i32; 2], margin: i32) {
        self.left = self.left.min(left - margin).max(right + margin - self.width);
    }

    pub(super) fn pixels(&self, measure: i32) -> i32 {
        (i64::from(measure) * i64::from(self.scale) / 100) as i32
    }

    pub(super) fn measure_of(&self, pixels: i32) -> i32 {
        (i64::from(pixels) * 100 / i64::from(self.scale.max(1))) as i32
    }

    /// The point of the layout at so many pixels from the drawing's corner. Among the names, it
    /// lies left of `left`.
    pub(super) fn point_at(&self, x: i32, y: i32) -> Point {
        Point { x: self.left + self.measure_of(x) - self.gutter.width, y: self.measure_of(y) }
    }
}
