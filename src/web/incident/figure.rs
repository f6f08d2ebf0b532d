//! The report's figure. Its lanes scroll beside their names, and only what is near is drawn.

use web_sys::Element;
use yew::prelude::*;

use crate::app::RunVersion;
use crate::app::view::incident::figure;
use crate::diagram::shape::{Drawing, Shape};
use crate::diagram::timeline::LegendEntry;
use crate::web::drawing::{element, illustration, view_box};
use crate::web::hooks::{use_size, use_text_scale};
use crate::web::store::use_lab;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub version: RunVersion,
    pub chosen: usize,
}

#[component]
pub(super) fn IncidentFigure(&Props { version, chosen }: &Props) -> Html {
    let (lab, frame, scroller) = (use_lab(), use_node_ref(), use_node_ref());
    let (ruler, scale) = use_text_scale();
    let scale = scale.unwrap_or(100);
    let room = use_size(&frame).map_or(0, |size| size.width * 100 / scale);
    let subject = (version, chosen, room);
    let drawn = use_memo(subject, |_| {
        let figure = lab.look(|sight| figure(sight, room)).filter(|_| room > 0)?;
        Some((figure.legend(), figure))
    });
    // How many times the room the lanes are scrolled by.
    let screens = use_state_eq(|| 0);
    let set_screens = screens.setter();
    let onscroll = move |event: Event| {
        let left = event.target_unchecked_into::<Element>().scroll_left();
        set_screens.set(left * 100 / scale / room.max(1));
    };
    let (node, marked) = (scroller.clone(), drawn.as_ref().as_ref().and_then(|it| it.1.marked));
    use_effect_with(subject, move |_| {
        if let (Some(scroller), Some(ends)) = (node.cast::<Element>(), marked) {
            let ([from, to], width) = (ends.map(|x| x * scale / 100), scroller.client_width());
            // A long finding shows its start, and a little of what led to it.
            scroller.set_scroll_left(from - ((width - (to - from)) / 2).max(width / 6));
        }
    });
    let near = (*screens - 1) * room..(*screens + 3) * room;
    let is_near =
        |shape: &Shape| shape.bounds().right >= near.start && shape.bounds().left < near.end;
    let entry =
        |it: &LegendEntry| html! { <li>{ illustration("sample", &it.sample) }{ it.meaning }</li> };
    html! {
        <div class="incident-figure">
            { ruler }
            <div ref={frame} class="incident-lanes">
                if let Some((_, figure)) = &*drawn {
                    { svg(&figure.names, &|_| true) }
                    <div ref={scroller} tabindex="0" role="img" aria-label="Each node’s configurations over time. The findings and the rows say the same in words." {onscroll}>
                        { svg(&figure.lanes, &is_near) }
                    </div>
                }
            </div>
            <ul class="plain-list incident-legend" aria-label="Legend">
                { for drawn.iter().flat_map(|it| &it.0).map(entry) }
                <li>{ "Time is not to scale." }</li>
            </ul>
        </div>
    }
}

fn svg(drawing: &Drawing, is_drawn: &dyn Fn(&Shape) -> bool) -> Html {
    let style = format!("width: calc({}rem / 16)", drawing.size.x);
    html! {
        <svg class="drawing" viewBox={view_box(drawing.size)} {style} aria-hidden="true">
            { for drawing.shapes.iter().filter(|shape| is_drawn(shape)).map(element) }
        </svg>
    }
}
