//! The endings of a search, each with a small figure of a run that reaches it.

use yew::prelude::*;

use super::Explorer;
use super::inquiry::{Inquiry, Witness};
use crate::app::view::explore::ExploreView;
use crate::explore::{Ending, Flaw};
use crate::history::{Row, Seen};
use crate::model::ProcessId;
use crate::syntax::Status;
use crate::web::store::Lab;
use crate::web::widgets::{Button, process_class};

/// Of a longer log only the end is shown, since endings share their opening.
const LONGEST_LOG: usize = 20;

pub(super) fn html(explorer: &Explorer, view: &ExploreView, inquiry: &Inquiry) -> Html {
    let endings = inquiry.endings();
    if endings.is_empty() {
        return Html::default();
    }
    let item = |(index, (ending, witness)): (usize, (&Ending, &Witness))| {
        let open = on(explorer, move |inquiry, lab| inquiry.open_ending(lab, index));
        let pick = on(explorer, move |inquiry, lab| inquiry.pick(lab, index));
        let is_current = ending.outcome == view.outcome;
        let compare = match inquiry.picked {
            Some(other) if other != index => format!("Compare with {}", other + 1),
            _ => "Compare".to_owned(),
        };
        html! {
            <li class="ending" aria-current={is_current.then_some("true")}>
                <div class="ending-head">
                    <strong>{ format!("Ending {}", index + 1) }</strong>
                    if is_current { <span class="ending-current">{ "this run" }</span> }
                    if endings.len() > 1 {
                        <Button class="quiet compact" pressed={inquiry.picked == Some(index)} onclick={pick}>
                            { compare }
                        </Button>
                    }
                </div>
                <button type="button" class="ending-run" onclick={open.reform(drop)}>
                    { witness.figure.clone() }
                    { for ending.outcome.rows.iter().enumerate().map(row) }
                    if ending.unplayed > 0 { <span class="muted">{ format!("unplayed: {}", ending.unplayed) }</span> }
                </button>
                { for witness.flaws.iter().map(flaw) }
            </li>
        }
    };
    let show_more = on(explorer, |inquiry, _| inquiry.ask_for_witnesses());
    html! {
        <>
            <p class="muted small">{ "Choose one to open its run as a new branch, or compare two." }</p>
            <ol class="plain-list stack" aria-label="Endings">
                { for endings.iter().zip(&inquiry.witnesses).enumerate().map(item) }
            </ol>
            if endings.len() > inquiry.witnesses_asked { <Button onclick={show_more}>{ "Show more" }</Button> }
        </>
    }
}

fn on(explorer: &Explorer, change: impl Fn(&mut Inquiry, &Lab) + 'static) -> Callback<()> {
    explorer.on(move |explorer, desk, ()| {
        desk.inquiry().iter_mut().for_each(|inquiry| change(inquiry, &explorer.lab));
    })
}

fn flaw(&Flaw { guarantee, gap }: &Flaw) -> Html {
    let why = gap.map_or(String::new(), |gap| format!(" {}.", gap.title()));
    html! { <p class="ending-flaw"><strong>{ format!("Breaks {guarantee}.") }</strong>{ why }</p> }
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
