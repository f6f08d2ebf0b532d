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
    let is_named = use_view(|sight| sight.names(Panel::Actions));
    html! { <div class={classes!("action-bar", is_named.then_some("named"))}><Actions /><NextSteps /></div> }
}
