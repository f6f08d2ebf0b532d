//! One sentence about the last step, the script's notes, and the way out of a change that waits.

use yew::prelude::*;

use super::browser::{document, focus};
use super::state::{Action, Modal, OPENING, State};
use super::store::Lab;
use super::transport::PLAY_BUTTON;
use super::widgets::{Button, Icon, inert, prose};
use crate::lesson::mentions;
use crate::model::{ProcessId, Step};
use crate::narration::{Remedy, WayOut};
use crate::protocol::Phase;

const PURPOSE: &str = "Extended virtual synchrony (EVS) tells every process in a group which \
                       messages it shares with whom, even while the network splits and heals.";

/// A large group has a way out for each member. The last one, going back, is always kept.
const MOST_WAYS_OUT: usize = 5;

impl State {
    /// Whether this is the first screen, on which one button stands out.
    pub fn is_welcoming(&self) -> bool {
        self.session.position() == 0 && self.session.run().script().text() == OPENING
    }
}

pub(super) fn narration(lab: &Lab) -> Html {
    let state = lab.state();
    let (session, is_welcoming) = (&state.session, state.is_welcoming());
    let sentence = if is_welcoming { PURPOSE.into() } else { session.moment().narration() };
    let notes = session.run().notes_at(session.position());
    let note = |text: &str| {
        let sentence = mentions(text, session.run().naming());
        html! { <p class="note callout" dir="auto">{ prose(sentence) }</p> }
    };
    let watch = lab.callback(|lab, ()| {
        lab.dispatch(Action::SetPlaying(true));
        focus(document().get_element_by_id(PLAY_BUTTON));
    });
    html! {
        <section class={classes!("narration", is_welcoming.then_some("welcome"))} aria-label="Narration">
            <div class="stack" aria-live="polite">
                <p class="sentence" aria-atomic="true">{ prose(sentence) }</p>
                { notes.map(note).collect::<Html>() }
                if let Some(process) = blocked(&state) { { wait(lab, process) } }
            </div>
            if is_welcoming {
                <div class="invitation">
                    <Button class="primary" onclick={watch}>{ Icon::Play.html() }{ "Watch a network split" }</Button>
                    <Button class="quiet compact" onclick={lab.on(Action::Modal(Some(Modal::Lessons)))}>
                        { "or start the lessons" }
                    </Button>
                </div>
            }
        </section>
    }
}

/// A gathering process that only the user can help. One that the script is about to help is not.
fn blocked(state: &State) -> Option<ProcessId> {
    let (session, world) = (&state.session, state.session.world());
    let is_stuck = match session.run().history().steps().get(session.position()) {
        Some(Step::Start { .. } | Step::Join { .. }) => false,
        Some(_) => world.is_settled(),
        None => true,
    };
    let gatherers = world.in_phase(Phase::Gathering).filter(|p| !world.is_enabled(Step::Agree(p)));
    let chosen =
        if gatherers.contains(state.selected) { Some(state.selected) } else { gatherers.first() };
    chosen.filter(|_| is_stuck && !state.concealed)
}

/// Whom `process` waits for, if anyone, and what the user can do about it.
pub(super) fn wait(lab: &Lab, process: ProcessId) -> Html {
    let state = lab.state();
    let scene = state.session.scene();
    let Some(sentence) = scene.waiting(process) else { return Html::default() };
    let mut ways = scene.ways_out(process);
    if ways.len() > MOST_WAYS_OUT {
        ways.drain(MOST_WAYS_OUT - 1..ways.len() - 1);
    }
    let way_out = |WayOut { label, remedy }| {
        let action = match remedy {
            Remedy::Play(steps) => Action::TakeAll(steps),
            Remedy::GoBackTo(position) => {
                // Half of a `reconfigure` would leave the network as the user never set it.
                let run = state.session.run();
                Action::Seek(run.positions_of(run.lines_played_by(position)).start)
            }
        };
        html! { <Button class="compact" onclick={lab.on(action)}><span>{ inert(&label) }</span></Button> }
    };
    html! {
        <div class="wait callout warning row">
            <p>{ prose(sentence) }</p>
            { for ways.into_iter().map(way_out) }
        </div>
    }
}
