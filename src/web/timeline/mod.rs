//! The Timeline panel. An empty sheet as wide as the run gives it its scroll bar, and a drawing
//! that stays in place shows the part that is scrolled to.

mod figure;
mod footer;
mod input;
mod legend;
mod tools;
mod viewport;

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

pub(super) use self::figure::thumbnail;
use self::figure::{Figure, group, view_box};
use self::viewport::Viewport;
use super::hooks::use_size;
use super::state::{Action, State};
use super::store::{Lab, use_lab};
use super::widgets::{Panel, kept};
use crate::diagram::old_shape::{Point, Shape, path_data};
use crate::diagram::timeline::View;

/// How much of a lane, above and below its middle, is kept in sight when the lanes overflow.
const LANE_REACH: i32 = 30;

/// What the panel remembers between renders.
#[derive(Default)]
struct Memory {
    view: Viewport,
    figure: Figure,
    /// The position under the pointer.
    pointed: Option<usize>,
    shows_legend: bool,
    /// How many of the view's moves the element has been scrolled to.
    moves_made: usize,
}

/// Lets an event handler change the [`Memory`].
#[derive(Clone)]
struct Handle {
    lab: Lab,
    memory: Rc<RefCell<Memory>>,
    redraw: UseForceUpdateHandle,
}

impl Handle {
    /// The panel is drawn again if `handle` says so.
    fn on<E>(&self, handle: impl Fn(&Lab, &mut Memory, E) -> bool + 'static) -> Callback<E> {
        let Self { lab, memory, redraw } = self.clone();
        Callback::from(move |event| {
            let has_changed = handle(&lab, &mut memory.borrow_mut(), event);
            if has_changed {
                redraw.force_update();
            }
        })
    }
}

#[component]
pub(super) fn Timeline() -> Html {
    let (lab, scroller) = (use_lab(), use_node_ref());
    let handle = Handle {
        lab: lab.clone(),
        memory: use_mut_ref(Memory::default),
        redraw: use_force_update(),
    };
    let (state, size) = (lab.state(), use_size(&scroller));
    let mut memory = handle.memory.borrow_mut();
    let Memory { view, figure, pointed, shows_legend, .. } = &mut *memory;
    if let Some(size) = size {
        let left = view.left;
        view.update(&state, size);
        pointed.take_if(|at| view.left != left || *at > view.layout.steps());
    }
    use_scrolling(&handle, &scroller, view);

    let show_legend = use_memo((), |()| {
        handle.on(|_, memory, shown| std::mem::replace(&mut memory.shows_legend, shown) != shown)
    });
    let onscroll = handle.on(|_, Memory { view, pointed, moves_made, .. }, event: Event| {
        let pixels = event.target_unchecked_into::<Element>().scroll_left();
        // The browser also reports, rounded, what was set here. Before that, it may report having
        // pulled back from the end of a sheet that has shrunk.
        let has_moved = *moves_made == view.moves && (pixels - view.pixels(view.left)).abs() > 1;
        if has_moved {
            (view.left, *pointed) = (view.measure_of(pixels), None);
        }
        has_moved
    });
    let onkeydown = handle.on(|lab, memory, event: KeyboardEvent| {
        let action = input::key_action(&lab.state(), &memory.view, &event);
        if let Some(action) = action {
            event.prevent_default();
            lab.dispatch(action);
        }
        false
    });
    let tools = kept((state.timeline, (*show_legend).clone()), tools::html);
    Panel::new("Timeline", "timeline", tools).around(html! {
        <>
            <div
                ref={scroller}
                class="timeline-scroller"
                tabindex="0"
                role="application"
                aria-label="Events of each process"
                aria-describedby="timeline-keys"
                {onscroll}
                {onkeydown}
            >
                { size.map(|_| drawing(&handle, &state, view, figure, *pointed)) }
            </div>
            if size.is_some() { { footer::html(&lab, view, *pointed) } }
            if *shows_legend { { legend::dialog(show_legend.reform(|()| false)) } }
        </>
    })
}

