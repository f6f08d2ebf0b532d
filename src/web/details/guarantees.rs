//! Every guarantee, what is still owed, and the evidence against a broken one.

use yew::prelude::*;

use crate::app::view::guarantees::{GuaranteesView, OpenBreach, VerdictRow};
use crate::app::{Action, Dialog, Show};
use crate::history::Truth;
use crate::model::RuleSet;
use crate::web::browser::aria;
use crate::web::store::{Lab, use_lab, use_view};
use crate::web::widgets::{Button, Icon, prose, term};

#[component]
pub(super) fn Guarantees() -> Html {
    let (lab, view) = (use_lab(), use_view(GuaranteesView::of));
    let view = match &*view {
        Ok(view) => view,
        Err(why) => {
            return html! { <section aria-label="Guarantees"><p class="muted">{ *why }</p></section> };
        }
    };
    let row = |it: &VerdictRow| html! { <Verdict row={it.clone()} /> };
    html! {
        <section aria-label="Guarantees" class={(!view.terms.is_empty()).then_some("with-terms")}>
            if let Some(breach) = &view.open { { evidence(&lab, breach) } }
            if !view.terms.is_empty() {
                <h3>{ "In a textbook’s terms" }</h3>
                <ul class="verdicts plain-list" aria-label="Terms">{ for view.terms.iter().map(row) }</ul>
                <h3>{ "The guarantees of EVS" }</h3>
            }
            <ul class="verdicts plain-list">{ for view.verdicts.iter().map(row) }</ul>
            { for view.doubts.iter().map(|why| html! { <p class="muted">{ "Unknown: " }{ *why }</p> }) }
            if !view.owed.is_empty() {
                <h3>{ term(&lab, "Owed", "Still owed") }</h3>
                <ul class="plain-list">{ for view.owed.iter().map(|debt| html! { <li>{ prose(debt.clone()) }</li> }) }</ul>
            } else if view.hole.is_none() && view.terms.is_empty() {
                <p class="muted">{ prose("Nothing is owed.".into()) }</p>
            }
            if let Some(hole) = &view.hole {
                <p>{ prose(hole.clone()) }</p>
                if view.is_hole_a_gap { { strict_offer(&lab) } }
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct VerdictProps {
    row: VerdictRow,
}

/// A broken one marks its evidence. A term unfolds its definition, and the glossary has the others.
#[component]
fn Verdict(VerdictProps { row }: &VerdictProps) -> Html {
    let (lab, is_unfolded) = (use_lab(), use_state_eq(|| false));
    let marked = use_view(|sight| sight.evidence.cloned());
    let is_marked = row.evidence.is_some() && *marked == row.evidence;
    let (hint, show) = match (&row.evidence, &row.definition) {
        (Some(_), None) if is_marked => ("Hide the evidence", Some(Show::Mark(None))),
        (Some(_), _) => ("Show the evidence", Some(Show::Mark(row.evidence.clone()))),
        (None, Some(_)) => ("What does it mean?", None),
        (None, None) => {
            ("What does it promise?", Some(Show::Dialog(Some(Dialog::Glossary(Some(row.title))))))
        }
    };
    let sign = match row.truth {
        Truth::Holds => Icon::Check.html(),
        Truth::Broken => Icon::Close.html(),
        Truth::Unknown => html! { <span class="icon" aria-hidden="true">{ "?" }</span> },
    };
    let (unfold, is_unfolded) = (is_unfolded.setter(), *is_unfolded);
    let onclick = lab.callback(move |lab, _| {
        unfold.set(!is_unfolded);
        show.iter().for_each(|show| lab.dispatch(show.clone()));
    });
    let is_expanded =
        row.definition.as_ref().map(|_| is_unfolded).or(row.evidence.as_ref().map(|_| is_marked));
    html! {
        <li>
            <button
                type="button"
                class={row.truth.name()}
                aria-label={format!("{}: {}", row.title, row.truth.name())}
                aria-expanded={is_expanded.map(aria)}
                title={hint}
                {onclick}
            >
                { sign }{ row.title }
            </button>
            if let Some(definition) = row.definition.clone().filter(|_| is_unfolded) { <p class="muted">{ prose(definition) }</p> }
        </li>
    }
}

fn evidence(lab: &Lab, breach: &OpenBreach) -> Html {
    let title = breach.title;
    html! {
        <div class="breach callout bad stack" role="group" aria-label="Evidence" aria-live="polite">
            if let Some(at) = breach.at {
                <h3>{ term(lab, title, title) }{ format!(" is broken at step {at}") }</h3>
            } else {
                <h3>{ title }{ " is broken" }</h3>
            }
            <p>{ prose(breach.sentence.clone()) }</p>
            if let Some((gap, cause)) = &breach.cause {
                <p><b>{ term(lab, "Known gap", "Known gap") }{ format!(": {gap}. ") }</b>{ prose(cause.clone()) }</p>
            }
            if breach.offers_strict { { strict_offer(lab) } }
        </div>
    }
}

fn strict_offer(lab: &Lab) -> Html {
    let onclick = lab.on(Action::SwitchRules(RuleSet::Strict));
    html! { <div><Button class="compact" {onclick}>{ "Try this run under strict" }</Button></div> }
}
