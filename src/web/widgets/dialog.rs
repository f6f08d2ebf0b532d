//! A modal dialog, which is open for as long as it is rendered.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Icon};
use crate::app::Show;
use crate::web::notice::Notices;
use crate::web::store::use_lab;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// `wide`, or the dialog's own class
    #[prop_or_default]
    pub class: Classes,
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
        // Closing, unlike mere removal, gives the focus back to whatever had it.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let close: Callback<()> = lab.on(Show::Dialog(None));
    let onmousedown = {
        let (node, close) = (node.clone(), close.clone());
        // The content covers the dialog, so only a press on the backdrop has it as its target. The
        // second press of a double click on what opened the dialog lands there too.
        move |event: MouseEvent| {
            if event.target_dyn_into() == node.get() && event.detail() < 2 {
                close.emit(());
            }
        }
    };
    html! {
        <dialog
            ref={node}
            class={classes!("dialog", props.class.clone())}
            aria-label={&props.title}
            oncancel={close.reform(drop)}
            {onmousedown}
        >
            <div class="dialog-head">
                <h2>{ &props.title }</h2>
                <Button class="quiet square" label="Close" onclick={close}>{ Icon::Close.html() }</Button>
            </div>
            <div class="dialog-body">{ props.children.clone() }</div>
            // The page's own would be out of reach behind the backdrop.
            <Notices />
        </dialog>
    }
}
