//! The Timeline panel: its level switch, and the figure or the table that the level stands for.

mod fault_handle;
mod figure;
mod grip;
mod legend;
mod logs;

use yew::prelude::*;

use self::figure::Figure;
pub(super) use self::legend::Legend;
use self::logs::Logs;
use super::browser::aria;
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Icon, Menu, MenuItem, inert};
use crate::app::view::timeline::MarkedView;
use crate::app::{Dialog, Go, Show, Sight};
use crate::diagram::Level;
use crate::diagram::timeline::Zoom;
use crate::model::{Label, ProcessId};

#[component]
pub(super) fn Timeline() -> Html {
    let (lab, level) = (use_lab(), *use_view(|sight: &Sight| sight.screen.level));
    let zoom = use_state_eq(Zoom::default);
    let onzoom =
        use_callback(zoom.clone(), |inward, zoom| zoom.set(zoom.turned(inward).unwrap_or(**zoom)));
    let choice = |choice: Level| {
        html! {
            <button type="button" aria-pressed={aria(choice == level)} onclick={lab.on(Show::Level(choice))}>
                { choice.title() }
            </button>
        }
    };
    html! {
        <section class="timeline" aria-label="Timeline">
            <div class="timeline-head">
                if level == Level::Logs {
                    <h2>{ "Logs" }<small>{ "what each application has seen" }</small></h2>
                }
                <Marked />
                <div class="segments" role="group" aria-label="Level">{ for Level::ALL.map(choice) }</div>
                { tools(&lab, (level != Level::Logs).then_some(*zoom), &onzoom) }
            </div>
            if level == Level::Logs { <Logs /> } else { <Figure zoom={*zoom} {onzoom} /> }
        </section>
    }
}

/// A table has no `zoom`.
fn tools(lab: &Lab, zoom: Option<Zoom>, onzoom: &Callback<bool>) -> Html {
    let item = |name: &'static str, inward, limit: &str| {
        let refusal = zoom?.turned(inward).is_none().then(|| limit.into());
        Some(
            html! { <MenuItem stays=true {refusal} onclick={onzoom.reform(move |()| inward)}>{ name }</MenuItem> },
        )
    };
    html! {
        <Menu label={Icon::More.html()} name="Zoom and legend" class="timeline-tools" button_class="quiet compact square">
            { item("Zoom in", true, "This is the closest zoom.") }
            { item("Zoom out", false, "This is the overview.") }
            <MenuItem onclick={lab.on(Show::Dialog(Some(Dialog::Legend)))}>{ "Legend" }</MenuItem>
            <OptionItems />
        </Menu>
    }
}

/// Headers, and See as each process. Choosing what is on switches it off.
#[component]
fn OptionItems() -> Html {
    let lab = use_lab();
    let view =
        use_view(|sight: &Sight| (sight.screen.options, sight.trace().names.processes.clone()));
    let (options, processes) = &*view;
    let see_as = |(id, name): (u8, &Label)| {
        let is_on = options.seen_as == Some(id);
        let onclick = lab.on(Show::SeeAs((!is_on).then_some(ProcessId(id))));
        html! { <MenuItem checked={is_on} {onclick}>{ format!("See as {}", name.as_str()) }</MenuItem> }
    };
    html! {
        <>
            <MenuItem checked={options.headers} detail="Sequence numbers, vectors and the total order" onclick={lab.on(Show::Headers(!options.headers))}>
                { "Headers" }
            </MenuItem>
            { for (0..).zip(processes).map(see_as) }
        </>
    }
}

#[component]
fn Marked() -> Html {
    let (lab, view) = (use_lab(), use_view(MarkedView::of));
    let step = |(at, line): &(usize, String)| {
        html! { <Button class="compact" hint={line.clone()} onclick={lab.on(Go::Seek(*at))}>{ at.to_string() }</Button> }
    };
    html! {
        <div class="timeline-marked">
            if !view.evidence.is_empty() {
                <span class="evidence-steps">{ "Evidence, at steps" }{ for view.evidence.iter().map(step) }</span>
            }
            if let Some(seen_as) = &view.seen_as {
                <Button class="compact" hint="Lift the cover" pressed=true onclick={lab.on(Show::SeeAs(None))}>
                    <span>{ inert(seen_as) }</span>{ Icon::Close.html() }
                </Button>
            }
            if let Some(following) = &view.following {
                <Button class="compact" hint="Stop following" pressed=true onclick={lab.on(Show::Highlight(None))}>
                    <span>{ inert(following) }</span>{ Icon::Close.html() }
                </Button>
            }
        </div>
    }
}
