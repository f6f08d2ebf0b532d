//! What a search has to say: its progress, and then its endings or its counterexample.

use yew::prelude::*;

use super::inquiry::Inquiry;
use super::{Explorer, endings};
use crate::app::view::explore::ExploreView;
use crate::explore::Aim;
use crate::web::widgets::Button;
use crate::worker::{Reply, Severity};

pub(super) fn html(explorer: &Explorer, view: &ExploreView, inquiry: Option<&Inquiry>) -> Html {
    let running = inquiry.filter(|inquiry| inquiry.is_running());
    let answered = inquiry.filter(|_| running.is_none());
    let answer = answered.and_then(|inquiry| inquiry.report.as_ref());
    // Progress stays out of the live region, which would read it out ten times a second.
    html! {
        <div class="stack explore-answer">
            <div role="status">{ answer.map(verdict).unwrap_or_default() }</div>
            if let Some(inquiry) = running { { progress(inquiry) } }
            if let Some((inquiry, answer)) = answered.zip(answer) { { findings(explorer, view, inquiry, answer) } }
        </div>
    }
}

fn verdict(answer: &Reply) -> Html {
    let (severity, text) = match answer {
        Reply::Answer { severity, text, .. } => (*severity, text),
        Reply::Failure { text } => (Severity::Bad, text),
        _ => return Html::default(),
    };
    html! { <p class={classes!("callout", severity.name())}>{ text }</p> }
}

/// Nobody knows the total in advance, so the bar is the explored share of the states found so far.
/// Endings are sought depth first, where that share is always nearly all.
fn progress(inquiry: &Inquiry) -> Html {
    let (text, explored, states) = match &inquiry.report {
        Some(Reply::Progress { text, explored, states }) => (text.as_str(), *explored, *states),
        _ => ("Starting…", 0, 1),
    };
    html! {
        <div>
            if inquiry.aim == Aim::Endings {
                <progress aria-label="Searching" />
            } else {
                <progress
                    aria-label="States explored"
                    ~value={explored.to_string()}
                    max={states.to_string()}
                />
            }
            <p class="muted small">{ text }</p>
        </div>
    }
}

fn findings(explorer: &Explorer, view: &ExploreView, inquiry: &Inquiry, answer: &Reply) -> Html {
    let Reply::Answer { scenario, .. } = answer else { return Html::default() };
    let counterexample = scenario.clone().unwrap_or_default();
    let open = explorer.on(move |explorer, desk, ()| {
        desk.inquiry().iter_mut().for_each(|inquiry| {
            inquiry.open(&explorer.lab, "Counterexample", counterexample.clone())
        });
    });
    html! {
        <>
            if inquiry.is_stale(&view.scenario) {
                <p class="muted small">{ "This answer is for the run as it was. It has changed since." }</p>
            }
            if let Some(scenario) = scenario {
                <Button onclick={open}>{ "Open this run" }</Button>
                <pre class="explore-scenario">{ scenario }</pre>
            }
            { endings::html(explorer, view, inquiry) }
        </>
    }
}
