//! Which areas are taken, so that packets and labels can be put where there is room.

use crate::diagram::shape::{Path, Point, Rect};

/// Kept clear around each thing that floats.
const GAP: i32 = 2;
/// How far the control point of a curve may lie to the right of its way.
const BENDS: [i32; 5] = [26, 80, -50, 150, -120];

#[derive(Clone)]
pub(super) struct Occupancy {
    frame: Rect,
    taken: Vec<Rect>,
    /// Room for what may come. A line may cross it.
    reserved: Vec<Rect>,
    /// Where lines run. A pill may cover them, but bare words may not.
    lines: Vec<Rect>,
}

impl Occupancy {
    pub(super) fn new(frame: Rect) -> Self {
        Self { frame, taken: Vec::new(), reserved: Vec::new(), lines: Vec::new() }
    }

    pub(super) fn take(&mut self, area: Rect) {
        self.taken.push(area);
    }

    pub(super) fn reserve(&mut self, area: Rect) {
        self.reserved.push(area);
    }

    pub(super) fn release(&mut self, area: Rect) {
        self.reserved.retain(|reserved| *reserved != area);
    }

    pub(super) fn note_lines(&mut self, areas: impl IntoIterator<Item = Rect>) {
        self.lines.extend(areas);
    }

    fn is_empty(&self, area: Rect) -> bool {
        self.frame.encloses(area) && !self.taken.iter().any(|taken| taken.overlaps(area))
    }

    pub(super) fn is_free(&self, area: Rect) -> bool {
        self.is_empty(area) && !self.reserved.iter().any(|reserved| reserved.overlaps(area))
    }

    pub(super) fn has_line(&self, area: Rect) -> bool {
        self.lines.iter().any(|line| line.overlaps(area))
    }

    /// Takes the first free place for something of that `size`.
    pub(super) fn place(
        &mut self,
        size: Point,
        centres: impl IntoIterator<Item = Point>,
    ) -> Option<Rect> {
        let mut areas = centres.into_iter().map(|centre| Rect::around(centre, size.x, size.y));
        areas.find(|area| self.is_free(area.grown(GAP))).inspect(|&area| self.take(area))
    }

    /// The flattest way from the edge of one thing to that of another that crosses little else.
    pub(super) fn curve(&mut self, from: Rect, to: Rect) -> Curve {
        let crossings = |curve: &Curve| {
            let between_ends = curve.samples().filter(|it| !it.overlaps(from) && !it.overlaps(to));
            between_ends.filter(|&it| !self.is_empty(it)).count()
        };
        let mut best = (usize::MAX, Curve::default());
        for curve in BENDS.iter().map(|&aside| Curve::new(from, to, aside)) {
            best = std::cmp::min_by_key(best, (crossings(&curve), curve), |it| it.0);
            if best.0 == 0 {
                break;
            }
        }
        self.note_lines(best.1.samples());
        best.1
    }
}

/// A quadratic curve.
#[derive(Clone, Copy, Default)]
pub(super) struct Curve([Point; 3]);

impl Curve {
    fn new(from: Rect, to: Rect, aside: i32) -> Self {
        let (start, end) = (from.centre(), to.centre());
        let control = start.between(end, 0.5) + to_the_right(start, end, aside);
        Self([edge(from, control), control, edge(to, control)])
    }

    pub(super) fn at(self, share: f32) -> Point {
        let Self([start, control, end]) = self;
        start.between(control, share).between(control.between(end, share), share)
    }

    fn samples(self) -> impl Iterator<Item = Rect> {
        (1..14).map(move |it| Rect::around(self.at(it as f32 / 14.0), 4, 4))
    }

    /// Places for a mark on it, the best first.
    pub(super) fn spots(self) -> [Point; 5] {
        [0.5, 0.38, 0.62, 0.26, 0.74].map(|share| self.at(share))
    }

    pub(super) fn path(self) -> Path {
        let Self([start, control, end]) = self;
        let [first, second] = [start, end].map(|it| it.between(control, 2.0 / 3.0));
        Path::starting(start).curve_to(first, second, end)
    }
}

/// A move of `length` pixels across the way from `from` to `to`.
pub(super) fn to_the_right(from: Point, to: Point, length: i32) -> Point {
    Point::default().toward(Point::new(from.y - to.y, to.x - from.x), length)
}

/// Where the line from the middle of `area` to `target` leaves it. A square stands for a circle.
pub(super) fn edge(area: Rect, target: Point) -> Point {
    let (centre, way) = (area.centre(), target - area.centre());
    if area.width() == area.height() {
        return centre.toward(target, area.width() / 2);
    }
    let share = |side: i32, length: i32| side as f32 / (2 * length.abs()).max(1) as f32;
    centre.between(target, share(area.width(), way.x).min(share(area.height(), way.y)))
}
