//! Every enabled step, grouped by kind when there are many.

use yew::prelude::*;

use super::browser::aria;
use super::guarantees::HIDDEN;
use super::state::{Action, State};
use super::store::{Lab, use_lab};
use super::widgets::{Button, Icon, Panel, inert, prose};
use crate::model::Step;
use crate::narration::Sentence;
use crate::play::needs_reconfiguring;
use crate::protocol::{Phase, World};

/// A longer list is grouped.
const LONGEST_PLAIN: usize = 6;
/// An open group shows this many steps more at a time.
const PAGE: usize = 40;

/// The group that is open, and how many of its steps are shown.
type Open = UseStateHandle<(&'static str, usize)>;

#[component]
pub(super) fn NextSteps() -> Html {
    let lab = use_lab();
    let open: Open = use_state(|| ("", PAGE));
    let state = lab.state();
    let session = &state.session;
    let steps = if state.concealed { Vec::new() } else { session.world().steps() };
    let scripted = session.run().history().steps()[..state.last_position()].get(session.position());
    let scripted = scripted.copied().filter(|_| !state.concealed);
    // What Step would take comes first, and is never folded away.
    let first = scripted.or(steps.first().copied());
    let list: Html = if steps.len() > LONGEST_PLAIN {
        steps
            .chunk_by(|&a, &b| kind(a) == kind(b))
            .map(|group| grouped(&lab, &open, group))
            .collect()
    } else {
        steps
            .iter()
            .filter(|&&step| Some(step) != first)
            .map(|&step| item(&lab, step, false))
            .collect()
    };
    let count = if steps.is_empty() { String::new() } else { format!("{} enabled", steps.len()) };
    let panel = Panel::new("Next steps", "next-steps", count.into());
    Panel { focusable: steps.is_empty(), ..panel }.around(html! {
        <>
            if let Some(step) = first { { item(&lab, step, scripted.is_some()) } }
            { list }
            if steps.is_empty() { <p class="muted">{ prose(Sentence::from(why_none(&state, scripted.is_some()))) }</p> }
        </>
    })
}

/// Enabled steps are listed kind by kind, so each group is one stretch of the list.
fn kind(step: Step) -> &'static str {
    match step {
        Step::Receive(_) => "Receive",
        Step::Ack { .. } => "Ack",
        Step::Deliver { .. } => "Deliver",
        Step::Lose(_) => "Lose",
        _ => "Change configuration",
    }
}

fn why_none(state: &State, is_scripted: bool) -> &'static str {
    if state.concealed {
        HIDDEN
    } else if is_scripted {
        "Or take over: fire an action of your own. The script is kept as a branch."
    } else {
        why_settled(state.session.world())
    }
}

/// Why no step is enabled, and what to do next.
pub(super) fn why_settled(world: &World) -> &'static str {
    if !world.in_phase(Phase::Gathering).is_empty() {
        "No step is enabled: a change is waiting for members."
    } else if needs_reconfiguring(world) {
        "No step is enabled, but the configurations no longer match the network. Press Reconfigure, or fire EVS-START."
    } else {
        "No step is enabled. SEND a message, split the network or FAIL a process."
    }
}

fn item(lab: &Lab, step: Step, is_scripted: bool) -> Html {
    let hover = lab.callback(move |lab, ()| {
        if lab.state().hovered != Some(step) {
            lab.dispatch(Action::Hover(Some(step)));
        }
    });
    html! {
        <button
            type="button"
            class={classes!("button", "compact", "next-step", is_scripted.then_some("scripted"))}
            title={is_scripted.then_some("The script’s next step")}
            onclick={lab.on(if is_scripted { Action::Step } else { Action::Take(step) })}
            onmousemove={hover.reform(drop)}
            onfocus={hover.reform(drop)}
            onmouseleave={lab.on(Action::Hover(None))}
            onblur={lab.on(Action::Hover(None))}
        >
            <span>{ inert(&lab.state().session.scene().label(step)) }</span>
            if is_scripted { <small aria-hidden="true">{ "script" }</small> }
        </button>
    }
}

fn grouped(lab: &Lab, open: &Open, steps: &[Step]) -> Html {
    let name = kind(steps[0]);
    let shown = if open.0 == name { open.1 } else { 0 };
    let show = |count| {
        let open = open.setter();
        Callback::from(move |()| open.set((name, count)))
    };
    // One delivery or close can disable another, but these never get in each other's way.
    let are_independent = matches!(steps[0], Step::Receive(_) | Step::Ack { .. } | Step::Lose(_));
    let take_all = lab.callback(move |lab, ()| {
        let mut steps = lab.state().session.world().steps();
        steps.retain(|&step| kind(step) == name);
        lab.dispatch(Action::TakeAll(steps));
    });
    html! {
        <div class="step-group">
            <button
                type="button"
                class="button compact"
                aria-expanded={aria(shown > 0)}
                onclick={show(if shown > 0 { 0 } else { PAGE }).reform(drop)}
            >
                { Icon::Chevron.html() }{ format!("{name} ({})", steps.len()) }
            </button>
            if are_independent {
                <Button class="compact" label={format!("{name} all")} onclick={take_all}>{ "all" }</Button>
            }
            { for steps.iter().take(shown).map(|&step| item(lab, step, false)) }
            if (1..steps.len()).contains(&shown) {
                <Button class="compact next-step" onclick={show(shown + PAGE)}>{ "Show more" }</Button>
            }
        </div>
    }
}
