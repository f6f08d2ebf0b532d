//! The guarantees chip, and the line under the sentence when one breaks.

use yew::prelude::*;

use super::store::{use_lab, use_view};
use super::widgets::{Button, Icon, prose};
use crate::app::view::guarantees::{AlertsView, ChipView};
use crate::narration::Sentence;

#[component]
pub(super) fn VerdictChip() -> Html {
    let (lab, view) = (use_lab(), use_view(ChipView::of));
    let Some(view) = &*view else { return Html::default() };
    let (icon, count, words) = match view.broken[..] {
        [] if view.guarantees == 1 => (Icon::Check, 1, "guarantee holds"),
        [] => (Icon::Check, view.guarantees, "guarantees hold"),
        [_] => (Icon::Close, 1, "guarantee is broken"),
        _ => (Icon::Close, view.broken.len(), "guarantees are broken"),
    };
    let actions = view.on_press.clone();
    let onclick =
        lab.callback(move |lab, ()| actions.iter().for_each(|it| lab.dispatch(it.clone())));
    let class = classes!("verdict-chip", (!view.broken.is_empty()).then_some("broken"));
    html! {
        <Button {class} hint="Show the guarantees" pressed={view.is_open} {onclick}>
            { icon.html() }<span>{ count }<span class="roomy">{ " " }{ words }</span></span>
        </Button>
    }
}

#[component]
pub(super) fn Alerts() -> Html {
    let view = use_view(AlertsView::of);
    let alert = |severity: &'static str, sentence: &Sentence| {
        html! { <p class={classes!("callout", severity)}>{ prose(sentence.clone()) }</p> }
    };
    html! {
        <div class="alerts" role="status">
            { for view.breaches.iter().map(|breach| alert("bad", breach)) }
            { for view.hole.iter().map(|hole| alert("warning", hole)) }
        </div>
    }
}
