//! Asks before a Reconfigure that would block a change, or undo what the user has done.

use yew::prelude::*;

use crate::app::view::advice::AdviceView;
use crate::app::{Action, Play, Show};
use crate::web::advice::advice;
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::{Button, Dialog};

#[component]
pub(super) fn Reconfigure() -> Html {
    let (lab, view) = (use_lab(), use_view(AdviceView::on_reconfiguring));
    let take = lab.callback(|lab, action: Action| {
        lab.dispatch(Show::Dialog(None));
        lab.dispatch(action);
    });
    html! {
        <Dialog title="Before you reconfigure">
            <div class="dialog-form">
                if let Some(view) = &*view { { advice(view, &take) } }
                <div class="row">
                    <Button class="last" onclick={take.reform(|()| Play::Reconfigure.into())}>{ "Reconfigure anyway" }</Button>
                </div>
            </div>
        </Dialog>
    }
}
