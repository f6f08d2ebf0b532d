//! Keeps the keyboard's place when the control that had the focus goes away.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Element, MutationObserver, MutationObserverInit};
use yew::prelude::*;

use super::browser::{document, find, focus, focused};
use super::hooks::use_window_event;

/// A control, and the panel or dialog that it is in.
type Place = Rc<RefCell<Option<(Element, Element)>>>;

/// Hands a lost focus to the first control of the panel that had it.
#[hook]
pub(super) fn use_focus_rescue() {
    let last: Place = use_mut_ref(|| None);
    let noted = last.clone();
    let note = move |_| {
        // A dialog hears Esc only while the focus is in it, however it came there.
        let counts = |it: &Element| it.matches(":focus-visible, dialog *").unwrap_or_default();
        let place = |it: Element| Some((it.closest("section, dialog").ok()??, it));
        noted.replace(focused().filter(counts).and_then(place));
    };
    use_window_event("focusin", note.into());
    use_effect_with((), move |()| {
        let callback = Closure::<dyn Fn()>::new(move || rescue(&last));
        let observer = MutationObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        let options = MutationObserverInit::new();
        options.set_child_list(true);
        options.set_subtree(true);
        observer.observe_with_options(&document(), &options).unwrap_throw();
        move || {
            observer.disconnect();
            drop(callback);
        }
    });
}

fn rescue(last: &Place) {
    let lost = last.borrow_mut().take_if(|(_, control)| !control.is_connected());
    if let Some((panel, _)) = lost.filter(|_| focused() == document().body().map(Into::into)) {
        focus(find(&panel, "button, [tabindex='0']"));
    }
}
