//! The button over a send or a delivery of a history, which moves it along its lane.

use web_sys::Element;
use yew::prelude::*;

use crate::app::view::timeline::Grip;
use crate::diagram::text::Font;
use crate::web::store::use_lab;

const LABEL_FONT: Font = Font::bold(14);

#[derive(PartialEq, Properties)]
pub(super) struct GripButtonProps {
    pub(super) grip: Grip,
    /// The scale of the figure.
    pub(super) percent: i32,
    /// Told how many CSS pixels it was dragged.
    pub(super) ondrop: Callback<(Grip, i32)>,
}

#[component]
pub(super) fn GripButton(
    &GripButtonProps { ref grip, percent, ref ondrop }: &GripButtonProps,
) -> Html {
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
    let (set, own, ondrop) = (drag.setter(), grip.clone(), ondrop.clone());
    let onpointerup = move |event: PointerEvent| {
        set.set(None);
        if let Some(start) = start {
            ondrop.emit((own.clone(), event.client_x() - start));
        }
    };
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
        own.moved_to(to).into_iter().for_each(|action| lab.dispatch(action));
    });
    let shift = drag.map_or(0, |(_, shift)| shift);
    let width = if grip.is_send { 24 } else { LABEL_FONT.width(&grip.label).max(10) + 20 };
    let [x, y, width, height] = [grip.at.x, grip.at.y, width, if grip.is_send { 24 } else { 30 }]
        .map(|it| i64::from(it) * i64::from(percent) / 100);
    let (place, count) = (grip.index - grip.places.start + 1, grip.places.len());
    html! {
        <div
            class={classes!("timeline-grip", grip.is_send.then_some("of-send"), (shift != 0).then_some("dragged"))}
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
