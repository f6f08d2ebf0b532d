//! Dragging a process out of its component, or into another.

use web_sys::Element;
use yew::prelude::*;

use super::frame::Frame;
use crate::diagram::network::{Network, Point, regroup};
use crate::model::{ProcessId, ProcessSet};
use crate::web::state::Action;
use crate::web::store::Lab;

/// A press that moves fewer pixels than this is a click.
const SLACK: i32 = 6;

pub(super) struct Drag {
    /// The process that is being dragged, and where it is.
    pub(super) held: Option<(ProcessId, Point)>,
    /// Whom it would join, and the line that would play, if it were dropped now.
    pub(super) company: ProcessSet,
    pub(super) line: Option<String>,
    /// For every pointer event on a process.
    pub(super) pointer: Callback<(ProcessId, PointerEvent)>,
}

#[hook]
pub(super) fn use_drag(lab: &Lab, layout: &Network, frame: &Frame) -> Drag {
    let pressed = use_mut_ref(|| None::<Point>);
    let dragged = use_state_eq(|| None::<(ProcessId, Point)>);
    let held = dragged.filter(|(process, _)| process.index() < layout.nodes.len());
    let company = held.map(|(process, at)| layout.company_at(process, at)).unwrap_or_default();
    let line = held.and_then(|(process, _)| {
        let session = &lab.state().session;
        regroup(session.world(), session.run().names(), process, company)
    });
    let (lab, frame, dragged) = (lab.clone(), frame.clone(), dragged.setter());
    let (dropped, is_held, zoom) = (line.clone(), held.is_some(), frame.zoom);
    let hear = move |(process, event): (ProcessId, PointerEvent), _: &_| {
        let Some(at) = frame.point_of(&event) else { return };
        let start = *pressed.borrow();
        match event.type_().as_str() {
            "pointerdown" if event.button() == 0 => {
                let _ = event
                    .target_unchecked_into::<Element>()
                    .set_pointer_capture(event.pointer_id());
                pressed.replace(Some(at));
            }
            "pointermove" => {
                if start.is_some_and(|start| is_held || (at - start).length() > SLACK) {
                    dragged.set(Some((process, at)));
                }
            }
            kind => {
                pressed.replace(None);
                dragged.set(None);
                if let Some(line) = dropped.clone().filter(|_| kind == "pointerup") {
                    lab.dispatch(Action::Play(line));
                }
            }
        }
    };
    let pointer = use_callback((line.clone(), is_held, zoom), hear);
    Drag { held, company, line, pointer }
}
