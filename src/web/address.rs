//! Opens links, and keeps the address in step with the run.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::browser::{document, window};
use super::crash;
use super::hooks::use_window_event;
use super::lessons::open_built_in;
use super::notice::Notice;
use super::state::{Action, State};
use super::store::Lab;
use super::work::returned_to;
use crate::syntax::{Link, LinkError, LinkTarget};

/// Safari throws after 100 changes of the address in 30 seconds.
const DELAY_MS: u32 = 400;

/// The link to the current branch, at the current step.
pub fn link(state: &State) -> Link {
    let text = state.session.run().script().text().to_owned();
    Link { text, at: Some(state.session.position()), embed: state.embed, ..Link::default() }
}

/// The page's own address.
pub fn here() -> String {
    window().location().href().unwrap_or_default()
}

/// The scenario in the address, so that the opening one is never drawn in its place.
pub(super) fn initial_state() -> State {
    let mut state = State::opening();
    state.begin_work();
    if state.resume_tab() {
        return state;
    }
    match LinkTarget::parse(&here()) {
        Ok(LinkTarget::Scenario(link)) => {
            state.embed = link.embed;
            state.reduce(Action::Load(link.text, link.at.unwrap_or(0)));
        }
        Ok(LinkTarget::Lesson(built_in) | LinkTarget::Example(built_in)) => {
            state.embed = built_in.embed;
        }
        Err(LinkError::Empty) if here().ends_with("#embed") => state.embed = true,
        Err(LinkError::Empty) => state.resume_latest(),
        Err(error) => state.notice = Some(refusal(error)),
    }
    state
}

/// Opens what a link holds, or says why it cannot.
pub fn open(lab: &Lab, target: Result<LinkTarget, LinkError>) {
    match target {
        Ok(LinkTarget::Scenario(link)) => {
            lab.dispatch(Action::Load(link.text, link.at.unwrap_or(0)));
        }
        Ok(LinkTarget::Lesson(lesson)) => open_built_in(lab, "lessons", lesson),
        Ok(LinkTarget::Example(example)) => open_built_in(lab, "examples", example),
        Err(error) => lab.dispatch(Action::Notify(refusal(error))),
    }
}

fn refusal(error: LinkError) -> Notice {
    Notice::error(error.to_string().as_str())
}

#[hook]
pub(super) fn use_address(lab: &Lab) {
    let follow = lab.callback(|lab, _| {
        let work = returned_to(&lab.state());
        match (work, LinkTarget::parse(&here())) {
            (Some(key), _) => lab.dispatch(Action::Resume(key)),
            (None, Err(LinkError::Empty)) => {}
            (None, target) => open(lab, target),
        }
    });
    // `hashchange` comes later, by when a timer may have written over the new address.
    use_window_event("popstate", follow);

    use_effect_with(lab.state().session.run().script().title().map(str::to_owned), name_window);
    let has_started = use_mut_ref(|| false);
    let shown = (lab.state().script_version(), lab.state().session.position());
    let lab = lab.clone();
    use_effect_with(shown, move |_| {
        crash::remember(lab.state().session.run().script().text());
        let mut timer = None;
        if has_started.replace(true) {
            timer = Some(Timeout::new(DELAY_MS, move || show(&lab.state())));
        } else if let target @ Ok(LinkTarget::Lesson(_) | LinkTarget::Example(_)) =
            LinkTarget::parse(&here())
            && !lab.state().has_work()
        {
            open(&lab, target);
        }
        || drop(timer)
    });
}

fn show(state: &State) {
    if let Ok(history) = window().history() {
        let work = history.state().unwrap_or_default();
        let _ = history.replace_state_with_url(&work, "", Some(&link(state).url("")));
    }
}

fn name_window(title: &Option<String>) {
    let title = title.as_deref();
    document().set_title(&title.map_or("EVS Lab".into(), |title| [title, " · EVS Lab"].concat()));
}
