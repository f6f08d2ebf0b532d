//! A button that, when it cannot act, stays focusable and says why.

use yew::prelude::*;

use crate::app::Notice;
use crate::model::ProcessId;
use crate::narration::Sentence;
use crate::web::browser::aria;
use crate::web::store::use_lab;

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    #[prop_or_default]
    pub onclick: Callback<()>,
    /// Why the button is disabled. A click then shows this instead of acting.
    #[prop_or_default]
    pub refusal: Option<Sentence>,
    /// The process that it acts on. Its refusal goes when another is selected.
    #[prop_or_default]
    pub subject: Option<ProcessId>,
    /// A click acts even so, for an action whose own refusal may come with an offer.
    #[prop_or_default]
    pub tries: bool,
    /// `primary`, `compact`, `quiet` or `square`
    #[prop_or_default]
    pub class: Classes,
    /// The accessible name, where the content is only an icon.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    /// The tooltip while the button is enabled.
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or_default]
    pub pressed: Option<bool>,
    pub children: Html,
}

#[component]
pub fn Button(props: &ButtonProps) -> Html {
    let lab = use_lab();
    let (onclick, title) = match &props.refusal {
        Some(why) => {
            let notice = Notice { subject: props.subject, ..Notice::refusal(why.clone()) };
            let onclick = if props.tries { props.onclick.clone() } else { lab.on(notice) };
            (onclick.reform(drop), Some(why.to_string().into()))
        }
        None => (props.onclick.reform(drop), props.hint.clone().or_else(|| props.label.clone())),
    };
    html! {
        <button
            type="button"
            class={classes!("button", props.class.clone())}
            aria-label={props.label.clone()}
            aria-disabled={props.refusal.as_ref().map(|_| "true")}
            aria-pressed={props.pressed.map(aria)}
            {title}
            {onclick}
        >
            { props.children.clone() }
        </button>
    }
}
