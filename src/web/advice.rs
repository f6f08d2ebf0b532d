//! A warning, and a button for each way out.

use yew::prelude::*;

use super::widgets::{Button, inert, prose};
use crate::app::Action;
use crate::app::view::advice::AdviceView;
use crate::narration::Sentence;

pub(super) fn advice(view: &AdviceView, take: &Callback<Action>) -> Html {
    let way_out = |(label, action): &(Sentence, Action)| {
        let action = action.clone();
        let onclick = take.reform(move |()| action.clone());
        html! { <Button class="compact" {onclick}><span>{ inert(label) }</span></Button> }
    };
    html! {
        <div class="advice callout warning row">
            <p>{ prose(view.sentence.clone()) }</p>
            { for view.ways.iter().map(way_out) }
        </div>
    }
}
