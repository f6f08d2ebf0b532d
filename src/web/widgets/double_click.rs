//! Makes a double click do one thing. Its second click would land on whatever the first has put
//! under the pointer.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};
use yew::prelude::*;

use crate::web::browser::window;

/// The controls that are meant to be pressed several times in a row. The transport begins with Back.
const REPEATING: &str = ".transport > :is(:first-child, .step, .leap), .next-step, [data-stays]";

#[hook]
pub fn use_single_clicks() {
    use_effect_with((), |()| {
        let mut pressed = None;
        let filter = move |event: &Event| {
            let target = event.target_dyn_into::<Element>();
            let control = target.and_then(|it| it.closest(REPEATING).ok().flatten());
            let count = event.dyn_ref::<MouseEvent>().map_or(0, |it| it.detail());
            if count < 2 {
                pressed = control;
            } else if control.is_none() || control != pressed {
                event.prevent_default();
                event.stop_propagation();
            }
        };
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listener = EventListener::new_with_options(&window(), "click", options, filter);
        || drop(listener)
    });
}
