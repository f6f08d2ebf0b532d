//! The Details drawer, which shows one of four things.

mod guarantees;
mod orders;
mod process;
mod specification;

use yew::prelude::*;

use self::guarantees::Guarantees;
use self::orders::Orders;
use self::process::Process;
use self::specification::Specification;
use super::browser::aria;
use super::store::{use_lab, use_view};
use super::widgets::{Button, Icon};
use crate::app::{Detail, Drawer, Show};

const TABS: [(Detail, &str); 4] = [
    (Detail::Process, "Process"),
    (Detail::Orders, "Orders"),
    (Detail::Guarantees, "Guarantees"),
    (Detail::Specification, "Specification"),
];

#[derive(PartialEq, Properties)]
pub(super) struct DetailsProps {
    pub detail: Detail,
}

#[component]
pub(super) fn Details(&DetailsProps { detail }: &DetailsProps) -> Html {
    let (lab, is_run) = (use_lab(), *use_view(|sight| sight.written().is_none()));
    let tab = |(each, name): (Detail, &'static str)| {
        let onclick = lab.on(Show::Drawer(Some(Drawer::Details(each))));
        html! { <button type="button" aria-pressed={aria(each == detail)} {onclick}>{ name }</button> }
    };
    html! {
        <section class="panel details" aria-label="Details">
            <h2 class="visually-hidden">{ "Details" }</h2>
            <div class="panel-head">
                if is_run { <div class="segments">{ for TABS.map(tab) }</div> } else { <h2>{ "Verdicts" }</h2> }
                <Button class="quiet square" label="Close the details" onclick={lab.on(Show::Drawer(None))}>
                    { Icon::Close.html() }
                </Button>
            </div>
            <div class="panel-body" tabindex="0">
                { match detail {
                    Detail::Process => html! { <Process /> },
                    Detail::Orders => html! { <Orders /> },
                    Detail::Guarantees => html! { <Guarantees /> },
                    Detail::Specification => html! { <Specification /> },
                } }
            </div>
        </section>
    }
}

/// In the place of what would give the answer to an open question away.
fn withheld(name: &'static str) -> Html {
    html! { <section aria-label={name}><p class="muted">{ "Answer the question to see this." }</p></section> }
}
