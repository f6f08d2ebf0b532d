//! A prediction: its choices, and the feedback on them.

use super::{Feedback, prose};
use crate::app::course::Visit;
use crate::app::{Severity, Sight};
use crate::lesson::{Choice, Question, Response};
use crate::narration::Sentence;

#[derive(Debug, PartialEq)]
pub struct QuestionView {
    pub text: Sentence,
    pub is_open: bool,
    pub choices: Vec<ChoiceView>,
    pub feedback: Vec<Feedback>,
}

#[derive(Debug, PartialEq)]
pub struct ChoiceView {
    pub text: Sentence,
    pub is_chosen: bool,
    /// Told, once the question is answered, of the right choices and of the one that was chosen.
    pub is_right: Option<bool>,
}

impl QuestionView {
    pub(super) fn of(sight: &Sight, visit: &Visit, question: &Question) -> Self {
        let response = visit.player.response();
        let choice = |(index, choice): (usize, &Choice)| {
            let is_chosen = response == Some(Response::Chose(index));
            let is_right = response.filter(|_| choice.right || is_chosen).map(|_| choice.right);
            ChoiceView { text: prose(sight, visit, &choice.text), is_chosen, is_right }
        };
        Self {
            text: prose(sight, visit, &question.text),
            is_open: response.is_none(),
            choices: question.choices.iter().enumerate().map(choice).collect(),
            feedback: response.map_or(Vec::new(), |it| feedback(sight, visit, question, it)),
        }
    }
}

fn feedback(
    sight: &Sight,
    visit: &Visit,
    question: &Question,
    response: Response,
) -> Vec<Feedback> {
    let because = |it: &Choice| prose(sight, visit, it.feedback.as_deref().unwrap_or_default());
    let chosen = match response {
        Response::Chose(index) => question.choices.get(index),
        Response::Skipped => None,
    };
    let read = visit.reading.and_then(|index| question.choices.get(index)).or(chosen);
    let wrong = read.filter(|choice| !choice.right);
    let right = read.into_iter().chain(&question.choices).find(|choice| choice.right);
    let right = right.map(|right| match (chosen.is_some_and(|it| it.right), &right.feedback) {
        (true, _) => Feedback::new(Severity::Good, "Right.", because(right)),
        (false, Some(_)) => Feedback::new(Severity::Good, "In fact:", because(right)),
        (false, None) => {
            Feedback::new(Severity::Good, "The answer:", prose(sight, visit, &right.text))
        }
    });
    let wrong = wrong.map(|wrong| Feedback::new(Severity::Bad, "Not so.", because(wrong)));
    wrong.into_iter().chain(right).collect()
}
