//! A whole run as a small picture with no text in it.

use super::{Layout, Options, Rows, View};
use crate::diagram::old_shape::{Point, Shape};
use crate::play::Run;

/// Its proportions, and the least size at which it is laid out.
const FRAME: Point = Point { x: 320, y: 120 };

/// The picture's size, and its shapes.
pub fn thumbnail(run: &Run) -> (Point, Vec<Shape>) {
    let lanes = run.names().processes.len();
    let room = FRAME.x.max(Rows::least_height(lanes) * FRAME.x / FRAME.y);
    let overview = Options { labels: false, acks: false, ..Options::default() };
    let layout = Layout::new(run, overview.stretched(run, run.len(), room), run.len());
    let x = layout.width().max(room);
    let size = Point { x, y: x * FRAME.y / FRAME.x };
    let view = View::whole(&layout, run.end(), Rows::fitting(lanes, size.y));
    (size, layout.draw(&View { window: [0, x], ..view }))
}
