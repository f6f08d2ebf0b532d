//! The Timeline of a written history. Over each send and delivery lies a button that moves it.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::app::Revision;
use crate::app::view::written::{Grip, LaidOut, WrittenFigureView};
use crate::diagram::shape::{Drawing, Point};
use crate::diagram::text::Font;
use crate::diagram::timeline::Emphasis;
use crate::web::drawing::{elements, view_box};
use crate::web::hooks::{use_size, use_text_scale};
use crate::web::store::{Lab, use_lab, use_view};

/// What is drawn changes only after this much scrolling.
const SCROLL_STEP: i32 = 200;
/// In a room wider than this, a figure that has space to spare grows, by at most so many percent.
const NATURAL_WIDTH: i32 = 720;
const MOST_GROWTH: i32 = 125;
const GRIP_FONT: Font = Font::bold(14);

#[component]
pub(super) fn WrittenFigure() -> Html {
    let (lab, view) = (use_lab(), use_view(WrittenFigureView::of));
    let room = use_node_ref();
    let (size, (ruler, scale)) = (use_size(&room), use_text_scale());
    let scrolled = use_state_eq(|| 0);
    let subject = view.as_ref().as_ref().map(|view| view.subject);
    let fitted = use_memo((subject, size, scale), |_| {
        let (size, least) = (size?, scale?.max(1));
        let lay_out = |percent: i32| {
            let size = Point::new(size.width * 100 / percent, size.height * 100 / percent);
            let laid_out = lab.look(|sight| Some(LaidOut::of(sight.written()?.history, size)))?;
            let whole = laid_out.figure.size() + Point::new(laid_out.figure.gutter(), 0);
            Some((Rc::new(laid_out), percent, whole.x <= size.x && whole.y <= size.y))
        };
        let larger = (size.width * 100 / NATURAL_WIDTH).min(MOST_GROWTH);
        let grown = (larger > least).then(|| lay_out(larger)).flatten();
        grown.filter(|(.., fits)| *fits).or_else(|| lay_out(least))
    });
    // A breach that is marked comes into sight, unless an entry is being moved.
    let last_mark = view.as_ref().as_ref().and_then(|view| view.emphasis.evidence.last());
    let marked = last_mark.zip(fitted.as_ref().as_ref()).map(|(&at, (laid_out, percent, _))| {
        let figure = &laid_out.figure;
        [figure.locate(at).x, figure.gutter()].map(|it| scaled(it, *percent) as i32)
    });
    let scroller = room.clone();
    use_effect_with(marked, move |marked| {
        let Some(([x, gutter], room)) = marked.zip(scroller.cast::<Element>()) else { return };
        let width = room.client_width() - gutter;
        let is_in_sight = (0..width).contains(&(x - room.scroll_left()));
        if !is_in_sight && !matches!(room.query_selector(".written-grip:focus"), Ok(Some(_))) {
            room.set_scroll_left(x - width * 3 / 4);
        }
    });
    let set_scrolled = scrolled.setter();
    let onscroll = move |event: Event| {
        set_scrolled.set(
            event.target_unchecked_into::<Element>().scroll_left() / SCROLL_STEP * SCROLL_STEP,
        );
    };
    let content = view.as_ref().as_ref().zip(fitted.as_ref().as_ref()).zip(size);
    html! {
        <section class="written-figure" aria-label="Timeline">
            { ruler }
            <div ref={room} class="written-room" translate="no" tabindex="0" role="group" aria-label="Rows" {onscroll}>
                if let Some(((view, (laid_out, percent, _)), size)) = content {
                    { sheet(view, laid_out, *percent, [*scrolled, *scrolled + size.width + SCROLL_STEP]) }
                }
            </div>
        </section>
    }
}

