//! The dialog that starts practice, or prints a sheet of it.

use yew::prelude::*;

use crate::app::{ExportAction, Source};
use crate::lesson::LEVELS;
use crate::narration::Sentence;
use crate::syntax::Drill;
use crate::web::browser::typed_in;
use crate::web::store::use_lab;
use crate::web::widgets::{Button, Dialog};

#[component]
pub(in crate::web) fn Practice() -> Html {
    let lab = use_lab();
    let typed = use_state(|| ((js_sys::Math::random() * 25e3) as u32 * 4).to_string());
    let chosen = use_state(|| 1);
    let level = |(level, summary): (u8, &'static str)| {
        let (set_level, checked) = (chosen.setter(), *chosen == level);
        html! {
            <label class="check">
                <input type="radio" name="level" {checked} onchange={move |_| set_level.set(level)} />
                { format!("Level {level}: {summary}") }
            </label>
        }
    };
    let (seed, set_typed) = (Drill::seed(&typed), typed.setter());
    let refusal = seed.err().map(|error| Sentence::from(error.to_string().as_str()));
    let first = Drill { seed: seed.unwrap_or_default(), level: *chosen }.first_asked();
    let oninput = move |event: InputEvent| set_typed.set(typed_in(&event));
    html! {
        <Dialog title="Practice">
            <div class="stack">
                <p>{ "Questions without end: can it deliver, predict the logs, is this history legal, and reach this ending." }</p>
                <div class="stack" role="radiogroup" aria-label="Level">{ for (1..).zip(LEVELS).map(level) }</div>
                <label class="row">
                    { "Seed" }<input class="field compact" type="number" min="0" value={(*typed).clone()} {oninput} />
                    if let Some(why) = &refusal {
                        <span class="small" role="alert">{ why.to_string() }</span>
                    } else if seed != Ok(first.seed) {
                        <span class="small" role="status">{ format!("That question has a partition, so level 1 starts at {}.", first.seed) }</span>
                    } else {
                        <span class="muted small">{ "The same seed gives everyone the same questions." }</span>
                    }
                </label>
                <div class="row">
                    <Button class="primary" refusal={refusal.clone()} onclick={lab.on(Source::Practice(first))}>{ "Start" }</Button>
                    <Button {refusal} onclick={lab.on(ExportAction::SaveSheet(first))}>
                        { "Save a sheet to print" }
                    </Button>
                </div>
            </div>
        </Dialog>
    }
}
