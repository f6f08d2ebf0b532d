//! After a panic, shows a message and the script in place of a frozen page.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::browser::document;

thread_local! {
    /// A copy, because a panic may leave the app itself half changed.
    static SCRIPT: RefCell<String> = const { RefCell::new(String::new()) };
}

pub(super) fn remember(script: &str) {
    SCRIPT.with_borrow_mut(|kept| script.clone_into(kept));
}

pub(super) fn catch_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| _ = show(&panic.to_string())));
}

/// Fills in markup that index.html already holds, so that little can fail a second time.
fn show(cause: &str) -> Option<()> {
    let element = |id| document().get_element_by_id(id);
    let text_area = |id| element(id).map(JsCast::unchecked_into::<HtmlTextAreaElement>);
    let typed = text_area(super::browser::EDITOR).map(|editor| editor.value());
    text_area("crash-script")?.set_value(&typed.unwrap_or_else(|| SCRIPT.take()));
    element("crash-cause")?.set_text_content(Some(cause));
    element("app")?.remove();
    element("crash")?.remove_attribute("hidden").ok()
}
