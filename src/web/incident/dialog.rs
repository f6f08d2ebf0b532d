//! Takes a cluster's logs, as files or as text.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::{ChosenFile, ImportAction, Notice};
use crate::web::files::{pasted, take_chosen};
use crate::web::store::{Lab, use_lab};
use crate::web::widgets::{Button, Dialog};

#[component]
pub(in crate::web) fn ReadLogs() -> Html {
    let (lab, field) = (use_lab(), use_node_ref());
    let typed = field.clone();
    let read = lab.callback(move |lab, ()| {
        let text = typed.cast::<HtmlTextAreaElement>().map(|it| it.value()).unwrap_or_default();
        if text.trim().is_empty() {
            lab.dispatch(Notice::refusal("Paste a log first, or choose its file."));
        } else {
            lab.dispatch(ImportAction::OtherLogs(vec![pasted(&text)]));
        }
    });
    html! {
        <Dialog title="Read a cluster’s logs">
            <div class="dialog-form written-form">
                <p>{ "Find out when a Corosync or Galera cluster had no primary or two, who left, and why. Bring each node’s log: an excerpt will do. You can also drop them on the page, one after another." }</p>
                <textarea ref={field} class="field" aria-label="Log lines" rows="6" placeholder="Paste log lines here" translate="no" spellcheck="false" />
                <p class="muted">{ "The logs never leave this browser." }</p>
                <div class="row">
                    { logs_button(&lab, "Choose logs…", ImportAction::OtherLogs) }
                    <Button class="primary" onclick={read}>{ "Read" }</Button>
                </div>
            </div>
        </Dialog>
    }
}

pub(super) fn logs_button(
    lab: &Lab,
    label: &str,
    action: fn(Vec<ChosenFile>) -> ImportAction,
) -> Html {
    let onchange = lab.callback(move |lab, event: Event| {
        let files = take_chosen(&event);
        if !files.is_empty() {
            lab.dispatch(action(files));
        }
    });
    html! {
        <label class="button file-button">
            { label }<input type="file" multiple=true class="visually-hidden" {onchange} />
        </label>
    }
}
