//! One rounded outline around a stack of boxes.

use crate::diagram::shape::{Path, Point, Rect};

/// Adds the outline of `boxes`, which lie one under another, each sharing some width with the next.
/// The space between two belongs to the outline only where both do.
pub(super) fn around(path: Path, boxes: &[Rect], radius: i32) -> Path {
    let (first, last) = (boxes[0], boxes[boxes.len() - 1]);
    let mut corners = vec![Point::new(first.left, first.top), Point::new(first.right, first.top)];
    for pair in boxes.windows(2).filter(|pair| pair[0].right != pair[1].right) {
        let y = if pair[0].right > pair[1].right { pair[0].bottom } else { pair[1].top };
        corners.extend([Point::new(pair[0].right, y), Point::new(pair[1].right, y)]);
    }
    corners.extend([Point::new(last.right, last.bottom), Point::new(last.left, last.bottom)]);
    for pair in boxes.windows(2).rev().filter(|pair| pair[0].left != pair[1].left) {
        let y = if pair[0].left < pair[1].left { pair[0].bottom } else { pair[1].top };
        corners.extend([Point::new(pair[1].left, y), Point::new(pair[0].left, y)]);
    }
    let count = corners.len();
    let rounded = (0..count).fold(path, |path, index| {
        let [before, corner, after] = [count - 1, 0, 1].map(|by| corners[(index + by) % count]);
        let radius = radius.min(corner.distance(before).min(corner.distance(after)) as i32 / 2);
        let (start, handle) = (corner.toward(before, radius), radius * 9 / 20);
        let path = if index == 0 { path.move_to(start) } else { path.line_to(start) };
        let end = corner.toward(after, radius);
        path.curve_to(corner.toward(before, handle), corner.toward(after, handle), end)
    });
    rounded.closed()
}
