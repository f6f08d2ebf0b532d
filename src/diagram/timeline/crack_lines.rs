//! Draws the cracks between lanes.

use super::cracks::Crack;
use super::painter::Painter;
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Dash, Key, Path, Point, Shape};

const TOOTH: i32 = 10;

impl Painter<'_> {
    pub(super) fn cracks(&self, cracks: &[Crack]) -> Vec<Shape> {
        let draw = |crack: &Crack| {
            let [left, right] = self.stretch_of(crack.span, self.frontier)?;
            // Cut off a whole number of teeth, so that the rest stay where they are.
            let left = left + (self.window[0] - left).max(0) / (2 * TOOTH) * (2 * TOOTH);
            let ends = [left, right.min(self.window[1])];
            let key = Key::new("crack", (crack.gap, crack.span.from));
            (ends[0] < ends[1]).then(|| {
                zigzag(key, ends, self.rows.gap(crack.gap), crack.is_one_way)
                    .toned(self.tone_by_time(crack.span.from))
            })
        };
        cracks.iter().filter_map(draw).collect()
    }
}

pub(super) fn zigzag(key: Key, [left, right]: [i32; 2], y: i32, is_one_way: bool) -> Shape {
    let path = Path::zigzag(Point::new(left, y), Point::new(right, y), TOOTH, 3);
    let dash = if is_one_way { Dash::Short } else { Dash::Solid };
    Shape::path(key, path).stroked(Colour::Bad, 15).dashed(dash)
}
