//! The Explore panel: every ending of the run's actions, or a run that breaks a guarantee.

mod answer;
mod endings;
mod form;

use yew::prelude::*;

use super::store::{use_lab, use_view};
use super::widgets::{Button, Icon, Panel};
use crate::app::Show;
use crate::app::view::explore::ExploreView;

#[component]
pub(super) fn Explore() -> Html {
    let (lab, view) = (use_lab(), use_view(ExploreView::of));
    let close = html! {
        <Button class="quiet compact" label="Close Explore" onclick={lab.on(Show::Drawer(None))}>
            { Icon::Close.html() }
        </Button>
    };
    Panel::new("Explore", "explore", close).around(match &*view {
        Some(view) => html! { <>{ form::html(&lab, view) }{ answer::html(&lab, view) }</> },
        None => html! {
            <p class="callout">{ "Answer the lesson’s questions first: a search would give them away." }</p>
        },
    })
}
