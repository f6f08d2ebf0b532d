//! The glossary. Its text is fetched when it is shown.

use web_sys::Element;
use yew::prelude::*;

use crate::web::browser::{fetch_text, find, focus};
use crate::web::store::{Lab, use_lab};
use crate::web::widgets::{Dialog, linked};

/// A line with a tab is a heading and its definition. Any other line begins a section.
const FILE: &str = "glossary.tsv";

#[derive(PartialEq, Properties)]
pub(super) struct GlossaryProps {
    /// The heading to scroll to.
    pub wanted: Option<&'static str>,
}

enum Text {
    Awaited,
    Missing,
    Loaded(String),
}

#[component]
pub(super) fn Glossary(&GlossaryProps { wanted }: &GlossaryProps) -> Html {
    let (lab, text, list) = (use_lab(), use_state(|| Text::Awaited), use_node_ref());
    let set_text = text.setter();
    use_effect_with((), |()| {
        wasm_bindgen_futures::spawn_local(async move {
            set_text.set(fetch_text(FILE).await.map_or(Text::Missing, Text::Loaded));
        });
    });
    use_effect_with((matches!(*text, Text::Loaded(_)), wanted, list.clone()), |(.., list)| {
        if let Some(entry) = list.cast::<Element>().and_then(|list| find(&list, ".wanted")) {
            entry.scroll_into_view();
            focus(Some(entry));
        }
    });
    let content = match &*text {
        Text::Awaited => "Loading…".into(),
        Text::Missing => {
            "The glossary did not load. Check the connection, and open it again.".into()
        }
        Text::Loaded(text) => {
            html! { <div ref={list}>{ for text.lines().map(|it| line(&lab, it, wanted)) }</div> }
        }
    };
    html! { <Dialog title="Glossary" class="glossary">{ content }</Dialog> }
}

fn line(lab: &Lab, line: &str, wanted: Option<&str>) -> Html {
    let Some((heading, definition)) = line.split_once('\t') else {
        return html! { <h3>{ line }</h3> };
    };
    html! {
        <dl class={(wanted == Some(heading)).then_some("wanted")} tabindex="-1">
            <dt>{ heading }</dt>
            <dd>{ linked(lab, &definition.into(), heading) }</dd>
        </dl>
    }
}
