//! A button from which something hangs until the user turns elsewhere.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, Node};
use yew::prelude::*;

use super::Icon;
use crate::web::browser::{aria, document, find, focus, window_size};

/// In pixels, between what hangs and the edge of the window.
const MARGIN: f64 = 8.0;

#[derive(PartialEq, Properties)]
pub struct PopoverProps {
    /// The button's content.
    pub label: Html,
    /// The accessible name, where the label is only an icon. Such a button has no chevron.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// `upward`, `leading` to hang from the button's left edge, or a class of its own
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub button_class: Classes,
    /// Mounted only while it is open.
    pub children: Html,
}

#[derive(Clone, PartialEq)]
struct Close(Callback<()>);

/// Closes the popover that the component is in, and gives the focus back to its button.
#[hook]
pub fn use_close() -> Callback<()> {
    use_context::<Close>().map(|close| close.0).unwrap_or_default()
}

/// The one child has the class `menu-list`, and a role.
#[component]
pub fn Popover(props: &PopoverProps) -> Html {
    let (open, root) = (use_state_eq(|| false), use_node_ref());
    let (is_open, set_open) = (*open, open.setter());
    use_effect_with((is_open, root.clone(), set_open.clone()), |(_, root, set_open)| {
        let list = root.cast::<Element>().and_then(|root| find(&root, ".menu-list"));
        let listener = list.map(|list| {
            keep_on_screen(&list);
            let first = || find(&list, "[type=checkbox], button");
            focus(find(&list, "[aria-checked=true]").or_else(first));
            let (root, set_open) = (root.clone(), set_open.clone());
            EventListener::new(&document(), "pointerdown", move |event| {
                set_open.set(contains(&root, event.target()));
            })
        });
        || drop(listener)
    });
    let close = use_callback((root.clone(), set_open.clone()), |(), (root, set_open)| {
        focus(root.cast::<Element>().and_then(|root| root.first_element_child()));
        set_open.set(false);
    });
    let escape = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if is_open && event.key() == "Escape" {
            event.prevent_default();
            escape.emit(());
        }
    };
    let onfocusout = {
        let (root, set_open) = (root.clone(), set_open.clone());
        move |event: FocusEvent| {
            if event.related_target().is_some() && !contains(&root, event.related_target()) {
                set_open.set(false);
            }
        }
    };
    html! {
        <div ref={root} class={classes!("menu", props.class.clone())} {onkeydown} {onfocusout}>
            <button
                type="button"
                class={classes!("button", props.button_class.clone())}
                title={props.hint.clone()}
                aria-label={props.name.clone()}
                aria-haspopup="true"
                aria-expanded={aria(is_open)}
                onclick={move |_| set_open.set(!is_open)}
            >
                { props.label.clone() }
                { props.name.is_none().then(|| Icon::Chevron.html()) }
            </button>
            if is_open {
                <ContextProvider<Close> context={Close(close)}>{ props.children.clone() }</ContextProvider<Close>>
            }
        </div>
    }
}

fn contains(root: &NodeRef, target: Option<EventTarget>) -> bool {
    let target = target.and_then(|target| target.dyn_into::<Node>().ok());
    root.get().is_some_and(|root| root.contains(target.as_ref()))
}

/// Shifts the list sideways into the window, and lets it scroll rather than leave it.
fn keep_on_screen(list: &Element) {
    let (bounds, size) = (list.get_bounding_client_rect(), window_size());
    let shift =
        (f64::from(size.width) - MARGIN - bounds.right()).min(0.0).max(MARGIN - bounds.left());
    let is_upward = list.matches(".upward > *").unwrap_or_default();
    let room = if is_upward { bounds.bottom() } else { f64::from(size.height) - bounds.top() };
    let style = format!("translate:{shift}px;max-height:{}px", room - MARGIN);
    let _ = list.set_attribute("style", &style);
}
