//! Scenarios that come from outside: picked, dropped or pasted, as a file, a link or text.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, File, HtmlInputElement};
use yew::prelude::*;

use super::browser::{TYPING, is_within};
use super::hooks::use_window_event;
use super::store::{Lab, use_lab};
use crate::app::{Action, Notice, Source};
use crate::syntax::{FILE_BYTES, FileError, file_text, is_link};

#[derive(PartialEq, Properties)]
pub struct FileButtonProps {
    pub label: AttrValue,
    /// What to do with the file's text.
    pub action: Callback<String, Action>,
}

/// A button that lets the user pick a text file.
#[component]
pub fn FileButton(FileButtonProps { label, action }: &FileButtonProps) -> Html {
    let action = action.clone();
    let onchange = use_lab().callback(move |lab, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            read_then(lab, file, action.clone());
        }
        // So that the same file, once mended, can be picked again.
        input.set_value("");
    });
    html! {
        <label class="button compact file-button">
            { label }<input type="file" class="visually-hidden" {onchange} />
        </label>
    }
}

pub fn open_text(text: String) -> Action {
    Source::Text(text).into()
}

fn read_then(lab: &Lab, file: File, action: Callback<String, Action>) {
    let lab = lab.clone();
    spawn_local(async move {
        match read(&file).await {
            Ok(text) => lab.dispatch(action.emit(text)),
            Err(cause) => {
                let message = format!("“{}” did not open. {cause}", file.name());
                lab.dispatch(Notice::error(message.as_str()));
            }
        }
    });
}

/// The text of a file. One that is too large is not read at all.
async fn read(file: &File) -> Result<String, String> {
    if file.size() > FILE_BYTES as f64 {
        return Err(FileError::TooLarge.to_string());
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| "The browser could not read it. Is it a folder?")?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    file_text(&bytes).map(str::to_owned).map_err(|error| error.to_string())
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
        read_then(lab, file, open_text.into());
    } else if !is_within(event, TYPING) {
        event.prevent_default();
        // Stray words, such as a selection dragged by accident, are no scenario.
        if is_link(&text) || text.to_ascii_lowercase().contains("processes") {
            lab.dispatch(open_text(text));
        } else if event.type_() == "paste" {
            let message = "That is neither a link nor a scenario, which has a “processes” line.";
            lab.dispatch(Notice::refusal(message));
        }
    }
}
