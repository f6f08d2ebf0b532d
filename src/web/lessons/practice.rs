//! The dialog that starts practice, or prints a sheet of it.

use gloo::file::Blob;
use yew::prelude::*;

use crate::app::{Notice, Source};
use crate::lesson::LEVELS;
use crate::syntax::Drill;
use crate::web::browser::{download, typed_in};
use crate::web::store::use_lab;
use crate::web::widgets::{Button, Dialog};
use crate::web::worker::use_worker;
use crate::worker::{Reply, Request};

const SHEET_QUESTIONS: u32 = 8;

#[component]
pub(in crate::web) fn Practice() -> Html {
    let lab = use_lab();
    let drill = use_state(|| Drill { seed: (js_sys::Math::random() * 1e5) as u32, level: 1 });
    let ask = use_worker(lab.callback(|lab, reply| match reply {
        Reply::File { text } => {
            download("evs-practice.html", Blob::new(text.as_str()));
            lab.dispatch(Notice::info(
                "The sheet is saved. Open it, and print: the key has a page of its own.",
            ));
        }
        Reply::Failure { text } => lab.dispatch(Notice::error(text.as_str())),
        _ => {}
    }));
    let level = |(level, summary): (u8, &'static str)| {
        let (drill, checked) = (drill.clone(), drill.level == level);
        html! {
            <label class="check">
                <input type="radio" name="level" {checked} onchange={move |_| drill.set(Drill { level, ..*drill })} />
                { format!("Level {level}: {summary}") }
            </label>
        }
    };
    let (seeded, first) = (drill.clone(), *drill);
    let onchange = move |event: Event| {
        // What is no seed gives way to the last one.
        let seed = typed_in(&event).parse().ok().filter(|&seed| seed < u32::MAX);
        seeded.set(Drill { seed: seed.unwrap_or(seeded.seed), ..*seeded });
    };
    html! {
        <Dialog title="Practice">
            <div class="stack">
                <p>{ "Questions without end: can it deliver, predict the logs, is this history legal, and reach this ending." }</p>
                <div class="stack" role="radiogroup" aria-label="Level">{ for (1..).zip(LEVELS).map(level) }</div>
                <label class="row">
                    { "Seed" }<input class="field compact" type="number" min="0" value={drill.seed.to_string()} {onchange} />
                    <span class="muted small">{ "The same seed gives everyone the same questions." }</span>
                </label>
                <div class="row">
                    <Button class="primary" onclick={lab.on(Source::Practice(first))}>{ "Start" }</Button>
                    <Button onclick={ask.reform(move |()| Request::Worksheet { first, count: SHEET_QUESTIONS })}>
                        { "Save a sheet to print" }
                    </Button>
                </div>
            </div>
        </Dialog>
    }
}