/// `pixels` is the part that is in sight.
fn sheet(view: &WrittenFigureView, laid_out: &Rc<LaidOut>, percent: i32, pixels: [i32; 2]) -> Html {
    let window = pixels.map(|it| (i64::from(it) * 100 / i64::from(percent)) as i32);
    let drawn = laid_out.figure.draw(&Emphasis { window: Some(window), ..view.emphasis.clone() });
    let picture = |class: &'static str, drawing: &Drawing| {
        let [width, height] = [drawing.size.x, drawing.size.y].map(|it| scaled(it, percent));
        html! {
            <svg class={classes!("drawing", class)} style={format!("width:{width}px;height:{height}px")} viewBox={view_box(drawing.size)} aria-hidden="true">
                { elements(&drawing.shapes) }
            </svg>
        }
    };
    let is_drawn =
        |grip: &&Grip| view.is_editable && (drawn.drawn[0]..=drawn.drawn[1]).contains(&grip.at.x);
    let handle = |grip: &Grip| {
        html! { <Handle key={grip.key.clone()} grip={grip.clone()} {percent} laid_out={Shared(laid_out.clone())} /> }
    };
    html! {
        <div class="written-sheet">
            { picture("written-names", &drawn.names) }
            <div class="written-lanes">
                { picture("written-picture", &drawn.lanes) }
                <div>{ for laid_out.grips.iter().filter(is_drawn).map(handle) }</div>
            </div>
            <ul class="visually-hidden">{ for laid_out.rows.iter().map(|row| html! { <li>{ row }</li> }) }</ul>
        </div>
    }
}

fn scaled(measure: i32, percent: i32) -> i64 {
    i64::from(measure) * i64::from(percent) / 100
}

#[derive(Clone)]
struct Shared(Rc<LaidOut>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
struct HandleProps {
    grip: Grip,
    percent: i32,
    laid_out: Shared,
}

fn move_to(lab: &Lab, grip: &Grip, to: usize) {
    if to != grip.index {
        lab.dispatch(Revision::Move { process: grip.process, from: grip.index, to });
    }
}

#[component]
fn Handle(&HandleProps { ref grip, percent, ref laid_out }: &HandleProps) -> Html {
    // Where the pointer went down, and how far it has moved since, in pixels.
    let (lab, drag) = (use_lab(), use_state_eq(|| None::<(i32, i32)>));
    let set = drag.setter();
    let onpointerdown = move |event: PointerEvent| {
        if event.button() == 0 {
            let _ =
                event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
            set.set(Some((event.client_x(), 0)));
        }
    };
    let (set, start) = (drag.setter(), drag.map(|(start, _)| start));
    let onpointermove = move |event: PointerEvent| {
        start.into_iter().for_each(|start| set.set(Some((start, event.client_x() - start))));
    };
    let (set, own, laid_out) = (drag.setter(), grip.clone(), laid_out.clone());
    let onpointerup = lab.callback(move |lab, event: PointerEvent| {
        set.set(None);
        if let Some(start) = start {
            move_to(
                lab,
                &own,
                laid_out.0.place_at(&own, own.at.x + (event.client_x() - start) * 100 / percent),
            );
        }
    });
    let set = drag.setter();
    let onpointercancel = move |_| set.set(None);
    let own = grip.clone();
    let onkeydown = lab.callback(move |lab, event: KeyboardEvent| {
        let to = match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowLeft" => own.index - 1,
            "ArrowRight" => own.index + 1,
            "Home" => own.places.start,
            "End" => own.places.end - 1,
            _ => return,
        };
        event.prevent_default();
        move_to(lab, &own, to);
    });
    let shift = drag.map_or(0, |(_, shift)| shift);
    let width = if grip.is_send { 24 } else { GRIP_FONT.width(&grip.label).max(10) + 20 };
    let [x, y, width, height] = [grip.at.x, grip.at.y, width, if grip.is_send { 24 } else { 30 }]
        .map(|it| scaled(it, percent));
    let (place, count) = (grip.index - grip.places.start + 1, grip.places.len());
    html! {
        <div
            class={classes!("written-grip", grip.is_send.then_some("of-send"), (shift != 0).then_some("dragged"))}
            style={format!("left:{}px;top:{y}px;width:{width}px;height:{height}px", x + i64::from(shift))}
            role="slider"
            tabindex="0"
            title="Drag it along the lane, or press ← or →"
            aria-label={grip.name.clone()}
            aria-valuemin="1"
            aria-valuemax={count.to_string()}
            aria-valuenow={place.to_string()}
            aria-valuetext={format!("place {place} of {count}")}
            {onpointerdown}
            {onpointermove}
            {onpointerup}
            {onpointercancel}
            {onkeydown}
        >
            if shift != 0 && !grip.is_send { { &grip.label } }
        </div>
    }
}
