//! Hands the app each key that no control wants for itself.

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::browser::{TYPING, is_within};
use super::store::Lab;

pub(super) fn press(lab: &Lab, event: Event) {
    // A browser's autofill sends key events that have no key.
    let Some(keyboard) = event.dyn_ref::<KeyboardEvent>() else { return };
    let key = keyboard.key();
    if event.default_prevented()
        || keyboard.ctrl_key()
        || keyboard.meta_key()
        || keyboard.alt_key()
        || is_within(&event, TYPING)
        || is_within(&event, "select, dialog, .menu-list")
        || key == " " && is_within(&event, "button, summary, [type=checkbox], [role=button]")
    {
        return;
    }
    if let Some(action) = lab.look(|sight| sight.key_action(&key)) {
        event.prevent_default();
        lab.dispatch(action);
    }
}
