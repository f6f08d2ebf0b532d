//! Where the drawing is on the screen.

use web_sys::Element;
use yew::prelude::*;

use crate::diagram::network::Point;

#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    pub(super) element: NodeRef,
    /// In percent.
    pub(super) zoom: i32,
}

impl Frame {
    /// The point of the layout that is under the pointer.
    pub(super) fn point_of(&self, event: &MouseEvent) -> Option<Point> {
        let corner = self.element.cast::<Element>()?.get_bounding_client_rect();
        Some(Point {
            x: (event.client_x() - corner.left() as i32) * 100 / self.zoom,
            y: (event.client_y() - corner.top() as i32) * 100 / self.zoom,
        })
    }
}