/// Scrolls the element to where the viewport has gone, and to the lane that matters.
#[hook]
fn use_scrolling(handle: &Handle, scroller: &NodeRef, view: &Viewport) {
    let state = handle.lab.state();
    let (lab, node, memory) = (handle.lab.clone(), scroller.clone(), handle.memory.clone());
    use_effect_with((), move |()| {
        let listener = node.cast().map(|scroller| input::hear_wheel(lab, scroller));
        || drop(listener)
    });
    let position = state.session.position();
    let acting = state.session.run().history().actors(position).first().unwrap_or_default();
    let left = view.pixels(view.left);
    let [selected, acting] = [state.selected, acting].map(|lane| view.pixels(view.rows.y(lane)));
    // A hidden element cannot be scrolled, so a change of tab does it again.
    let causes = [view.moves, state.tab as usize, usize::from(state.drawer.is_some())];
    let (node, reach) = (scroller.clone(), view.pixels(LANE_REACH));
    let subject = (position, state.selected);
    let before = use_mut_ref(|| subject);
    use_effect_with((causes, subject), move |_| {
        let Some(scroller) = node.cast::<Element>() else { return };
        let before = before.replace(subject);
        let y = if before.0 == position && before != subject { selected } else { acting };
        let top = scroller.scroll_top().max(y + reach - scroller.client_height()).min(y - reach);
        scroller.set_scroll_top(top);
        scroller.set_scroll_left(left);
        memory.borrow_mut().moves_made = causes[0];
    });
}

fn drawing(
    handle: &Handle,
    state: &State,
    viewport: &Viewport,
    figure: &mut Figure,
    pointed: Option<usize>,
) -> Html {
    let Viewport { layout, rows, gutter, left, width, .. } = viewport;
    let view = View {
        moment: state.session.moment(),
        rows: *rows,
        window: [*left, left + width],
        now_line: true,
        highlighted: state.highlighted,
        evidence: &viewport.evidence,
        next: state.hovered.filter(|&it| !state.concealed && state.session.world().is_enabled(it)),
        pointed,
    };
    let onclick = handle.on(|lab, Memory { view, .. }, event: MouseEvent| {
        let target = input::target(&lab.state(), view, &event);
        match target {
            Err(process) => lab.dispatch(Action::Select(process)),
            Ok(position) => {
                // It is in sight already, and must not move from under the pointer.
                view.followed = position;
                let message = input::message_at(&lab.state(), position);
                lab.dispatch(Action::Seek(position));
                lab.dispatch(Action::Highlight(message));
            }
        }
        false
    });
    let onpointermove = handle.on(|lab, memory, event: PointerEvent| {
        let pointed = input::target(&lab.state(), &memory.view, &event).ok();
        std::mem::replace(&mut memory.pointed, pointed) != pointed
    });
    let onpointerleave = handle.on(|_, memory, _: PointerEvent| memory.pointed.take().is_some());

    let (inner, whole) = (Point { x: *width, y: rows.height() }, gutter.width + width);
    let pixels = [gutter.width + layout.width(), whole, inner.y].map(|it| viewport.pixels(it));
    let selection =
        Shape::bar("fig-selected", [1, gutter.width - 2], rows.y(state.selected), 22, 6);
    html! {
        <div class="timeline-sheet" style={path_data("width:_px", &pixels)}>
            <svg
                style={path_data("width:_px;height:_px", &pixels[1..])}
                viewBox={view_box(0, Point { x: whole, ..inner })}
                aria-hidden="true"
                {onclick}
                {onpointermove}
                {onpointerleave}
            >
                { group(vec![selection]) }
                { group(gutter.shapes.clone()) }
                <svg x={gutter.width.to_string()} width={width.to_string()} viewBox={view_box(*left, inner)}>
                    { figure.draw(layout.layers(&view)) }
                </svg>
            </svg>
        </div>
    }
}
