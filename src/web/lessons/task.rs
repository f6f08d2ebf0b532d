//! An exercise: its goals, the moves that it allows, its hints and its verdict.

use yew::prelude::*;

use super::{feedback, note};
use crate::app::view::lesson::{Allowed, TaskView};
use crate::narration::Sentence;
use crate::web::store::Lab;
use crate::web::widgets::{Button, inert};

pub(super) fn html(lab: &Lab, view: &TaskView) -> Html {
    let goal = |(goal, is_met): &(Sentence, bool)| {
        html! {
            <li class={is_met.then_some("met")}>
                <span class="tick" role="img" aria-label={if *is_met { "Met:" } else { "Not met:" }} />
                <span>{ inert(goal) }</span>
            </li>
        }
    };
    html! {
        <div class="task">
            <div>
                { note(&view.brief) }
                if let Some(allowed) = &view.allowed {
                    <div class="row">
                        <span class="muted">{ if allowed.is_empty() { "Allowed: any step" } else { "Allowed: any step, and" } }</span>
                        { for allowed.iter().map(|it| permission(lab, it)) }
                    </div>
                }
            </div>
            <ul class="goals plain-list" aria-label="Goals">{ for view.goals.iter().map(goal) }</ul>
            { feedback(lab, &view.feedback) }
        </div>
    }
}

/// One that is a whole line is a button that plays it.
fn permission(lab: &Lab, Allowed { prefix, max, play }: &Allowed) -> Html {
    let times = match max {
        None => String::new(),
        Some(1) => " once".to_owned(),
        Some(max) => format!(" {max} times"),
    };
    let words = html! { <><code translate="no">{ prefix }</code>{ times }</> };
    match play {
        None => html! { <span class="permitted">{ words }</span> },
        Some((play, refusal)) => html! {
            <Button class="compact" refusal={refusal.clone()} onclick={lab.on(play.clone())}><span>{ words }</span></Button>
        },
    }
}
