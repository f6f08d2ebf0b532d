//! Every guarantee, what is still owed, and the evidence against a broken one.

use yew::prelude::*;

use super::withheld;
use crate::app::view::guarantees::{GuaranteesView, OpenBreach, VerdictRow};
use crate::app::{Action, Dialog, Show};
use crate::model::RuleSet;
use crate::web::browser::aria;
use crate::web::store::{Lab, use_lab, use_view};
use crate::web::widgets::{Button, Icon, prose, term};

#[component]
pub(super) fn Guarantees() -> Html {
    let (lab, view) = (use_lab(), use_view(GuaranteesView::of));
    let Some(view) = &*view else { return withheld("Guarantees") };
    let open = view.open.as_ref().map(|breach| breach.guarantee);
    html! {
        <section aria-label="Guarantees">
            if let Some(breach) = &view.open { { evidence(&lab, breach) } }
            <ul class="verdicts plain-list">
                { for view.verdicts.iter().map(|it| verdict(&lab, it, open == Some(it.guarantee))) }
            </ul>
            if !view.owed.is_empty() {
                <h3>{ term(&lab, "Owed", "Still owed") }</h3>
                <ul class="plain-list">{ for view.owed.iter().map(|debt| html! { <li>{ prose(debt.clone()) }</li> }) }</ul>
            } else if view.hole.is_none() {
                <p class="muted">{ prose("Nothing is owed.".into()) }</p>
            }
            if let Some(hole) = &view.hole {
                <p>{ prose(hole.clone()) }</p>
                if view.is_hole_a_gap { { strict_offer(&lab) } }
            }
        </section>
    }
}

/// A broken guarantee opens its evidence, and any other its definition.
fn verdict(lab: &Lab, VerdictRow { guarantee, evidence }: &VerdictRow, is_open: bool) -> Html {
    let title = guarantee.title();
    let (class, icon, hint, show) = match evidence {
        Some(_) if is_open => ("broken", Icon::Close, "Hide the evidence", Show::Mark(None)),
        Some(_) => ("broken", Icon::Close, "Show the evidence", Show::Mark(evidence.clone())),
        None => {
            let definition = Show::Dialog(Some(Dialog::Glossary(Some(title))));
            ("holds", Icon::Check, "What does it promise?", definition)
        }
    };
    html! {
        <li>
            <button
                type="button"
                {class}
                aria-label={format!("{title}: {class}")}
                aria-expanded={evidence.as_ref().map(|_| aria(is_open))}
                title={hint}
                onclick={lab.on(show)}
            >
                { icon.html() }{ title }
            </button>
        </li>
    }
}

fn evidence(lab: &Lab, breach: &OpenBreach) -> Html {
    let title = breach.guarantee.title();
    html! {
        <div class="breach callout bad stack" role="group" aria-label="Evidence" aria-live="polite">
            <h3>{ term(lab, title, title) }{ format!(" is broken at step {}", breach.at) }</h3>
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
