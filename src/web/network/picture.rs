//! The drawing, and what the pointer and the keys do in it.

use web_sys::Element;
use yew::prelude::*;

use super::drag::use_drag;
use super::flights::Flights;
use super::motion::use_motion;
use crate::app::view::network::{Control, NetworkView, Reaction, SheetTopic, dropping, pressing};
use crate::diagram::shape::{Point, Shape, Target};
use crate::model::ProcessId;
use crate::web::browser::aria;
use crate::web::drawing::{element, elements, target_of, view_box};
use crate::web::store::{use_lab, use_view_with};

#[derive(PartialEq, Properties)]
pub(super) struct PictureProps {
    pub size: Point,
    /// Opens a sheet on a subject, at the foot of the panel or else at its head, or closes it.
    pub ask: Callback<Option<(SheetTopic, bool)>>,
}

#[component]
pub(super) fn Picture(props: &PictureProps) -> Html {
    let (lab, view) = (use_lab(), use_view_with(props.size, NetworkView::of));
    let (network, svg) = (&view.network, use_node_ref());
    let size = network.drawing.size;
    use_motion(&svg, &view);

    let point_of = {
        let svg = svg.clone();
        Callback::from(move |event: MouseEvent| {
            let frame = svg.cast::<Element>()?.get_bounding_client_rect();
            let scaled = |at: i32, from: f64| {
                ((f64::from(at) - from) * f64::from(size.x) / frame.width()) as i32
            };
            Some(Point::new(
                scaled(event.client_x(), frame.left()),
                scaled(event.client_y(), frame.top()),
            ))
        })
    };
    // A sheet leaves in view the half of the picture that it is about.
    let react = {
        let ask = props.ask.clone();
        lab.callback(move |lab, (reaction, at): (Option<Reaction>, Point)| match reaction {
            Some(Reaction::Act(action)) => lab.dispatch(action),
            Some(Reaction::Ask(subject)) => ask.emit(Some((subject, 2 * at.y < size.y))),
            None => ask.emit(None),
        })
    };
    let effect_of = {
        let (lab, view) = (lab.clone(), view.clone());
        move |(process, at)| {
            lab.look(|sight| dropping(sight, process, view.network.plan.landing(process, at)))
        }
    };
    let ondrop = react.reform({
        let effect_of = effect_of.clone();
        move |held: (ProcessId, Point)| (effect_of(held).map(|(_, reaction)| reaction), held.1)
    });
    let drag = use_drag(&svg, &view, &point_of, ondrop);

    // Between two processes there is a link, even if none is drawn.
    let target_at = {
        let view = view.clone();
        move |event: &Event, at: Point| {
            let link =
                || view.network.plan.link_near(at).map(|[from, to]| Target::Link { from, to });
            target_of(event, &view.network.drawing.shapes).or_else(link)
        }
    };
    let press = {
        let view = view.clone();
        lab.callback(move |lab, (target, at): (Option<Target>, Point)| {
            react.emit((
                target.and_then(|it| lab.look(|sight| pressing(sight, &view.network, it))),
                at,
            ));
        })
    };
    let onclick = {
        let (press, target_at, point_of) = (press.clone(), target_at.clone(), point_of.clone());
        let ends_drag = drag.ends_with_click.clone();
        move |event: MouseEvent| {
            if let Some(at) = point_of.emit(event.clone()).filter(|_| !ends_drag.emit(())) {
                press.emit((target_at(&event, at), at));
            }
        }
    };
    let onkeydown = {
        let view = view.clone();
        move |event: KeyboardEvent| {
            if matches!(event.key().as_str(), "Enter" | " ") {
                event.prevent_default();
                press.emit((target_of(&event, &view.network.drawing.shapes), Point::default()));
            }
        }
    };
    let pointed = use_state_eq(|| None::<(usize, [ProcessId; 2])>);
    let onpointermove = {
        let (point, pointer, generation) =
            (pointed.setter(), drag.pointer.clone(), view.generation);
        move |event: PointerEvent| {
            let hovers = event.pointer_type() == "mouse" && event.buttons() == 0;
            let at = point_of.emit(MouseEvent::clone(&event)).filter(|_| hovers);
            point.set(match at.and_then(|at| target_at(&event, at)) {
                Some(Target::Link { from, to }) => Some((generation, [from, to])),
                _ => None,
            });
            pointer.emit(event);
        }
    };
    let link =
        pointed.filter(|(generation, _)| *generation == view.generation).map(|(_, link)| link);
    let overlay = match (drag.held, link) {
        (Some(held @ (process, at)), _) => {
            let effect = effect_of(held).map(|(words, _)| words.to_string());
            network.dragging(process, at, effect.as_deref())
        }
        (None, link) => link.map(|link| network.pointed_link(link)).unwrap_or_default(),
    };

    let part = |shape: &Shape| {
        let control = view.controls.iter().find(|control| control.key == shape.key).cloned();
        html! { <Part key={shape.key.to_string()} shape={shape.clone()} {control} /> }
    };
    let delivered =
        network.drawing.shapes.iter().filter(|shape| Some(shape.key) == network.delivery);
    let leaving: Vec<Shape> =
        delivered.map(|it| Shape { target: None, key: "leaving".into(), ..it.clone() }).collect();
    let class = classes!(
        "drawing",
        (size == props.size).then_some("fits"),
        drag.held.map(|_| "dragging"),
        link.map(|_| "on-link")
    );
    html! {
        <>
            <svg
                ref={svg}
                {class}
                viewBox={view_box(size)}
                role="group"
                aria-label="Processes, and packets in flight"
                {onclick}
                {onkeydown}
                {onpointermove}
                onpointerdown={&drag.pointer}
                onpointerup={&drag.pointer}
                onpointercancel={&drag.pointer}
                onpointerleave={pointed.setter().to_callback().reform(|_| None)}
            >
                <g>{ network.drawing.shapes.iter().map(part).collect::<Html>() }</g>
                <g class="overlay" aria-hidden="true">{ elements(&[leaving, overlay].concat()) }</g>
            </svg>
            if view.is_live {
                <Flights plan={network.plan.clone()} {size} fits={size == props.size} />
            }
            if view.invites && view.controls.len() > 1 {
                <p class="network-hint" translate="yes">{ "Drag a process away to split the network" }</p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct PartProps {
    shape: Shape,
    control: Option<Control>,
}

#[component]
fn Part(props: &PartProps) -> Html {
    let mut tag = element(&props.shape);
    match &props.control {
        Some(control) => {
            tag.add_attribute("role", "button");
            tag.add_attribute("tabindex", "0");
            tag.add_attribute("aria-label", control.description.clone());
            if let Some((name, is_selected)) = &control.process {
                tag.add_attribute("data-process", name.clone());
                tag.add_attribute("aria-pressed", aria(*is_selected));
            }
        }
        None => tag.add_attribute("aria-hidden", "true"),
    }
    tag.into()
}
