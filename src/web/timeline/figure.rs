//! The figure, in a box that scrolls. An empty sheet as large as all of it gives the box its scroll
//! bars, and only the part near what is in sight is drawn on that.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::fault_handle::FaultSlider;
use super::grip::GripButton;
use crate::app::view::timeline::{
    Extent, FaultHandle, FigureView, Grip, KEYS, KeyResponse, Viewport,
};
use crate::app::{Show, Sight};
use crate::diagram::shape::{Point, Target};
use crate::diagram::timeline::{Sheet, Zoom};
use crate::web::drawing::{elements, target_of, view_box};
use crate::web::hooks::{use_size, use_text_scale};
use crate::web::store::{Lab, use_lab, use_view_with};

/// How far the wheel turns, or fingers spread, for one zoom.
const WHEEL_PER_ZOOM: i32 = 50;

#[derive(PartialEq, Properties)]
pub(super) struct FigureProps {
    pub(super) zoom: Zoom,
    /// Told whether to zoom inward.
    pub(super) onzoom: Callback<bool>,
}

#[component]
pub(super) fn Figure(&FigureProps { zoom, ref onzoom }: &FigureProps) -> Html {
    let room = use_node_ref();
    let (size, (ruler, text_scale)) = (use_size(&room), use_text_scale());
    let extent = size.zip(text_scale).map(|(size, text_scale)| Extent {
        size: Point::new(size.width, size.height),
        text_scale,
        zoom,
    });
    html! {
        <div class="timeline-body">
            { ruler }
            <div ref={room} class="timeline-room" />
            if let Some(extent) = extent { <Scroller {extent} {onzoom} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ScrollerProps {
    extent: Extent,
    onzoom: Callback<bool>,
}

/// Lets a handler move the viewport, or point into it.
#[derive(Clone)]
struct Handle {
    lab: Lab,
    viewport: Rc<RefCell<Viewport>>,
    /// Counts such changes, since the view cannot know of them.
    nudges: UseReducerDispatcher<Nudges>,
}

#[derive(Default, PartialEq)]
struct Nudges(usize);

impl Reducible for Nudges {
    type Action = ();

    fn reduce(self: Rc<Self>, (): ()) -> Rc<Self> {
        Rc::new(Self(self.0 + 1))
    }
}

impl Handle {
    /// The figure is drawn again if `handle` says so.
    fn on<E>(&self, handle: impl Fn(&Sight, &mut Viewport, E) -> bool + 'static) -> Callback<E> {
        let Self { lab, viewport, nudges } = self.clone();
        Callback::from(move |event| {
            if lab.look(|sight| handle(sight, &mut viewport.borrow_mut(), event)) {
                nudges.dispatch(());
            }
        })
    }
}

#[component]
fn Scroller(ScrollerProps { extent, onzoom }: &ScrollerProps) -> Html {
    let (lab, scroller, nudges) = (use_lab(), use_node_ref(), use_reducer(Nudges::default));
    let viewport = use_mut_ref(Viewport::default);
    let handle =
        Handle { lab: lab.clone(), viewport: viewport.clone(), nudges: nudges.dispatcher() };
    let view =
        use_view_with((*extent, nudges.0), move |sight: &Sight, &(extent, _): &(Extent, usize)| {
            FigureView::of(sight, &mut viewport.borrow_mut(), extent)
        });
    let node = scroller.clone();
    use_effect_with(view.scroll, move |scroll| {
        if let Some(scroller) = node.cast::<Element>().filter(|_| scroll.moves > 0) {
            scroller.scroll_to_with_x_and_y(scroll.to.x.into(), scroll.to.y.into());
        }
    });
    let (node, wheel_lab) = (scroller.clone(), lab.clone());
    use_effect_with(onzoom.clone(), move |onzoom| {
        let listener = node.cast().map(|scroller| hear_wheel(wheel_lab, scroller, onzoom.clone()));
        || drop(listener)
    });

    let onscroll = handle.on(|_, viewport, event: Event| {
        let scroller = event.target_unchecked_into::<Element>();
        viewport.scrolled(Point::new(scroller.scroll_left(), scroller.scroll_top()))
    });
    let (viewport, onzoom) = (handle.viewport.clone(), onzoom.clone());
    let onkeydown = lab.callback(move |lab, event: KeyboardEvent| {
        let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
        let response =
            lab.look(|sight| viewport.borrow().press(sight, &event.key(), event.shift_key()));
        let Some(response) = response.filter(|_| is_plain) else { return };
        event.prevent_default();
        match response {
            KeyResponse::Act(action) => lab.dispatch(action),
            KeyResponse::Zoom { inward } => onzoom.emit(inward),
        }
    });
    html! {
        <>
            <div
                ref={scroller}
                class="timeline-scroller"
                tabindex="0"
                role="application"
                aria-label="Events of each process. The Logs level has them as a table"
                aria-describedby="timeline-keys"
                {onscroll}
                {onkeydown}
            >
                { sheet(&handle, &view) }
            </div>
            <p class="timeline-hint keys" id="timeline-keys">{ KEYS }</p>
            if let Some(hint) = &view.hint { <p class="timeline-hint" translate="no">{ hint }</p> }
        </>
    }
}

fn sheet(handle: &Handle, view: &Rc<FigureView>) -> Html {
    let Sheet { names, lanes, drawn: [left, right] } = &view.sheet;
    let pixels = |measure: i32| i64::from(measure) * i64::from(view.scale) / 100;
    let (height, offset) = (pixels(lanes.size.y), pixels(*left) as i32);
    // No shape of the lanes takes the pointer, so offsets are from the drawing's own corner.
    let point = move |event: &MouseEvent| Point::new(event.offset_x() + offset, event.offset_y());
    let viewport = handle.viewport.clone();
    let onclick = handle.lab.callback(move |lab, event: MouseEvent| {
        let actions = lab.look(|sight| viewport.borrow_mut().click(sight, point(&event)));
        actions.into_iter().for_each(|action| lab.dispatch(action));
    });
    let onpointermove = handle
        .on(move |sight, viewport, event: PointerEvent| viewport.hover(sight, Some(point(&event))));
    let onpointerleave = handle.on(|sight, viewport, _: PointerEvent| viewport.hover(sight, None));
    let shown = view.clone();
    let select = handle.lab.callback(move |lab, event: MouseEvent| {
        if let Some(Target::Process(process)) = target_of(&event, &shown.sheet.names.shapes) {
            lab.dispatch(Show::Select(process));
        }
    });
    let viewport = handle.viewport.clone();
    let ondrop = handle.lab.callback(move |lab, (grip, pixels): (Grip, i32)| {
        let action = lab.look(|sight| viewport.borrow().drop_grip(sight, &grip, pixels));
        action.into_iter().for_each(|action| lab.dispatch(action));
    });
    let grip = |grip: &Grip| html! { <GripButton key={grip.key.clone()} grip={grip.clone()} percent={view.scale} ondrop={&ondrop} /> };
    let fault = |it: &FaultHandle| html! { <FaultSlider key={format!("{:?}", it.fault)} handle={it.clone()} percent={view.scale} /> };
    html! {
        <div class="timeline-sheet" translate="no" style={format!("width:{}px", pixels(names.size.x) + pixels(lanes.size.x))}>
            <svg
                class="drawing timeline-names"
                width={pixels(names.size.x).to_string()}
                height={height.to_string()}
                viewBox={view_box(names.size)}
                aria-hidden="true"
                onclick={select}
            >
                { elements(&names.shapes) }
            </svg>
            <svg
                class={classes!("drawing", "timeline-lanes", view.is_whole.then_some("whole"), view.hint.is_some().then_some("on-step"))}
                style={format!("margin-left:{offset}px")}
                width={pixels(right - left).to_string()}
                height={height.to_string()}
                viewBox={format!("{left} 0 {} {}", right - left, lanes.size.y)}
                aria-hidden="true"
                {onclick}
                {onpointermove}
                {onpointerleave}
            >
                { elements(&lanes.shapes) }
            </svg>
            <div class="timeline-grips" style={format!("left:{}px", pixels(names.size.x))}>
                <>{ for view.grips.iter().map(grip) }</>
                <>{ for view.faults.iter().map(fault) }</>
            </div>
        </div>
    }
}

/// The wheel scrolls along time if the lanes all fit. With Ctrl, as in a pinch, it zooms.
fn hear_wheel(lab: Lab, scroller: Element, onzoom: Callback<bool>) -> EventListener {
    let (target, mut turned) = (scroller.clone(), 0);
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&target, "wheel", options, move |event| {
        let wheel: &WheelEvent = event.unchecked_ref();
        let (across, down) = (wheel.delta_x() as i32, wheel.delta_y() as i32);
        if wheel.ctrl_key() {
            event.prevent_default();
            turned += down;
            if turned.abs() >= WHEEL_PER_ZOOM {
                onzoom.emit(std::mem::take(&mut turned) < 0);
            }
        } else if across == 0
            && scroller.scroll_height() <= scroller.client_height()
            && scroller.scroll_width() > scroller.client_width()
            // In a course's page, the wheel belongs to that page.
            && !lab.look(|sight| sight.screen.embed)
        {
            event.prevent_default();
            scroller.set_scroll_left(scroller.scroll_left() + down);
        }
    })
}
