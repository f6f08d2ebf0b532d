//! The bar at the bottom, which moves through the run.

use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::branches::Branches;
use super::browser::window;
use super::live::LiveControls;
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Icon, Menu, MenuItem};
use crate::app::view::transport::{Stretch, TransportView, stretches};
use crate::app::{Go, Show};
use crate::narration::Sentence;

/// Its name, and how many times as fast as half the usual speed it is.
type Speed = (&'static str, u32);

const SPEEDS: [Speed; 5] = [("½×", 1), ("1×", 2), ("2×", 4), ("4×", 8), ("16×", 32)];

#[component]
pub(super) fn Transport() -> Html {
    let (lab, view) = (use_lab(), use_view(TransportView::of));
    let speed = use_state(|| SPEEDS[1]);
    let tick: Callback<()> = lab.on(Go::Tick);
    use_effect_with((view.pause.map(|pause| pause * 2 / speed.1), view.position), |&(pause, _)| {
        let timer = pause.map(|pause| Timeout::new(pause, move || tick.emit(())));
        || drop(timer)
    });
    let (back, step) = (view.back_refusal.clone(), view.step_refusal.clone());
    html! {
        <section class="transport" aria-label="Transport">
            <Button hint="Go back a step, or undo a shortcut (←)" refusal={back.clone()} onclick={lab.on(Go::Back)}>
                { Icon::Back.html() }<span class="roomy">{ "Back" }</span>
            </Button>
            <Button
                class={classes!("step", view.is_step_foremost.then_some("primary"))}
                hint="Take the next step (→)"
                refusal={step.clone()}
                onclick={lab.on(Go::Step)}
            >
                { "Step" }{ Icon::Forward.html() }
            </Button>
            if view.has_playback {
                { play(&lab, view.is_playing) }
            }
            <LiveControls />
            if view.has_playback && !view.is_live {
                { leap(&lab, Icon::SkipBack, "Previous note or configuration event", back, Go::PreviousLandmark) }
            }
            { slider(&lab, &view) }
            if view.has_playback && !view.is_live {
                { leap(&lab, Icon::Skip, "Next note or configuration event", step, Go::NextLandmark) }
            }
            <p class="position"><span class="roomy">{ "step " }</span>{ format!("{} of {}", view.position, view.end) }</p>
            if view.pause.is_some() || *speed != SPEEDS[1] && !view.is_live { { speeds(&speed) } }
            <Branches />
            if view.offers_take_over {
                <Button hint="Show the actions, and play on from here yourself" onclick={lab.on(Show::TakeOver)}>
                    { "Take over" }
                </Button>
            }
            if view.is_embedded { { open_in_full(&lab) } }
        </section>
    }
}

fn open_in_full(lab: &Lab) -> Html {
    let onclick = lab.callback(|lab, ()| {
        let address = lab.look(|sight| sight.link(false));
        let _ = window().open_with_url_and_target_and_features(&address, "_blank", "noopener");
    });
    html! { <Button {onclick}><span>{ "Open" }<span class="roomy">{ " in EVS Lab" }</span></span></Button> }
}

fn play(lab: &Lab, is_playing: bool) -> Html {
    let (icon, name) = if is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    html! {
        <Button class="play" hint="Play or pause (Space)" onclick={lab.on(Go::Playing(!is_playing))}>
            { icon.html() }<span class="roomy">{ name }</span>
        </Button>
    }
}

fn speeds(speed: &UseStateHandle<Speed>) -> Html {
    let item = |each: Speed| {
        let speed = speed.clone();
        html! { <MenuItem checked={*speed == each} onclick={move |()| speed.set(each)}>{ each.0 }</MenuItem> }
    };
    let label = html! { <span><span class="visually-hidden">{ "Speed " }</span>{ speed.0 }</span> };
    html! { <Menu class="upward" {label}>{ for SPEEDS.map(item) }</Menu> }
}

fn leap(lab: &Lab, icon: Icon, label: &'static str, refusal: Option<Sentence>, go: Go) -> Html {
    html! { <Button class="quiet square leap" {label} {refusal} onclick={lab.on(go)}>{ icon.html() }</Button> }
}

fn slider(lab: &Lab, view: &TransportView) -> Html {
    let oninput = lab.callback(|lab, event: InputEvent| {
        let value = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        lab.dispatch(Go::Scrub(value as usize));
    });
    let played = 100.0 * view.position as f64 / view.end.max(1) as f64;
    html! {
        <div class="scrubber">
            <div class="track">
                <Stretches />
                <div class="ahead" style={format!("translate:{played:.2}%")} />
            </div>
            <input
                type="range"
                aria-label="Position"
                aria-valuetext={format!("step {} of {}", view.position, view.end)}
                max={view.end.to_string()}
                value={view.position.to_string()}
                {oninput}
            />
        </div>
    }
}

/// Drawn again only when the run, or how much of it may be seen, is another.
#[component]
fn Stretches() -> Html {
    let lab = use_lab();
    use_view(|sight| {
        (
            sight.version,
            sight.screen.options,
            sight.last,
            sight.end,
            sight.written().map(|it| it.history.lines.start),
        )
    });
    let stretch = |Stretch { steps, tint }| {
        html! { <div class={tint.class()} style={format!("flex-grow:{steps}")} /> }
    };
    html! { <div class="stretches">{ for lab.look(stretches).into_iter().map(stretch) }</div> }
}
