//! Dragging a process.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::app::view::network::NetworkView;
use crate::diagram::shape::{Point, Target};
use crate::model::ProcessId;
use crate::web::drawing::target_of;
use crate::web::hooks::use_window_event;

/// A press that moves fewer pixels than this is a click.
const SLACK: f32 = 6.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Grip {
    #[default]
    Open,
    Pressing(ProcessId, Point),
    Holding(ProcessId, Point),
    /// A drag has ended, and the browser may yet report a click.
    Released,
}

impl Grip {
    fn is_closed(self) -> bool {
        matches!(self, Self::Pressing(..) | Self::Holding(..))
    }
}

pub(super) struct Drag {
    /// The process that is being dragged, and where it is.
    pub held: Option<(ProcessId, Point)>,
    /// For every pointer event in the picture.
    pub pointer: Callback<PointerEvent>,
    /// Whether the click that is being heard is only the end of a drag.
    pub ends_with_click: Callback<(), bool>,
}

#[hook]
pub(super) fn use_drag(
    svg: &NodeRef,
    view: &Rc<NetworkView>,
    point_of: &Callback<MouseEvent, Option<Point>>,
    ondrop: Callback<(ProcessId, Point)>,
) -> Drag {
    let (grip, redraw) = (use_mut_ref(Grip::default), use_force_update());
    if use_mut_ref(|| view.generation).replace(view.generation) != view.generation {
        grip.replace(Grip::Open);
    }
    let set = {
        let grip = grip.clone();
        move |next: Grip| {
            if [grip.replace(next), next].iter().any(|it| matches!(it, Grip::Holding(..))) {
                redraw.force_update();
            }
        }
    };
    use_window_event("keydown", {
        let (grip, set) = (grip.clone(), set.clone());
        Callback::from(move |event: Event| {
            let is_holding = matches!(*grip.borrow(), Grip::Holding(..));
            if is_holding && event.dyn_ref::<KeyboardEvent>().is_some_and(|it| it.key() == "Escape")
            {
                event.prevent_default();
                set(Grip::Released);
            }
        })
    });
    // WebKit selects the text that a drag passes over, even if it began where none can be.
    use_window_event("selectstart", {
        let grip = grip.clone();
        Callback::from(move |event: Event| {
            if grip.borrow().is_closed() {
                event.prevent_default();
            }
        })
    });
    // A finger on a process drags it, and anywhere else scrolls. `touch-action` cannot say that
    // of a part of an SVG.
    use_effect_with(svg.clone(), {
        let grip = grip.clone();
        move |svg: &NodeRef| {
            let hold_still = move |event: &Event| {
                if grip.borrow().is_closed() {
                    event.prevent_default();
                }
            };
            let options = EventListenerOptions::enable_prevent_default();
            let listener = svg
                .get()
                .map(|svg| EventListener::new_with_options(&svg, "touchmove", options, hold_still));
            || drop(listener)
        }
    });
    let pointer = {
        let (grip, svg, view, point_of) =
            (grip.clone(), svg.clone(), view.clone(), point_of.clone());
        Callback::from(move |event: PointerEvent| {
            let Some(at) = point_of.emit(MouseEvent::clone(&event)).filter(|_| event.is_primary())
            else {
                return;
            };
            let now = *grip.borrow();
            match (event.type_().as_str(), now) {
                ("pointerdown", _) => set(match target_of(&event, &view.network.drawing.shapes) {
                    Some(Target::Process(process)) if event.button() == 0 => {
                        Grip::Pressing(process, at)
                    }
                    _ => Grip::Open,
                }),
                ("pointermove", Grip::Pressing(process, start)) if event.buttons() == 1 => {
                    if start.distance(at) > SLACK {
                        svg.cast::<Element>()
                            .map(|svg| svg.set_pointer_capture(event.pointer_id()));
                        set(Grip::Holding(process, at));
                    }
                }
                ("pointermove", Grip::Holding(process, _)) => set(Grip::Holding(process, at)),
                ("pointerup", Grip::Holding(process, _)) => {
                    set(Grip::Released);
                    ondrop.emit((process, at));
                }
                (_, Grip::Released) => {}
                _ => set(Grip::Open),
            }
        })
    };
    let held =
        if let Grip::Holding(process, at) = *grip.borrow() { Some((process, at)) } else { None };
    let ends_with_click = Callback::from(move |()| grip.replace(Grip::Open) == Grip::Released);
    Drag { held, pointer, ends_with_click }
}
