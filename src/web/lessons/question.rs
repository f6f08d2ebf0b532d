//! A prediction: its choices, and the feedback on them.

use yew::prelude::*;

use super::course::Move;
use super::pointing::prose;
use super::visit::Visit;
use super::{callout, paragraph};
use crate::lesson::{Choice, Content, Question, Response, mentions};
use crate::web::browser::aria;
use crate::web::state::{Action, State};
use crate::web::store::Lab;
use crate::web::widgets::inert;

impl State {
    /// The digit of a choice picks it, while its question is shown.
    pub(in crate::web) fn answer_key(&self, key: &str) -> Option<Action> {
        let card = self.course.visit.as_ref()?.fresh_card(&self.session)?;
        let Content::Question(question) = &card.content else { return None };
        let index = key.parse::<usize>().ok()?.checked_sub(1)?;
        question.choices.get(index).map(|_| Action::Lesson(Move::Respond(Response::Chose(index))))
    }
}

pub(super) fn html(lab: &Lab, visit: &Visit, question: &Question) -> Html {
    let state = lab.state();
    let response = visit.player.response();
    let choice = |(index, choice): (usize, &Choice)| {
        let is_chosen = response == Some(Response::Chose(index));
        let (class, mark) = match response {
            Some(_) if choice.right => (Some("right"), "✓ right"),
            Some(_) if is_chosen => (Some("wrong"), "✗ wrong"),
            _ => (None, ""),
        };
        html! {
            <button
                type="button"
                class={classes!("choice", class)}
                aria-pressed={aria(is_chosen)}
                onclick={lab.on(Action::Lesson(Move::Respond(Response::Chose(index))))}
            >
                <span dir="auto">{ inert(&mentions(&choice.text, state.session.run().naming())) }</span>
                <small>{ mark }</small>
            </button>
        }
    };
    let because = |choice: &Choice| prose(&state, choice.feedback.as_deref().unwrap_or_default());
    let chosen = match response {
        Some(Response::Chose(index)) => question.choices.get(index),
        _ => None,
    };
    let read = visit.reading.and_then(|index| question.choices.get(index)).or(chosen);
    let mut feedback = Vec::new();
    if response.is_some() {
        if let Some(wrong) = read.filter(|choice| !choice.right) {
            feedback.push(callout("bad", "Not so.", because(wrong)));
        }
        let mut candidates = read.into_iter().chain(&question.choices);
        if let Some(right) = candidates.find(|choice| choice.right) {
            let was_right = chosen.is_some_and(|choice| choice.right);
            feedback.push(match (was_right, &right.feedback) {
                (true, _) => callout("good", "Right.", because(right)),
                (false, Some(_)) => callout("good", "In fact:", because(right)),
                (false, None) => callout("good", "The answer:", prose(&state, &right.text)),
            });
        }
    }
    html! {
        <>
            { paragraph("note", prose(&state, &question.text)) }
            <div class="choices" role="group" aria-label="Choices">
                { question.choices.iter().enumerate().map(choice).collect::<Html>() }
            </div>
            <div class="feedback">{ feedback.into_iter().collect::<Html>() }</div>
        </>
    }
}
