//! Makes a card point at the processes, messages, configurations and panels that it speaks of.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::lesson::{Content, mentions};
use crate::narration::{Sentence, Span};
use crate::web::browser::document;
use crate::web::state::{Action, State, Tab};
use crate::web::store::Lab;
use crate::web::widgets::{self, process_class};

/// What a text calls a panel, the panel's selector, and its tab in a narrow window.
const PANELS: [(&str, &str, Tab); 7] = [
    ("Network", ".panel.network", Tab::Network),
    ("Timeline", ".panel.timeline", Tab::Timeline),
    ("Logs", ".panel.logs", Tab::Logs),
    ("Orders", ".panel.orders", Tab::Logs),
    ("Next steps", ".panel.next-steps", Tab::Network),
    ("Process panel", ".panel.process", Tab::Process),
    ("Guarantees", ".panel.guarantees", Tab::Guarantees),
];
const MARK: &str = "data-pointed";

/// A teacher's text, with the names in it coloured.
pub(super) fn prose(state: &State, text: &str) -> Html {
    let run = state.session.run();
    let solution = state.course.visit.as_ref().and_then(|visit| visit.solution.as_ref());
    let mut sentence = Sentence::default();
    for span in mentions(text, run.naming()).0 {
        match (span, solution) {
            // An exercise speaks of messages that are yet to be sent.
            (Span::Prose(words), Some(solution)) => {
                sentence.0.extend(mentions(&words, solution.naming()).0.into_iter().map(unsent));
            }
            (span, _) => sentence.0.push(span),
        }
    }
    widgets::prose(sentence)
}

fn unsent(span: Span) -> Span {
    match span {
        Span::Message(_, label) => Span::Literal(label),
        span => span,
    }
}

impl State {
    fn spoken(&self) -> Option<(&str, Sentence)> {
        let text = match &self.course.visit.as_ref()?.fresh_card(&self.session)?.content {
            Content::Note(text) | Content::Task(text) => text,
            Content::Question(question) => &question.text,
            Content::End => "",
        };
        Some((text, mentions(text, self.session.run().naming())))
    }

    /// When a card comes up, selects its first process, and highlights its message if it has one.
    pub(super) fn point(&mut self) {
        let Some(visit) = &self.course.visit else { return };
        let card = visit.fresh_card(&self.session).map(|it| (it.position, visit.player.place()));
        if std::mem::replace(&mut self.course.pointed, card) == card {
            return;
        }
        let (text, sentence) = self.spoken().unwrap_or_default();
        let tab = PANELS.iter().find(|(name, ..)| text.contains(name)).map(|&(.., tab)| tab);
        let (mut process, mut messages) = (None, Vec::new());
        for span in sentence.0 {
            match span {
                Span::Process(id, _) => process = process.or(Some(id)),
                Span::Message(id, _) if !messages.contains(&id) => messages.push(id),
                _ => {}
            }
        }
        self.selected = process.unwrap_or(self.selected);
        self.highlighted = messages.pop().filter(|_| messages.is_empty());
        self.tab = tab.unwrap_or(self.tab);
    }
}

/// Outlines what the card speaks of, until the function that this returns is called.
pub(super) fn outline(state: &State) -> impl FnOnce() + use<> {
    let (text, sentence) = state.spoken().unwrap_or_default();
    let panels = PANELS.iter().filter(|(name, ..)| text.contains(name));
    let mut selectors: Vec<String> = panels.map(|&(_, panel, _)| panel.to_owned()).collect();
    for span in &sentence.0 {
        match span {
            Span::Process(id, _) => selectors.push([".node.", &process_class(*id)].concat()),
            Span::Literal(name) if !name.contains(['"', '\\']) => {
                selectors.push(format!("[data-entry=\"{name}\"]"));
            }
            _ => {}
        }
    }
    let mut marked = Vec::new();
    if !selectors.is_empty()
        && let Ok(found) = document().query_selector_all(&selectors.join(","))
    {
        let nodes = (0..found.length()).filter_map(|index| found.get(index));
        marked.extend(nodes.map(JsCast::unchecked_into::<Element>));
    }
    marked.iter().for_each(|element| _ = element.set_attribute(MARK, ""));
    move || marked.iter().for_each(|element| _ = element.remove_attribute(MARK))
}

/// Points at the one process or message whose name is under the pointer.
pub(super) fn follow_pointer(lab: &Lab, event: PointerEvent) {
    let name = event.target_unchecked_into::<Element>();
    if !name.matches(".process-name, .message-name").unwrap_or_default() {
        return;
    }
    let name =
        mentions(&name.text_content().unwrap_or_default(), lab.state().session.run().naming());
    match name.0[..] {
        [Span::Process(process, _)] => lab.dispatch(Action::Select(process)),
        [Span::Message(message, _)] => lab.dispatch(Action::Highlight(Some(message))),
        _ => {}
    }
}
