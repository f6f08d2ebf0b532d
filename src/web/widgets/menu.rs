//! A button that drops a list of choices.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::popover::PopoverProps;
use super::{Popover, inert, use_close};
use crate::narration::Sentence;
use crate::web::browser::{aria, focus, focused, is_within};

/// Its children are [`MenuItem`]s. Choosing one closes it.
#[component]
pub fn Menu(props: &PopoverProps) -> Html {
    html! {
        <Popover
            label={props.label.clone()}
            name={props.name.clone()}
            hint={props.hint.clone()}
            class={props.class.clone()}
            button_class={props.button_class.clone()}
        >
            <List>{ props.children.clone() }</List>
        </Popover>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    children: Html,
}

#[component]
fn List(props: &ListProps) -> Html {
    let (close, list) = (use_close(), use_node_ref());
    let chosen = close.clone();
    let onclick = move |event: MouseEvent| {
        if is_within(&event, "button:not([aria-disabled], [data-stays])") {
            chosen.emit(());
        }
    };
    let node = list.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(item) = node.cast().and_then(|list| item_for_key(&list, &event.key())) {
            focus(Some(item));
            event.prevent_default();
        } else if event.key() == "Tab" {
            close.emit(());
        }
    };
    html! { <div ref={list} class="menu-list" role="menu" {onclick} {onkeydown}>{ props.children.clone() }</div> }
}

fn item_for_key(list: &Element, key: &str) -> Option<Element> {
    let found = list.query_selector_all("button").ok()?;
    let item = |index| found.get(index).map(JsCast::unchecked_into::<Element>);
    let (count, last) = (found.length(), found.length().checked_sub(1)?);
    let here = || (0..count).find(|&index| item(index) == focused());
    item(match key {
        "ArrowDown" => here().map_or(0, |index| (index + 1) % count),
        "ArrowUp" => here().map_or(last, |index| (index + last) % count),
        "Home" => 0,
        "End" => last,
        _ => return None,
    })
}

#[derive(PartialEq, Properties)]
pub struct MenuItemProps {
    pub onclick: Callback<()>,
    /// A second, smaller line.
    #[prop_or_default]
    pub detail: Option<AttrValue>,
    /// Why it cannot be chosen, which stands in the place of the detail.
    #[prop_or_default]
    pub refusal: Option<Sentence>,
    /// For one of several alternatives: whether it is the chosen one.
    #[prop_or_default]
    pub checked: Option<bool>,
    /// Choosing it leaves the menu open.
    #[prop_or_default]
    pub stays: bool,
    /// `button`, where the item stands in a form and not in a menu.
    #[prop_or("menuitem")]
    pub role: &'static str,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn MenuItem(props: &MenuItemProps) -> Html {
    let is_refused = props.refusal.is_some();
    let detail = props.refusal.as_ref().map(inert).or_else(|| props.detail.clone().map(Html::from));
    html! {
        <button
            type="button"
            class={classes!("menu-item", props.class.clone())}
            role={if props.checked.is_some() { "menuitemradio" } else { props.role }}
            aria-checked={props.checked.map(aria)}
            aria-disabled={is_refused.then_some("true")}
            data-stays={props.stays.then_some("")}
            onclick={(!is_refused).then(|| props.onclick.reform(drop))}
        >
            { props.children.clone() }
            if let Some(detail) = detail { <small>{ detail }</small> }
        </button>
    }
}
