//! The page of a written history, which has a figure and verdicts in the place of steps.

mod bar;
mod dialog;
mod figure;
mod logs;
mod verdicts;

use yew::prelude::*;

pub(super) use self::bar::WrittenBar;
pub(super) use self::dialog::JudgeHistory;
use self::figure::WrittenFigure;
pub(super) use self::logs::{import_files, import_text};
use self::verdicts::Verdicts;
use super::store::use_view;
use super::widgets::prose;
use crate::app::view::written::{SummaryView, has_verdicts};

#[component]
pub(super) fn WrittenSummary() -> Html {
    let view = use_view(SummaryView::of);
    let class = classes!("sentence", (!view.notes.is_empty()).then_some("aside"));
    html! {
        <section class="narration" aria-label="Narration">
            <div class="told" aria-live="polite" tabindex={(view.notes.len() > 3).then_some("0")}>
                if !view.notes.is_empty() {
                    <ul class="written-notes plain-list">
                        { for view.notes.iter().map(|note| html! { <li dir="auto">{ prose(note.clone()) }</li> }) }
                    </ul>
                }
                <p {class} aria-atomic="true">{ prose(view.verdict.clone()) }</p>
            </div>
        </section>
    }
}

#[component]
pub(super) fn WrittenStage() -> Html {
    let has_verdicts = *use_view(has_verdicts);
    html! {
        <div class={classes!("stage", has_verdicts.then_some("judged"))}>
            <WrittenFigure />
            if has_verdicts { <Verdicts /> }
        </div>
    }
}
