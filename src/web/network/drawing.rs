//! Components, and the shapes that other parts share, as SVG. Styles animate any change.

use std::fmt::Write;

use yew::prelude::*;

use crate::diagram::network::{Area, Caption, Component, Network, Point};
use crate::model::ProcessSet;
use crate::web::widgets::kept;

pub(super) fn translate(to: Point) -> String {
    format!("translate({} {})", to.x, to.y)
}

/// A closed path through the points.
pub(super) fn polygon(class: &'static str, points: &[Point]) -> Html {
    html! { <path {class} d={outline(points)} /> }
}

fn outline(points: &[Point]) -> String {
    let mut path = "M".to_owned();
    points.iter().for_each(|point| _ = write!(path, "{} {} ", point.x, point.y));
    path + "Z"
}

/// A box with round ends, relative to `origin`.
pub(super) fn capsule(class: &'static str, area: Area, origin: Point) -> Html {
    let (centre, Area { width, height, .. }) = (area.centre - origin, area);
    let [x, y, width, height, rx] =
        [centre.x - width / 2, centre.y - height / 2, width, height, height / 2]
            .map(|it| it.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}

pub(super) fn text(class: &'static str, caption: &Caption, origin: Point) -> Html {
    let y = (caption.area.centre.y - origin.y + caption.font.baseline()).to_string();
    html! { <text {class} {y} font-size={caption.font.size.to_string()}>{ &caption.text }</text> }
}

/// Lets Enter and the space bar press an SVG group that stands for a button.
pub(super) fn on_press(press: &Callback<()>) -> Callback<KeyboardEvent> {
    on_keys(&["Enter", " "], press)
}

pub(super) fn on_keys(keys: &'static [&str], callback: &Callback<()>) -> Callback<KeyboardEvent> {
    let callback = callback.clone();
    Callback::from(move |event: KeyboardEvent| {
        if keys.contains(&event.key().as_str()) {
            event.prevent_default();
            callback.emit(());
        }
    })
}

/// One shape for each process, all those of a component alike, so that shapes flow apart in a
/// partition and together in a merge.
pub(super) fn components(layout: &Network, target: ProcessSet) -> Html {
    let subject = (layout.components.clone(), layout.nodes.len(), target);
    kept(subject, |_, &(ref components, processes, target)| shapes(components, processes, target))
}

fn shapes(components: &[Component], processes: usize, target: ProcessSet) -> Html {
    let shapes = ProcessSet::all(processes).iter().filter_map(|id| {
        let component = components.iter().find(|it| it.members.contains(id))?;
        // A path animates only into one with as many corners.
        let mut corners = component.corners.clone();
        corners.resize(processes + 1, corners[0]);
        let aimed_at = !(component.members & target).is_empty();
        Some(html! {
            <path
                key={id.0}
                class={classes!("component", aimed_at.then_some("target"))}
                d={outline(&corners)}
                stroke-width={(2 * component.margin).to_string()}
            />
        })
    });
    html! { <g>{ shapes.collect::<Html>() }</g> }
}
