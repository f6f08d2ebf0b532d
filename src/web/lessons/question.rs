//! A prediction: its choices, and the feedback on them.

use yew::prelude::*;

use super::{feedback, note};
use crate::app::Study;
use crate::app::view::lesson::{ChoiceView, QuestionView};
use crate::lesson::Response;
use crate::web::browser::aria;
use crate::web::store::Lab;
use crate::web::widgets::inert;

pub(super) fn html(lab: &Lab, view: &QuestionView) -> Html {
    let choice = |(index, choice): (usize, &ChoiceView)| {
        let (class, mark) = match choice.is_right {
            Some(true) => (Some("right"), "✓ right"),
            Some(false) => (Some("wrong"), "✗ wrong"),
            None => (None, ""),
        };
        html! {
            <button
                type="button"
                class={classes!("choice", class)}
                aria-pressed={aria(choice.is_chosen)}
                onclick={lab.on(Study::Respond(Response::Chose(index)))}
            >
                <span dir="auto">{ inert(&choice.text) }</span>
                <small>{ mark }</small>
            </button>
        }
    };
    html! {
        <>
            { note(&view.text) }
            <div class="choices" role="group" aria-label="Choices">
                { for view.choices.iter().enumerate().map(choice) }
            </div>
            { feedback(lab, &view.feedback) }
        </>
    }
}
