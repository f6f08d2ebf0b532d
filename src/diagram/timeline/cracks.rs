//! Where neighbouring lanes cannot reach each other.

use super::chart::{Plan, Span};
use super::painter::Painter;
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Dash, Key, Path, Point, Shape};
use crate::model::ProcessId;

const TOOTH: i32 = 10;

#[derive(Clone, Copy)]
pub(super) struct Crack {
    /// The index of the row above it.
    pub(super) gap: usize,
    is_one_way: bool,
    span: Span,
}

/// A process that is down neither opens a crack nor heals one: its lane already tells of it.
pub(super) fn find(plan: &Plan, order: &[ProcessId]) -> Vec<Crack> {
    let mut cracks = Vec::<Crack>::new();
    let mut open: Vec<Option<usize>> = vec![None; order.len()];
    for network in &plan.networks {
        let reach = |row: usize| network.reach[order[row].index()];
        let alive = (0..order.len()).filter(|&row| !reach(row).is_empty());
        for (upper, lower) in alive.clone().zip(alive.skip(1)) {
            let ways = [reach(upper).contains(order[lower]), reach(lower).contains(order[upper])];
            let cut = (ways != [true; 2]).then_some(ways[0] != ways[1]);
            let chosen = (upper..lower).find(|&gap| open[gap].is_some()).unwrap_or(upper);
            for (gap, open) in open.iter_mut().enumerate().take(lower).skip(upper) {
                let wanted = cut.filter(|_| gap == chosen);
                if open.map(|crack| cracks[crack].is_one_way) == wanted {
                    continue;
                }
                if let Some(healed) = open.take() {
                    cracks[healed].span.until = Some(network.from);
                }
                if let Some(is_one_way) = wanted {
                    *open = Some(cracks.len());
                    let span = Span { from: network.from, until: None };
                    cracks.push(Crack { gap, is_one_way, span });
                }
            }
        }
    }
    cracks
}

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
                    .toned(self.tense(crack.span.from))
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
