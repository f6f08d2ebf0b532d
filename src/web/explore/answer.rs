//! What a search has to say: its progress, and then its endings or its counterexample.

use yew::prelude::*;

use super::Explorer;
use super::inquiry::{Inquiry, PAGE};
use crate::app::view::explore::ExploreView;
use crate::explore::Ending;
use crate::model::ProcessId;
use crate::play::{Row, Seen};
use crate::syntax::Status;
use crate::web::widgets::{Button, process_class};
use crate::worker::{Reply, Request, Tone};

/// Of a longer log only the end is shown, since endings share their opening.
const LONGEST_LOG: usize = 20;

pub(super) fn html(explorer: &Explorer, view: &ExploreView, inquiry: Option<&Inquiry>) -> Html {
    let running = inquiry.filter(|inquiry| inquiry.is_running());
    let answered = inquiry.filter(|_| running.is_none());
    let answer = answered.and_then(|inquiry| inquiry.report.as_ref());
    // Progress stays out of the live region, which would read it out ten times a second.
    html! {
        <div class="stack explore-answer">
            <div role="status">{ answer.map(verdict).unwrap_or_default() }</div>
            if let Some(inquiry) = running { { progress(inquiry.report.as_ref()) } }
            if let Some((inquiry, answer)) = answered.zip(answer) { { findings(explorer, view, inquiry, answer) } }
        </div>
    }
}

fn verdict(answer: &Reply) -> Html {
    let (tone, text) = match answer {
        Reply::Answer { tone, text, .. } => (*tone, text),
        Reply::Failure { text } => (Tone::Bad, text),
        _ => return Html::default(),
    };
    html! { <p class={classes!("callout", tone.name())}>{ text }</p> }
}

/// Nobody knows the total in advance, so the bar is the explored share of the states found so far.
fn progress(report: Option<&Reply>) -> Html {
    let (text, explored, states) = match report {
        Some(Reply::Progress { text, explored, states }) => (text.as_str(), *explored, *states),
        _ => ("Starting…", 0, 1),
    };
    html! {
        <div>
            <progress
                aria-label="States explored"
                ~value={explored.to_string()}
                max={states.to_string()}
            />
            <p class="muted small">{ text }</p>
        </div>
    }
}

fn findings(explorer: &Explorer, view: &ExploreView, inquiry: &Inquiry, answer: &Reply) -> Html {
    let Reply::Answer { scenario, endings, .. } = answer else { return Html::default() };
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
            if !endings.is_empty() {
                { ending_list(explorer, view, endings, inquiry.endings_shown) }
            }
        </>
    }
}

fn ending_list(explorer: &Explorer, view: &ExploreView, endings: &[Ending], shown: usize) -> Html {
    let ending = |(index, ending): (usize, &Ending)| {
        let onclick = explorer.on(move |_, desk, _: MouseEvent| {
            desk.inquiry().iter().for_each(|it| it.send(&Request::Witness(index)));
        });
        let is_current = ending.outcome == view.outcome;
        html! {
            <li>
                <button type="button" class="ending" aria-current={is_current.then_some("true")} {onclick}>
                    { for ending.outcome.rows.iter().enumerate().map(row) }
                    if ending.unplayed > 0 { <span class="muted">{ format!("unplayed: {}", ending.unplayed) }</span> }
                </button>
            </li>
        }
    };
    let show_more = explorer.on(|_, desk, ()| {
        desk.inquiry().iter_mut().for_each(|inquiry| inquiry.endings_shown += PAGE);
    });
    html! {
        <>
            <p class="muted small">{ "Choose one to open a run that ends that way, as a new branch." }</p>
            <ol class="plain-list stack" aria-label="Endings">
                { endings.iter().enumerate().take(shown).map(ending).collect::<Html>() }
            </ol>
            if endings.len() > shown { <Button onclick={show_more}>{ "Show more" }</Button> }
        </>
    }
}

fn row((index, row): (usize, &Row)) -> Html {
    let hidden = row.log.len().saturating_sub(LONGEST_LOG);
    let entry = |seen: &Seen| {
        let class = match seen {
            Seen::Transitional(_) => "transitional",
            Seen::Regular(_) => "regular",
            Seen::Message(_) => "message-name",
        };
        html! { <>{ " " }<bdi {class}>{ seen.text() }</bdi></> }
    };
    html! {
        <span class={process_class(ProcessId(index as u8))} translate="no">
            <bdi class="process-name">{ &row.process }</bdi>
            if row.status != Status::Operational { { " " }{ row.status.name() } }
            { if hidden > 0 { ": …" } else { ":" } }
            { for row.log[hidden..].iter().map(entry) }
            { " " }
        </span>
    }
}
