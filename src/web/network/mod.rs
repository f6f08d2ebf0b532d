//! The Network panel.

mod drag;
mod drawing;
mod frame;
mod links;
mod moves;
mod nodes;
mod packets;
mod sheet;

use yew::prelude::*;

use self::drag::use_drag;
use self::frame::Frame;
use self::links::links;
use self::nodes::{Announcements, nodes};
use self::packets::Departure;
use self::sheet::Subject;
use super::hooks::use_size;
use super::store::use_lab;
use super::widgets::Panel;
use crate::diagram::network::{Network as Layout, Point};
use crate::model::ProcessSet;

/// How much larger, in percent, everything is drawn for a projector.
const PRESENTATION_ZOOM: i32 = 130;

#[component]
pub(super) fn Network() -> Html {
    let lab = use_lab();
    let state = lab.state();
    let (session, body) = (&state.session, use_node_ref());
    let zoom = if state.presenting { PRESENTATION_ZOOM } else { 100 };
    let size =
        use_size(&body).map(|it| Point { x: it.width * 100 / zoom, y: it.height * 100 / zoom });
    let moment = (session.generation(), session.position());
    let (before, news) = (use_mut_ref(|| None), use_mut_ref(Announcements::default));
    let drawn = use_memo((moment, size), |_| {
        let lay_out =
            |size: Point| Layout::lay_out(session.world(), session.run().names(), size.x, size.y);
        let layout = size.map(lay_out).unwrap_or_default();
        news.borrow_mut().update(&state);
        let earlier = before.replace(Some((moment, layout.stacks.clone())));
        let stepped = earlier.filter(|(was, _)| (was.0, was.1 + 1) == moment);
        let departure =
            stepped.as_ref().and_then(|(_, stacks)| Departure::of(session, &layout, stacks));
        (layout, stepped.is_some(), departure)
    });
    let (layout, stepped, departure) = &*drawn;

    let sheet = use_state_eq(|| None::<(usize, Subject)>);
    let set_sheet = sheet.setter();
    let open = use_callback(moment.0, move |subject: Option<Subject>, &generation| {
        set_sheet.set(subject.map(|it| (generation, it)));
    });
    let subject = sheet.filter(|(generation, _)| *generation == moment.0).map(|(_, it)| it);
    let frame = Frame { element: body.clone(), zoom };
    let (drag, pointed) = (use_drag(&lab, layout, &frame), use_state_eq(ProcessSet::default));
    let hint = drag.line.as_deref().unwrap_or("drag to split or merge");
    let tools = html! {
        <>
            <span class={classes!("network-hint", drag.line.is_some().then_some("live"))}>{ hint }</span>
            { moves::menu(&lab) }
        </>
    };
    Panel { body, ..Panel::new("Network", "network", tools) }.around(html! {
        <>
            if let Some(size) = size {
                <svg
                    class={classes!("network-drawing", drag.held.map(|_| "dragging"), state.has_sought.then_some("still"))}
                    viewBox={format!("0 0 {} {}", size.x, size.y)}
                    role="group"
                    aria-label="Processes, links and packets in flight"
                >
                    { drawing::components(layout, drag.company) }
                    { links(&state, layout, &pointed, &frame, &open) }
                    { nodes(&state, layout, &drag, &news.borrow()) }
                    { packets::stacks(&lab, layout, *stepped, &open) }
                    // A bare `Option` would shift its siblings, and Yew would draw them all anew.
                    if let Some(departure) = departure { { departure.html(session.position()) } }
                </svg>
            }
            { subject.and_then(|subject| sheet::html(&lab, subject, size?, &open)).unwrap_or_default() }
        </>
    })
}
