//! The bar under the diagrams: what the user can make a process do, and what the protocol can do next.

mod actions;
mod forms;
mod next_steps;

use yew::prelude::*;

use self::actions::Actions;
use self::next_steps::NextSteps;
use super::store::use_view;
use crate::syntax::Panel;

#[component]
pub(super) fn ActionBar() -> Html {
    let (is_named, is_first_screen) =
        *use_view(|sight| (sight.names(Panel::Actions), sight.is_first_screen()));
    html! {
        <div class={classes!("action-bar", is_named.then_some("named"))}>
            <Actions />
            if !is_first_screen { <NextSteps /> }
        </div>
    }
}
