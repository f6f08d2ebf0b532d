//! The dialog that lists saved work.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::browser::window;
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Dialog};
use crate::app::view::recent::{RecentRow, RecentView};
use crate::app::{Source, Work};

const HOW_LONG: &str = "Work is kept in this browser only, for as long as the browser keeps it: \
                        Safari may clear a site that you have not visited for seven days. Save a \
                        file of whatever you must not lose.";

#[component]
pub(super) fn Recent() -> Html {
    let (lab, view) = (use_lab(), use_view(RecentView::of));
    html! {
        <Dialog title="Recent work" class="recent">
            if view.rows.is_empty() {
                <p>{ "Nothing yet. A run that you change is kept here, with its branches." }</p>
            }
            if let Some(failure) = &view.failure { <p class="callout warning">{ failure.to_string() }</p> }
            <ul class="plain-list rows">{ for view.rows.iter().map(|it| row(&lab, it)) }</ul>
            <p class="muted small">{ HOW_LONG }</p>
        </Dialog>
    }
}

fn row(lab: &Lab, RecentRow { key, title, branches, position, time, is_open }: &RecentRow) -> Html {
    let time = js_sys::Date::new(&JsValue::from(*time as f64));
    let time = String::from(time.to_locale_string("default", &JsValue::UNDEFINED));
    let noun = if *branches == 1 { "branch" } else { "branches" };
    let open_now = if *is_open { " · open now" } else { "" };
    let detail = format!("{branches} {noun}, at step {position} · {time}{open_now}");
    let (doomed, question) = (key.clone(), format!("Delete “{title}” for good?"));
    let delete = lab.callback(move |lab, ()| {
        if window().confirm_with_message(&question) == Ok(true) {
            lab.dispatch(Work::Delete(doomed.clone()));
        }
    });
    html! {
        <li key={key.0.as_str()}>
            <button type="button" class="menu-item" onclick={lab.on(Source::Saved(key.clone()))}>
                <bdi>{ title }</bdi><small>{ detail }</small>
            </button>
            <Button class="compact" onclick={delete}>{ "Delete" }</Button>
        </li>
    }
}
