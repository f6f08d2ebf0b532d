//! Plays the motions between one picture and the next. Each runs from where a shape was to where
//! it already is, so the page never waits for one.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::app::Host;
use crate::app::view::network::NetworkView;
use crate::diagram::network::Motion;
use crate::diagram::shape::{Point, Rect};
use crate::web::browser::find;
use crate::web::host::Browser;

#[wasm_bindgen]
extern "C" {
    /// An element. web-sys counts its `animate` as unstable.
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, timing: &JsValue);
}

#[hook]
pub(super) fn use_motion(svg: &NodeRef, view: &Rc<NetworkView>) {
    let (shown, svg, view) = (use_mut_ref(|| None::<Rc<NetworkView>>), svg.clone(), view.clone());
    use_effect(move || {
        let earlier = shown.replace(Some(view.clone())).filter(|earlier| {
            view.has_played
                && earlier.generation == view.generation
                && earlier.position != view.position
        });
        if let Some((earlier, svg)) =
            earlier.zip(svg.cast()).filter(|_| !Browser.prefers_stillness())
        {
            play(&svg, &earlier, &view);
        }
    });
}

fn play(svg: &Element, earlier: &NetworkView, view: &NetworkView) {
    let first = svg.first_element_child().and_then(|shapes| shapes.first_element_child());
    let elements = std::iter::successors(first, Element::next_element_sibling);
    for (element, motion) in elements.zip(view.network.motions(&earlier.network)) {
        match motion {
            Some(Motion::Appears) => animate(&element, r#"{"opacity":[0,1]}"#, 320),
            Some(Motion::Glides { from, to }) => transform(&element, &at(from), &at(to), 380),
            Some(Motion::Flies { from, to }) => transform(&element, &at(from), &at(to), 560),
            Some(Motion::Stretches { from, to }) => {
                transform(&element, &fitted(to, from), &fitted(to, to), 560);
            }
            None => {}
        }
    }
    let chip = view.network.drawing.shapes.iter().find(|it| Some(it.key) == view.network.delivery);
    if let Some((chip, copy)) =
        chip.zip(find(svg, ".leaving")).filter(|_| view.position > earlier.position)
    {
        let (from, size) = (chip.bounds().centre(), view.network.drawing.size);
        // Where the Timeline stands. Measuring would make the browser lay the page out twice.
        let is_under = svg.matches(".narrow *").unwrap_or_default();
        let to = if is_under { Point { y: size.y, ..from } } else { Point { x: size.x, ..from } };
        transform(&copy, &at(from), &at(to), 700);
        animate(&copy, r#"{"opacity":[0.9,0.6,0]}"#, 700);
    }
}

fn at(Point { x, y }: Point) -> String {
    format!("translate({x}px,{y}px)")
}

/// The transform that lays `area` over `goal`.
fn fitted(area: Rect, goal: Rect) -> String {
    let scale = |side: fn(Rect) -> i32| f64::from(side(goal)) / f64::from(side(area).max(1));
    let [x, y] = [scale(Rect::width), scale(Rect::height)];
    let (corner, back) = (Point::new(goal.left, goal.top), Point::new(-area.left, -area.top));
    format!("{} scale({x},{y}) {}", at(corner), at(back))
}

fn transform(element: &Element, from: &str, to: &str, milliseconds: u32) {
    animate(element, &format!(r#"{{"transform":["{from}","{to}"]}}"#), milliseconds);
}

fn animate(element: &Element, keyframes: &str, milliseconds: u32) {
    let timing = format!(r#"{{"duration":{milliseconds},"easing":"cubic-bezier(.4,0,.2,1)"}}"#);
    let [keyframes, timing] = [keyframes, &timing].map(|it| js_sys::JSON::parse(it).unwrap_throw());
    element.unchecked_ref::<Animated>().animate(&keyframes, &timing);
}
