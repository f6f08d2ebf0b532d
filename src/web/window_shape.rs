//! The shape of the window, as it changes.

use yew::prelude::*;

use super::browser::window_size;
use super::hooks::use_window_event;
use crate::app::view::page::WindowShape;

#[hook]
pub(super) fn use_window_shape() -> WindowShape {
    fn measure() -> WindowShape {
        let size = window_size();
        WindowShape::of(size.width, size.height)
    }
    let shape = use_state_eq(measure);
    let set_shape = shape.setter();
    use_window_event("resize", Callback::from(move |_| set_shape.set(measure())));
    *shape
}
