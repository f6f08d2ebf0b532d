//! The Explore panel: every ending of the run's actions, or a run that breaks a guarantee.

mod answer;
mod endings;
mod form;

use yew::prelude::*;

use super::browser::{find, reveal};
use super::store::{use_lab, use_view};
use super::widgets::{Button, Icon, Panel};
use crate::app::Show;
use crate::app::view::explore::ExploreView;

#[component]
pub(super) fn Explore() -> Html {
    let (lab, view) = (use_lab(), use_view(ExploreView::of));
    let answer = use_node_ref();
    let stage = (*view).as_ref().and_then(|it| it.search.as_ref().map(|_| it.is_running()));
    use_effect_with((stage, answer.clone()), |(stage, answer)| {
        // In a small window it would lie below the form, out of sight.
        if stage.is_some() {
            reveal(answer.cast().and_then(|it| find(&it, "[role=status]:not(:empty), progress")));
        }
    });
    let close = html! {
        <Button class="quiet compact" label="Close Explore" onclick={lab.on(Show::Drawer(None))}>
            { Icon::Close.html() }
        </Button>
    };
    Panel::new("Explore", "explore", close).around(match &*view {
        Some(view) => html! { <>{ form::html(&lab, view) }<div ref={answer}>{ answer::html(&lab, view) }</div></> },
        None => html! {
            <p class="callout">{ "Answer the lesson’s questions first: a search would give them away." }</p>
        },
    })
}
