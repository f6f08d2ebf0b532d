//! A text area, and behind it a copy of its text that carries line numbers and marks.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::app::view::script::EditorView;
use crate::app::{Drawer, Source, Work};
use crate::syntax::{LinkError, LinkTarget, is_link};
use crate::web::browser::{EDITOR, TYPING, document, find, focused, is_within};
use crate::web::store::{Lab, use_lab};

/// Only lines this near the marked one get an element, and so a number.
const NUMBERED: usize = 200;

#[derive(PartialEq, Properties)]
pub(super) struct EditorProps {
    pub(super) view: EditorView,
}

#[component]
pub(super) fn Editor(EditorProps { view }: &EditorProps) -> Html {
    let lab = use_lab();
    let node = use_node_ref();
    let oninput = lab.callback(|lab, event: InputEvent| {
        let area = event.target_unchecked_into::<HtmlTextAreaElement>();
        let line = before_caret(&area).matches('\n').count() + 1;
        lab.dispatch(Work::Type(area.value()));
        lab.dispatch(Work::Caret(line));
    });
    let go_to_number = lab.callback(|lab, event: MouseEvent| {
        let number = event.target_unchecked_into::<Element>().get_attribute("data-line");
        if let Some(number) = number.and_then(|number| number.parse().ok()) {
            lab.dispatch(Work::GoToLine(number));
        }
    });
    // Yew writes the text, which puts the caret at its end.
    let area = node.cast::<HtmlTextAreaElement>();
    let caret = area.as_ref().and_then(|area| caret_after_change(&area.value(), &view.text));
    use_effect(move || _ = area.zip(caret).map(|(area, at)| area.set_selection_range(at, at)));
    use_effect_with(view.marked, |_| {
        // While the user types, the caret decides what is in view.
        if focused().is_none_or(|element| element.id() != EDITOR) {
            show_marked_line();
        }
    });
    html! {
        <div class="editor" translate="no">
            <div class="editor-lines" aria-hidden="true" onclick={go_to_number}>{ lines(view) }</div>
            <textarea
                ref={node}
                id={EDITOR}
                aria-label="Scenario"
                aria-invalid={view.mistake.as_ref().map(|_| "true")}
                spellcheck="false"
                autocapitalize="off"
                autocorrect="off"
                value={view.text.clone()}
                {oninput}
                onpaste={lab.callback(open_pasted_link)}
            />
        </div>
    }
}

/// Where a browser's own undo would leave the caret, if the texts differ.
fn caret_after_change(old: &str, new: &str) -> Option<u32> {
    let [old, new] = [old, new].map(|text| text.encode_utf16().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    (old != new).then(|| (new.len() - ends.take_while(|(old, new)| old == new).count()) as u32)
}

/// Ctrl+Z and its reverse, in the editor or beside it.
pub(in crate::web) fn undo_key(lab: &Lab, event: Event) {
    let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|it| it.ctrl_key() || it.meta_key())
    else {
        return;
    };
    let is_ours = is_within(&event, ".editor") || !is_within(&event, TYPING);
    let work = match key.key().as_str() {
        _ if !is_ours || lab.look(|sight| sight.screen.drawer != Some(Drawer::Script)) => return,
        "z" | "Z" if !key.shift_key() => Work::Undo,
        "z" | "Z" | "y" => Work::Redo,
        _ => return,
    };
    event.prevent_default();
    lab.dispatch(work);
}

fn lines(view: &EditorView) -> Html {
    let fault =
        view.mistake.as_ref().map(|it| it.error.column - 1..it.error.column - 1 + it.length);
    let line = |(number, line): (usize, &str)| {
        let (class, content) = match &fault {
            _ if Some(number) != view.marked => (None, line.into()),
            Some(fault) => (Some("marked faulty"), underlined(line, fault)),
            None => (Some("marked"), line.into()),
        };
        html! { <div {class} data-line={number.to_string()}>{ content }</div> }
    };
    let all: Vec<&str> = view.text.split('\n').collect();
    let end = all.len().min(view.marked.unwrap_or(0) + NUMBERED);
    let start = end.saturating_sub(2 * NUMBERED);
    let rest =
        |lines: &[&str]| (!lines.is_empty()).then(|| html! { <div>{ lines.join("\n") }</div> });
    html! {
        <>
            { rest(&all[..start]) }
            { for (start + 1..).zip(all[start..end].iter().copied()).map(line) }
            { rest(&all[end..]) }
        </>
    }
}

fn underlined(line: &str, characters: &Range<usize>) -> Html {
    let byte = |character| line.char_indices().nth(character).map_or(line.len(), |(byte, _)| byte);
    let (start, end) = (byte(characters.start), byte(characters.end));
    html! { <>{ &line[..start] }<mark>{ &line[start..end] }</mark>{ &line[end..] }</> }
}

pub(super) fn show_marked_line() {
    let frame = document().get_element_by_id(EDITOR).and_then(|area| area.parent_element());
    let Some((line, frame)) = frame.and_then(|frame| Some((find(&frame, ".marked")?, frame)))
    else {
        return;
    };
    let top = line.unchecked_into::<HtmlElement>().offset_top();
    let (shown, height) = (frame.scroll_top(), frame.client_height());
    if !(shown..shown + height * 9 / 10).contains(&top) {
        frame.set_scroll_top(top - height / 2);
    }
}

fn before_caret(area: &HtmlTextAreaElement) -> String {
    let caret = area.selection_start().ok().flatten().unwrap_or(0);
    js_sys::JsString::from(area.value()).slice(0, caret).into()
}

/// A link pasted on a line of its own is opened. One pasted into a note is text.
fn open_pasted_link(lab: &Lab, event: Event) {
    let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
    let pasted = data.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    let before = before_caret(&event.target_unchecked_into());
    let starts_line = before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
    if starts_line && is_link(&pasted) && LinkTarget::parse(&pasted) != Err(LinkError::Empty) {
        event.prevent_default();
        lab.dispatch(Source::Text(pasted));
    }
}
