//! The verdict on each guarantee, in a textbook's terms and in ours.

use yew::prelude::*;

use crate::app::Show;
use crate::app::view::written::{VerdictRow, VerdictsView};
use crate::history::Truth;
use crate::web::browser::aria;
use crate::web::store::{Lab, use_lab, use_view};
use crate::web::widgets::{Icon, prose};

#[component]
pub(super) fn Verdicts() -> Html {
    let (lab, view) = (use_lab(), use_view(VerdictsView::of));
    let Some(view) = &*view else { return Html::default() };
    let list = |title: &'static str, rows: &[VerdictRow]| {
        html! {
            <div>
                <h2>{ title }</h2>
                <ul class="plain-list" aria-label={title}>{ for rows.iter().map(|it| row(&lab, it)) }</ul>
            </div>
        }
    };
    html! {
        <section class="written-verdicts" aria-label="Verdicts" tabindex="0">
            { list("In a textbook’s terms", &view.terms) }
            { list("The guarantees", &view.guarantees) }
            <div class="written-reasons" aria-live="polite">
                if let Some(breach) = &view.breach { <p class="callout bad">{ prose(breach.clone()) }</p> }
                { for view.doubts.iter().map(|why| html! { <p class="muted">{ "Unknown: " }{ *why }</p> }) }
            </div>
        </section>
    }
}

fn row(lab: &Lab, row: &VerdictRow) -> Html {
    let sign = match row.truth {
        Truth::Holds => Icon::Check.html(),
        Truth::Broken => Icon::Close.html(),
        Truth::Unknown => html! { <span class="icon" aria-hidden="true">{ "?" }</span> },
    };
    let words = html! { <>{ sign }<span>{ row.title }</span><span class="visually-hidden">{ ": " }{ row.truth.name() }</span></> };
    html! {
        <li class={row.truth.name()} title={row.definition}>
            if row.evidence.is_some() {
                <button
                    type="button"
                    aria-pressed={aria(row.is_marked)}
                    onclick={lab.on(Show::Mark(row.evidence.clone()))}
                >
                    { words }
                </button>
            } else {
                <div>{ words }</div>
            }
        </li>
    }
}
