//! Scenarios that come from outside: picked, dropped or pasted, as a file, a link or text.

use gloo::file::Blob;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, File};
use yew::prelude::*;

use super::address;
use super::browser::download;
use super::hooks::use_window_event;
use super::keys::{TYPING, is_within};
use super::notice::Notice;
use super::state::{Action, State};
use super::store::Lab;
use crate::syntax::{FILE_BYTES, FileError, LinkTarget, file_text, is_link};

pub fn open_text(lab: &Lab, text: &str) {
    if is_link(text) {
        address::open(lab, LinkTarget::parse(text));
    } else {
        lab.dispatch(Action::Load(text.to_owned(), 0));
    }
}

pub fn open_file(lab: &Lab, file: File) {
    let lab = lab.clone();
    spawn_local(async move {
        match read(&file).await {
            Ok(text) => open_text(&lab, &text),
            Err(cause) => {
                let message = format!("“{}” did not open. {cause}", file.name());
                lab.dispatch(Action::Notify(Notice::error(message.as_str())));
            }
        }
    });
}

/// The text of a file. One that is too large is not read at all.
pub async fn read(file: &File) -> Result<String, String> {
    if file.size() > FILE_BYTES as f64 {
        return Err(FileError::TooLarge.to_string());
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| "The browser could not read it. Is it a folder?")?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    file_text(&bytes).map(str::to_owned).map_err(|error| error.to_string())
}

/// The scenario's title as a file name, with that extension.
pub fn file_name(state: &State, extension: &str) -> String {
    let title = state.session.run().script().title().unwrap_or_default().to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(8).collect();
    let stem = if words.is_empty() { "scenario".to_owned() } else { words.join("-") };
    format!("{stem}.{extension}")
}

pub(super) fn save(state: &State, text: &str) {
    download(&file_name(state, "evs"), Blob::new(text));
}

/// Opens whatever is dropped on the page, or pasted outside a text field.
#[hook]
pub(super) fn use_drop_and_paste(lab: &Lab) {
    use_window_event("dragover", Callback::from(|event: Event| event.prevent_default()));
    let on_drop = lab.callback(|lab, event: Event| {
        receive(lab, &event, event.unchecked_ref::<DragEvent>().data_transfer());
    });
    use_window_event("drop", on_drop);
    let on_paste = lab.callback(|lab, event: Event| {
        receive(lab, &event, event.unchecked_ref::<ClipboardEvent>().clipboard_data());
    });
    use_window_event("paste", on_paste);
}

fn receive(lab: &Lab, event: &Event, data: Option<DataTransfer>) {
    let Some(data) = data.filter(|_| !event.default_prevented()) else { return };
    let text = data.get_data("text/plain").unwrap_or_default();
    // A word processor copies a picture of the text along with it.
    let file = data.files().and_then(|files| files.get(0));
    let file = file.filter(|file| text.is_empty() || !file.type_().starts_with("image/"));
    if let Some(file) = file {
        event.prevent_default();
        open_file(lab, file);
    } else if !is_within(event, TYPING) {
        event.prevent_default();
        // Stray words, such as a selection dragged by accident, are no scenario.
        if is_link(&text) || text.to_ascii_lowercase().contains("processes") {
            open_text(lab, &text);
        } else if event.type_() == "paste" {
            let message = "That is neither a link nor a scenario, which has a “processes” line.";
            lab.dispatch(Action::Notify(Notice::refusal(message)));
        }
    }
}
