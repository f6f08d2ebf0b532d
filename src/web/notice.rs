//! A message that stays until it is dismissed or the run moves. It takes room, and covers nothing.

use yew::prelude::*;

use super::store::{use_lab, use_view};
use super::widgets::{Button, Icon, prose};
use crate::app::Action;

#[component]
pub(super) fn Notices() -> Html {
    let (lab, notice) = (use_lab(), use_view(|sight| sight.notice()));
    html! {
        <div class="notice-area" role="alert">
            if let Some(notice) = &*notice {
                <div class={classes!("notice", "callout", notice.severity.name())}>
                    <p>{ prose(notice.sentence.clone()) }</p>
                    if let Some((label, action)) = &notice.offer {
                        <Button onclick={lab.on((**action).clone())}>{ *label }</Button>
                    }
                    <Button class="quiet square" label="Dismiss" onclick={lab.on(Action::Dismiss)}>
                        { Icon::Close.html() }
                    </Button>
                </div>
            }
        </div>
    }
}
