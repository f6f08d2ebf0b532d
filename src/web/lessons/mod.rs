//! Lessons, exercises and examples.

mod card;
mod gallery;
mod hand_in;
mod library;
mod personal;
mod practice;
mod question;
mod task;

use yew::prelude::*;

pub(super) use self::card::LessonCard;
pub(super) use self::gallery::Gallery;
pub(super) use self::hand_in::HandIn;
pub(super) use self::library::Library;
pub(super) use self::personal::PersonalTask;
pub(super) use self::practice::Practice;
use super::store::Lab;
use super::widgets::{Button, prose};
use crate::app::view::lesson::{CardOffer, Feedback};
use crate::narration::Sentence;

fn button(lab: &Lab, CardOffer { label, action }: &CardOffer) -> Html {
    html! { <Button class="compact" onclick={lab.on(action.clone())}>{ label }</Button> }
}

fn note(sentence: &Sentence) -> Html {
    html! { <p class="card-text" dir="auto">{ prose(sentence.clone()) }</p> }
}

fn feedback(lab: &Lab, all: &[Feedback]) -> Html {
    let callout = |Feedback { severity, lead, words, offer }: &Feedback| {
        html! {
            <p class={classes!("callout", severity.name())}>
                <strong>{ lead }</strong>{ " " }{ prose(words.clone()) }{ " " }
                { offer.as_ref().map(|offer| button(lab, offer)) }
            </p>
        }
    };
    html! { if !all.is_empty() { <div class="feedback">{ for all.iter().map(callout) }</div> } }
}
