//! What a search has to say: its progress, and then its endings or its counterexample.

use yew::prelude::*;

use super::endings;
use crate::app::view::explore::{ExploreView, SearchView};
use crate::app::{ExploreAction, SearchMode, SearchStatus};
use crate::web::store::Lab;
use crate::web::widgets::Button;
use crate::worker::WorkDone;

pub(super) fn html(lab: &Lab, view: &ExploreView) -> Html {
    let (verdict, rest) = match view.search.as_ref().map(|search| (search, &search.status)) {
        None => Default::default(),
        Some((_, SearchStatus::Running(done))) => (Html::default(), progress(view.form.mode, done)),
        Some((search, SearchStatus::Over(severity, text))) => (
            html! { <p class={classes!("callout", severity.name())}>{ text }</p> },
            findings(lab, search),
        ),
    };
    // Progress stays out of the live region, which would read it out ten times a second.
    html! { <div class="stack explore-answer"><div role="status">{ verdict }</div>{ rest }</div> }
}

/// Nobody knows the total in advance, so the bar is the explored share of the states found so far.
/// Endings are sought depth first, where that share is always nearly all.
fn progress(mode: SearchMode, WorkDone { text, done, total }: &WorkDone) -> Html {
    html! {
        <div>
            if mode == SearchMode::WhatIf {
                <progress aria-label="Searching" />
            } else {
                <progress aria-label="States explored" ~value={done.to_string()} max={total.to_string()} />
            }
            <p class="muted small">{ text }</p>
        </div>
    }
}

fn findings(lab: &Lab, search: &SearchView) -> Html {
    html! {
        <>
            if search.is_stale {
                <p class="muted small">{ "This answer is for the run as it was. It has changed since." }</p>
            }
            if let Some(scenario) = &search.counterexample {
                <Button onclick={lab.on(ExploreAction::OpenCounterexample)}>{ "Open this run" }</Button>
                <pre class="explore-scenario">{ scenario.clone() }</pre>
            }
            if !search.endings.is_empty() { { endings::html(lab, search) } }
        </>
    }
}
