//! The root component: it provides the app, and tells it what the window does.

use yew::prelude::*;

use super::browser::{announce, document};
use super::files::use_drop_and_paste;
use super::focus::use_focus_rescue;
use super::hooks::use_window_event;
use super::page::Page;
use super::script::undo_key;
use super::store::{Lab, use_lab, use_view};
use super::tab;
use crate::app::{Report, Sight};

#[derive(PartialEq, Properties)]
struct RootProps {
    lab: Lab,
}

/// Replaces the loading message with the page.
pub(super) fn mount(lab: Lab) {
    let root = document().get_element_by_id("app").expect("index.html has an #app");
    yew::Renderer::<Root>::with_root_and_props(root, RootProps { lab }).render();
}

#[component]
fn Root(RootProps { lab }: &RootProps) -> Html {
    html! { <ContextProvider<Lab> context={lab.clone()}><Window /></ContextProvider<Lab>> }
}

#[component]
fn Window() -> Html {
    let lab = use_lab();
    // `hashchange` comes later, by when a timer may have written over the new address.
    use_window_event(
        "popstate",
        lab.callback(|lab, _| lab.dispatch(Report::Navigated(tab::of_this_entry()))),
    );
    // The last events that a page is sure to get, whether it is reloaded, closed or put aside.
    use_window_event("visibilitychange", lab.on(Report::Hidden));
    use_window_event("pagehide", lab.on(Report::Hidden));
    use_window_event("keydown", lab.callback(undo_key));
    use_drop_and_paste(&lab);
    use_focus_rescue();
    let title = use_view(|sight: &Sight| sight.title.to_owned());
    use_effect_with(title, |title| {
        let lead = if title.is_empty() { String::new() } else { format!("{title} · ") };
        document().set_title(&(lead + "EVS Lab"));
    });
    let theme = use_view(|sight: &Sight| sight.screen.theme);
    use_effect_with(*theme, |theme| {
        document().document_element().map(|root| root.set_attribute("data-theme", theme.name()));
    });
    use_effect_with((), |()| announce());
    html! { <Page /> }
}
