//! Sentences, with their processes in colour and their terms linked to the glossary.

use yew::prelude::*;
use yew::virtual_dom::VList;

use crate::app::{Dialog, Show};
use crate::diagram::palette::Tint;
use crate::model::{MessageId, ProcessId};
use crate::narration::{Sentence, Span, terms};
use crate::web::store::{Lab, use_lab, use_view};

/// A sentence in running text. Inside a button or a link, use [`inert`].
pub fn prose(sentence: Sentence) -> Html {
    html! { <Prose {sentence} /> }
}

#[derive(PartialEq, Properties)]
struct ProseProps {
    sentence: Sentence,
}

#[component]
fn Prose(props: &ProseProps) -> Html {
    let (lab, highlighted) = (use_lab(), use_view(|sight| sight.screen.highlighted));
    line(&lab, &props.sentence, *highlighted, Vec::new())
}

/// The definition of `heading`, with a link on every term but that one.
pub fn linked(lab: &Lab, definition: &Sentence, heading: &str) -> Html {
    line(lab, definition, None, vec![heading])
}

/// `sentence`, with a link on the first use of each term that is not among the `defined` headings.
fn line(
    lab: &Lab,
    sentence: &Sentence,
    highlighted: Option<MessageId>,
    mut defined: Vec<&str>,
) -> Html {
    let mut line = Line::default();
    for part in &sentence.0 {
        let Span::Prose(text) = part else {
            line.add(span(part, highlighted, tint(lab, part)));
            continue;
        };
        let mut copied = 0;
        for (words, heading) in terms(text) {
            if !defined.contains(&heading) {
                defined.push(heading);
                line.words += &text[copied..words.start];
                copied = words.end;
                line.add(term(lab, heading, &text[words]));
            }
        }
        line.words += &text[copied..];
    }
    line.finish()
}

/// Text and elements by turns, so that Yew makes one sentence of another without replacing nodes.
#[derive(Default)]
struct Line {
    nodes: Vec<Html>,
    words: String,
}

impl Line {
    fn add(&mut self, element: Html) {
        self.nodes.extend([std::mem::take(&mut self.words).into(), element]);
    }

    fn finish(mut self) -> Html {
        self.nodes.push(self.words.into());
        VList::with_children(self.nodes, None).into()
    }
}

/// Words that open the glossary at `heading`. Not a button, which could not break across lines.
pub fn term(lab: &Lab, heading: &'static str, words: &str) -> Html {
    let open = lab.on(Show::Dialog(Some(Dialog::Glossary(Some(heading)))));
    marked("term".into(), None, words, Some(open))
}

/// Names and terms are one kind of element, so that Yew can turn one into the other.
fn marked(class: String, title: Option<String>, words: &str, open: Option<Callback<()>>) -> Html {
    let (role, tabindex) = open.as_ref().map(|_| ("link", "0")).unzip();
    let translate = open.is_none().then_some("no");
    let onclick = open.as_ref().map(|open| open.reform(drop));
    let onkeydown = open.map(|open| {
        Callback::from(move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                // The same press would otherwise go on to the dialog's Close button.
                event.prevent_default();
                open.emit(());
            }
        })
    });
    // A name in a right-to-left script must not reorder the words around it.
    let dir = (!words.is_ascii()).then_some("auto");
    html! { <span {class} {dir} {title} {role} {tabindex} {translate} {onclick} {onkeydown}>{ words }</span> }
}

/// A sentence that contains no control.
pub fn inert(sentence: &Sentence) -> Html {
    let mut line = Line::default();
    for part in &sentence.0 {
        match part {
            Span::Prose(text) => line.words += text,
            _ => line.add(span(part, None, None)),
        }
    }
    line.finish()
}

/// The class that sets `--process` to the process's colour.
pub fn process_class(process: ProcessId) -> String {
    format!("process-{}", process.0)
}

pub fn process_name(process: ProcessId, name: &str) -> Html {
    span(&Span::Process(process, name.to_owned()), None, None)
}

/// The tint that the diagrams give the configuration that `span` names.
fn tint(lab: &Lab, span: &Span) -> Option<Tint> {
    let &Span::Configuration { number, .. } = span else { return None };
    lab.look(|sight| {
        let record = sight.trace().record;
        let configuration = record.configurations().get(number.checked_sub(1)?)?.what;
        Some(sight.trace().tint(&configuration, sight.position()))
    })
}

fn span(span: &Span, highlighted: Option<MessageId>, tint: Option<Tint>) -> Html {
    let (class, title) = match span {
        Span::Prose(text) => return text.into(),
        Span::Literal(_) => ("literal".to_owned(), None),
        Span::Process(process, _) => (format!("process-name {}", process_class(*process)), None),
        Span::Message(message, _) if highlighted == Some(*message) => {
            ("message-name highlighted".to_owned(), None)
        }
        Span::Message(..) => ("message-name".to_owned(), None),
        Span::Configuration { number, .. } => (
            format!("configuration-name {}", tint.map(Tint::class).unwrap_or_default()),
            Some(format!("configuration {number}")),
        ),
    };
    marked(class, title, span.text(), None)
}
