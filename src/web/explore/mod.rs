//! The Explore panel: every ending of the run's actions, or a run that breaks a guarantee.

mod answer;
mod endings;
mod form;
mod inquiry;

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use self::form::Form;
use self::inquiry::Inquiry;
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Icon, Panel};
use crate::app::Show;
use crate::app::view::explore::ExploreView;

/// The root keeps this, so that a search goes on while the panel is closed.
#[derive(Clone, Default)]
pub(super) struct Searches(Rc<RefCell<Desk>>);

impl PartialEq for Searches {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct Desk {
    form: Form,
    /// The latest search of each mode, so that looking at one does not lose the other.
    inquiries: [Option<Inquiry>; 2],
    /// The piece of work that they are about.
    work: usize,
    redraw: Option<UseForceUpdateHandle>,
}

impl Desk {
    fn inquiry(&mut self) -> &mut Option<Inquiry> {
        &mut self.inquiries[self.form.mode as usize]
    }
}

/// What the panel's parts read and change.
#[derive(Clone)]
struct Explorer {
    lab: Lab,
    searches: Searches,
}

impl Explorer {
    /// A handler that makes `change`, and shows the result.
    fn on<E>(&self, change: impl Fn(&Self, &mut Desk, E) + 'static) -> Callback<E> {
        let explorer = self.clone();
        Callback::from(move |event| {
            let mut desk = explorer.searches.0.borrow_mut();
            change(&explorer, &mut desk, event);
            desk.redraw.iter().for_each(UseForceUpdateHandle::force_update);
        })
    }
}

#[component]
pub(super) fn Explore() -> Html {
    let searches = use_context::<Searches>().expect("the root component provides the searches");
    let (explorer, view) = (Explorer { lab: use_lab(), searches }, use_view(ExploreView::of));
    let redraw = use_force_update();
    let close = html! {
        <Button class="quiet compact" label="Close Explore" onclick={explorer.lab.on(Show::Drawer(None))}>
            { Icon::Close.html() }
        </Button>
    };
    let panel = Panel::new("Explore", "explore", close);
    let Some(view) = &*view else {
        let why = "Answer the lesson’s questions first: a search would give them away.";
        return panel.around(html! { <p class="callout">{ why }</p> });
    };
    let mut desk = explorer.searches.0.borrow_mut();
    desk.redraw = Some(redraw);
    if std::mem::replace(&mut desk.work, view.work) != view.work {
        desk.inquiries = Default::default();
    }
    desk.form.suit(view.has_account);
    let inquiry = desk.inquiries[desk.form.mode as usize].as_ref();
    panel.around(html! {
        <>
            { desk.form.html(&explorer, view, inquiry.is_some_and(Inquiry::is_running)) }
            { answer::html(&explorer, view, inquiry) }
        </>
    })
}
