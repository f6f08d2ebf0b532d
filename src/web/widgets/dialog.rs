//! A modal dialog, which is open for as long as it is rendered.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Icon};
use crate::app::Show;
use crate::web::browser::{document, mark_root};
use crate::web::store::use_lab;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// `wide`, or the dialog's own class
    #[prop_or_default]
    pub class: Classes,
    /// Without one, closing clears the state's `modal`.
    #[prop_or_default]
    pub onclose: Option<Callback<()>>,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let lab = use_lab();
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        if let Some(dialog) = &dialog {
            let _ = dialog.show_modal();
        }
        mark_open_dialogs();
        move || {
            // Closing, unlike mere removal, gives the focus back to whatever had it.
            dialog.iter().for_each(HtmlDialogElement::close);
            mark_open_dialogs();
        }
    });
    let close = props.onclose.clone().unwrap_or_else(|| lab.on(Show::Dialog(None)));
    let onmousedown = {
        let (node, close) = (node.clone(), close.clone());
        // The content covers the dialog, so only a press on the backdrop has it as its target.
        move |event: MouseEvent| {
            if event.target_dyn_into() == node.get() {
                close.emit(());
            }
        }
    };
    html! {
        <dialog
            ref={node}
            class={classes!("dialog", props.class.clone())}
            aria-label={&props.title}
            oncancel={close.reform(|_| ())}
            {onmousedown}
        >
            <div class="dialog-head">
                <h2>{ &props.title }</h2>
                <Button class="quiet" label="Close" onclick={close}>{ Icon::Close.html() }</Button>
            </div>
            <div class="dialog-body">{ props.children.clone() }</div>
        </dialog>
    }
}

fn mark_open_dialogs() {
    mark_root("with-dialog", matches!(document().query_selector("dialog[open]"), Ok(Some(_))));
}
