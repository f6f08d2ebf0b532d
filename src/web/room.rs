//! The shape of the window, as it changes.

use yew::prelude::*;

use super::browser::window_size;
use super::hooks::use_window_event;
use crate::app::view::page::Room;

#[hook]
pub(super) fn use_room() -> Room {
    fn measure() -> Room {
        let size = window_size();
        Room::of(size.width, size.height)
    }
    let room = use_state_eq(measure);
    let set_room = room.setter();
    use_window_event("resize", Callback::from(move |_| set_room.set(measure())));
    *room
}
