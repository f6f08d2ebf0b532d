//! Puts each part of the page in its place.

use yew::prelude::*;

use super::branches::{Branches, BranchesDialog};
use super::explore::Explore;
use super::lessons::{Gallery, HandIn, LessonCard, Library};
use super::recent::Recent;
use super::script::ScriptPanel;
use super::store::use_view;
use crate::app::{Dialog, Drawer, Sight};

#[component]
pub(super) fn Page() -> Html {
    let view = use_view(|sight: &Sight| (sight.screen.drawer, sight.screen.dialog.clone()));
    html! {
        <main class="lab">
            <LessonCard />
            <Branches />
            if view.0 == Some(Drawer::Explore) { <Explore /> } else { <ScriptPanel /> }
            { match view.1 {
                Some(Dialog::Lessons) => html! { <Library /> },
                Some(Dialog::Examples) => html! { <Gallery /> },
                Some(Dialog::HandIn) => html! { <HandIn /> },
                Some(Dialog::Recent) => html! { <Recent /> },
                Some(Dialog::Branches) => html! { <BranchesDialog /> },
                _ => Html::default(),
            } }
        </main>
    }
}
