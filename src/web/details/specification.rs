//! The last step as the Maude specification sees it.

use yew::prelude::*;

use super::withheld;
use crate::play::specification::{Attribute, Rule};
use crate::web::store::use_view;
use crate::web::widgets::{inert, prose};

#[component]
pub(super) fn Specification() -> Html {
    let view = use_view(|sight| (sight.moment.state.position, sight.specification()));
    let (position, Some(step)) = (*view).clone() else { return withheld("Specification") };
    html! {
        <section aria-label="Specification">
            if position == 0 {
                <p class="muted">{ "Take a step, to see which rules of the Maude specification it stands for." }</p>
            }
            if let Some(departure) = step.departure { <p class="callout">{ prose(departure) }</p> }
            if !step.rules.is_empty() {
                <h3>{ format!("The rules behind step {position}") }</h3>
                <ul class="plain-list">{ for step.rules.into_iter().map(rule) }</ul>
            }
            if !step.changes.is_empty() {
                <h3>{ "What it changed" }</h3>
                <ul class="plain-list">{ for step.changes.iter().map(attribute) }</ul>
            }
        </section>
    }
}

fn rule(Rule { name, file, text }: Rule) -> Html {
    html! {
        <li class="specified">
            <p><code translate="no">{ name }</code>{ " " }<small>{ file }</small></p>
            <p>{ prose(text) }</p>
        </li>
    }
}

fn attribute(Attribute { name, subject, meaning, before, after }: &Attribute) -> Html {
    html! {
        <li class="specified">
            <p><code translate="no">{ *name }</code>{ " of " }{ inert(subject) }</p>
            <small>{ *meaning }</small>
            <dl>
                <dt>{ "was" }</dt><dd>{ inert(before) }</dd>
                <dt>{ "now" }</dt><dd>{ inert(after) }</dd>
            </dl>
        </li>
    }
}
