//! The bar at the bottom, which moves through the run and between its branches.

use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::next_steps::why_settled;
use super::share::open_in_full;
use super::state::{Action, State};
use super::store::{Lab, use_lab};
use super::widgets::{Button, Icon, Menu, MenuItem, kept, when_shown};
use crate::model::Step;
use crate::narration::Sentence;
use crate::play::{Session, needs_reconfiguring};

pub(super) const PLAY_BUTTON: &str = "play";

/// Its name, and how long it stays on a step, in milliseconds.
type Speed = (&'static str, u32);

const SPEEDS: [Speed; 5] = [("½×", 3000), ("1×", 1500), ("2×", 750), ("4×", 375), ("16×", 94)];
/// In bytes of a note.
const READ_IN_HALF_A_STEP: u32 = 16;

#[component]
pub(super) fn Transport() -> Html {
    let lab = use_lab();
    let speed = use_state(|| SPEEDS[1]);
    use_playback(&lab, speed.1);
    let state = lab.state();
    let (position, last) = (state.session.position(), state.last_position());
    let ends = Ends {
        at_start: (position == 0).then_some("This is the start of the run."),
        at_end: state.step_refusal(),
    };
    let scrub = lab.callback(|lab, event: InputEvent| {
        let value = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        lab.dispatch(Action::Scrub(value as usize));
    });
    let place = format!("step {position} of {last}");
    html! {
        <section class="transport" aria-label="Transport">
            <div class="moves">{ kept((ends, speed, state.playing, state.is_welcoming()), moves) }</div>
            <div class="shortcuts">
                { shortcut(&state, "Settle", "Take every enabled step, until none is left (S)") }
                { shortcut(&state, "Reconfigure", "Start the changes that a failure detector would (R)") }
            </div>
            <div class="scrubber">
                { kept(ends.at_start, |lab, &refusal| {
                    leap(lab, Icon::SkipBack, "Previous note or configuration event", refusal, Action::PreviousLandmark)
                }) }
                <input
                    type="range"
                    aria-label="Position"
                    aria-valuetext={place.clone()}
                    max={last.to_string()}
                    value={position.to_string()}
                    style={format!("--played: {}%", 100 * position / last.max(1))}
                    oninput={scrub}
                />
                { kept(ends.at_end, |lab, &refusal| {
                    leap(lab, Icon::Skip, "Next note or configuration event", refusal, Action::NextLandmark)
                }) }
                <p class="position">{ place }</p>
            </div>
            { branches(&lab) }
            if state.embed {
                <Button onclick={lab.callback(|lab, ()| open_in_full(&lab.state()))}>{ "Open in EVS Lab" }</Button>
            }
        </section>
    }
}

/// Why the run cannot be moved back, or on.
#[derive(Clone, Copy, PartialEq)]
struct Ends {
    at_start: Option<&'static str>,
    at_end: Option<&'static str>,
}

fn moves(lab: &Lab, subject: &(Ends, UseStateHandle<Speed>, bool, bool)) -> Html {
    let &(Ends { at_start, at_end }, ref speed, is_playing, is_welcoming) = subject;
    let (play_icon, play_name) =
        if is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let speed_item = |each: Speed| {
        let speed = speed.clone();
        html! { <MenuItem checked={*speed == each} onclick={move |()| speed.set(each)}>{ each.0 }</MenuItem> }
    };
    html! {
        <>
            { leap(lab, Icon::Rewind, "To the start", at_start, Action::Seek(0)) }
            <Button hint="Go back a step, or undo a shortcut (←)" refusal={at_start.map(Sentence::from)} onclick={lab.on(Action::Back)}>
                { Icon::Back.html() }{ "Back" }
            </Button>
            <Button
                class={classes!((!is_welcoming).then_some("primary"))}
                hint="Take the next step (→)"
                refusal={at_end.map(Sentence::from)}
                onclick={lab.on(Action::Step)}
            >
                { "Step" }{ Icon::Forward.html() }
            </Button>
            <button type="button" id={PLAY_BUTTON} class="button" onclick={lab.on(Action::SetPlaying(!is_playing))}>
                { play_icon.html() }{ play_name }
            </button>
            <Menu class="upward speed" label={html! { <><span class="visually-hidden">{ "Speed " }</span>{ speed.0 }</> }}>
                { for SPEEDS.map(speed_item) }
            </Menu>
        </>
    }
}

fn leap(lab: &Lab, icon: Icon, label: &'static str, refusal: Option<&str>, action: Action) -> Html {
    html! { <Button class="leap" {label} refusal={refusal.map(Sentence::from)} onclick={lab.on(action)}>{ icon.html() }</Button> }
}

#[hook]
fn use_playback(lab: &Lab, step_ms: u32) {
    let state = lab.state();
    let position = state.session.position();
    let delay = state.playing.then(|| step_ms * half_steps_here(&state.session) / 2);
    let tick = lab.on(Action::Tick);
    use_effect_with((delay, position), |&(delay, _)| {
        let timer = delay.map(|delay| Timeout::new(delay, move || tick.emit(())));
        || drop(timer)
    });
}

/// How long playback stays here: briefly on packets and acks, and long enough to read a note.
fn half_steps_here(session: &Session) -> u32 {
    let (run, position) = (session.run(), session.position());
    let note_bytes: usize = run.notes_at(position).map(str::len).sum();
    let last = run.history().steps()[..position].last();
    let is_routine =
        matches!(last, Some(Step::Receive(_) | Step::Ack { .. } | Step::Change { .. }));
    2 - u32::from(is_routine) + note_bytes.min(1000) as u32 / READ_IN_HALF_A_STEP
}

impl State {
    /// Why `settle` or `reconfigure` may not be played here, or would do nothing.
    pub(super) fn shortcut_refusal(&self, line: &str) -> Option<Sentence> {
        let world = self.session.world();
        let is_changing = world.everyone().iter().any(|id| world.process(id).phase.is_changing());
        let idle = match line {
            _ if self.concealed => None,
            "settle" if world.is_settled() => Some(why_settled(world)),
            "reconfigure" if !needs_reconfiguring(world) && is_changing => Some(
                "A change is under way, and no operational process has cause to start another.",
            ),
            "reconfigure" if !needs_reconfiguring(world) => Some(
                "No operational process has cause to start a change: each reaches exactly the members of its configuration. Split the network, heal it or FAIL a process first.",
            ),
            _ => None,
        };
        idle.map(Into::into).or_else(|| self.line_refusal(line))
    }
}

fn shortcut(state: &State, name: &'static str, hint: &'static str) -> Html {
    let refusal = state.shortcut_refusal(&name.to_ascii_lowercase());
    kept((name, hint, refusal), |lab, &(name, hint, ref refusal)| {
        let onclick = lab.on(Action::Play(name.to_ascii_lowercase()));
        html! { <Button {hint} refusal={refusal.clone()} {onclick}>{ name }</Button> }
    })
}

fn branches(lab: &Lab) -> Html {
    let state = lab.state();
    let (current, count) = (state.session.current_branch(), state.session.branches().len());
    if count == 1 {
        return Html::default();
    }
    html! {
        <div class="branches">
            if let Some(left) = state.left_branch {
                <Button label={format!("Return to branch {}", left + 1)} onclick={lab.on(Action::SwitchBranch(left))}>
                    { Icon::Return.html() }
                </Button>
            }
            <Menu class="upward" label={Html::from(format!("branch {} of {count}", current + 1))}>
                { when_shown(lab, branch_items) }
            </Menu>
        </div>
    }
}

fn branch_items(lab: &Lab) -> Html {
    let state = lab.state();
    let session = &state.session;
    let item = |branch| {
        let detail = (!state.concealed).then(|| AttrValue::from(describe(session, branch)));
        html! {
            <MenuItem checked={branch == session.current_branch()} {detail} onclick={lab.on(Action::SwitchBranch(branch))}>
                { format!("Branch {}", branch + 1) }
            </MenuItem>
        }
    };
    (0..session.branches().len()).map(item).collect()
}

/// What sets a branch apart from the current one.
fn describe(session: &Session, branch: usize) -> String {
    let (run, shared) = (&session.branches()[branch], session.shared_steps(branch));
    let (script, steps) = (run.script(), run.len());
    let summary =
        format!("{steps} step{} under {}", if steps == 1 { "" } else { "s" }, script.rules());
    match run.line_leading_to(shared + 1).filter(|_| shared < steps) {
        Some(line) => {
            format!(
                "{summary}; parts after step {shared}, with “{}”",
                script.source(&script.lines()[line])
            )
        }
        None => summary,
    }
}
