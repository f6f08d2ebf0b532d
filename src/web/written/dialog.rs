//! Takes rows to judge.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::{Arrival, ImportAction, Source};
use crate::web::files::pasted;
use crate::web::store::use_lab;
use crate::web::widgets::{Button, Dialog};

const EXAMPLE: &str = "p: send(a) a b\nq: a send(b) b\nr: b a";

#[component]
pub(in crate::web) fn JudgeHistory() -> Html {
    let (lab, field) = (use_lab(), use_node_ref());
    let typed = field.clone();
    let judge = lab.callback(move |lab, ()| {
        let text = typed.cast::<HtmlTextAreaElement>().map(|it| it.value()).unwrap_or_default();
        match Arrival::of(&text) {
            Arrival::Logs => lab.dispatch(ImportAction::OtherLogs(vec![pasted(&text)])),
            _ if text.trim().is_empty() => {
                lab.dispatch(Source::Text(format!("history\n{EXAMPLE}\n")))
            }
            _ => lab.dispatch(Source::Text(text)),
        }
    });
    html! {
        <Dialog title="Judge a history">
            <div class="dialog-form written-form">
                <p>
                    { "Write a row for each process, with what it saw in order: " }
                    <code>{ "send(m)" }</code>{ ", a delivery " }<code>{ "m" }</code>{ ", a view " }
                    <code>{ "V{p,q}" }</code>{ ", a transitional configuration " }<code>{ "T{p}" }</code>
                    { " or " }<code>{ "crash" }</code>{ "." }
                </p>
                <textarea
                    ref={field}
                    class="field"
                    aria-label="Rows"
                    rows="6"
                    placeholder={EXAMPLE}
                    translate="no"
                    autocorrect="off"
                    autocapitalize="off"
                    spellcheck="false"
                />
                <div class="row">
                    <Button class="primary last" onclick={judge}>{ "Judge" }</Button>
                </div>
            </div>
        </Dialog>
    }
}
