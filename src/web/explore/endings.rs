//! The endings of a search, each with a small figure of a run that reaches it.

use yew::prelude::*;

use crate::app::ExploreAction;
use crate::app::view::explore::{EndingView, SearchView};
use crate::diagram::timeline::thumbnail;
use crate::diagram::trace::Trace;
use crate::explore::Flaw;
use crate::history::{Row, Seen};
use crate::model::ProcessId;
use crate::play::Run;
use crate::syntax::Status;
use crate::web::drawing::illustration;
use crate::web::store::{Lab, use_lab};
use crate::web::widgets::{Button, process_class};

/// Of a longer log only the end is shown, since endings share their opening.
const LONGEST_LOG: usize = 20;

pub(super) fn html(lab: &Lab, search: &SearchView) -> Html {
    let (picked, is_alone) = (search.picked, search.endings.len() == 1);
    let item = |(index, view): (usize, &EndingView)| html! { <EndingItem {index} view={view.clone()} {picked} {is_alone} /> };
    html! {
        <>
            <p class="muted small">{ "Choose one to open its run as a new branch, or compare two." }</p>
            <ol class="plain-list stack" aria-label="Endings">{ for search.endings.iter().enumerate().map(item) }</ol>
            if search.has_more { <Button onclick={lab.on(ExploreAction::ShowMore)}>{ "Show more" }</Button> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct EndingProps {
    index: usize,
    view: EndingView,
    picked: Option<usize>,
    is_alone: bool,
}

#[component]
fn EndingItem(&EndingProps { index, ref view, picked, is_alone }: &EndingProps) -> Html {
    let (lab, EndingView { ending, witness, is_current }) = (use_lab(), view);
    let drawn = use_memo(witness.clone(), |witness| {
        let drawn =
            |run: Run| (illustration("thumbnail", &thumbnail(Trace::of(&run))), Flaw::all_of(&run));
        Run::parse(witness).map(drawn).unwrap_or_default()
    });
    let (figure, flaws) = &*drawn;
    let compare = match picked {
        Some(other) if other != index => format!("Compare with {}", other + 1),
        _ => "Compare".to_owned(),
    };
    html! {
        <li class="ending" aria-current={is_current.then_some("true")}>
            <div class="ending-head">
                <strong>{ format!("Ending {}", index + 1) }</strong>
                if *is_current { <span class="ending-current">{ "this run" }</span> }
                if !is_alone {
                    <Button class="quiet compact" pressed={picked == Some(index)} onclick={lab.on(ExploreAction::PickEnding(index))}>
                        { compare }
                    </Button>
                }
            </div>
            <button type="button" class="ending-run" onclick={lab.on(ExploreAction::OpenEnding(index))}>
                { figure.clone() }
                { for ending.outcome.rows.iter().enumerate().map(row) }
                if ending.unplayed > 0 { <span class="muted">{ format!("unplayed: {}", ending.unplayed) }</span> }
            </button>
            { for flaws.iter().map(flaw) }
        </li>
    }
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
