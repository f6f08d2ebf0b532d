//! Shapes as keyed SVG elements. A shape that is as it was costs one comparison.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag};

use crate::diagram::shape::{Drawing, Form, Point, Shape, Target};
use crate::diagram::svg;

/// Up to so many shapes of a group are drawn again with it, which costs less than a component each.
const FEW: usize = 4;

/// The children of an `svg` element that has the class `drawing`.
pub fn elements(shapes: &[Shape]) -> Html {
    let drawn =
        |shape: &Shape| html! { <Drawn key={shape.key.to_string()} shape={shape.clone()} /> };
    VList::with_children(shapes.iter().map(drawn).collect(), None).into()
}

/// One shape, to which the caller may add listeners and attributes.
pub fn element(shape: &Shape) -> VTag {
    let mut tag = VTag::new(svg::tag(&shape.form));
    tag.key = Some(shape.key.to_string().into());
    for (name, value) in svg::attributes(shape, |colour| format!("var(--{})", colour.name())) {
        tag.add_attribute(name, value);
    }
    if shape.target.is_some() {
        tag.add_attribute("data-key", shape.key.to_string());
    }
    match &shape.form {
        Form::Text { text, .. } => tag.add_child(text.into()),
        Form::Group { shapes, .. } if shapes.len() <= FEW => {
            tag.add_child(shapes.iter().map(element).collect());
        }
        Form::Group { shapes, .. } => tag.add_child(elements(shapes)),
        _ => {}
    }
    tag
}

#[derive(PartialEq, Properties)]
struct Props {
    shape: Shape,
}

#[component]
fn Drawn(props: &Props) -> Html {
    element(&props.shape).into()
}

/// The target of the shape, among `shapes`, on which `event` happened.
pub fn target_of(event: &Event, shapes: &[Shape]) -> Option<Target> {
    fn find(shapes: &[Shape], key: &str) -> Option<Target> {
        shapes.iter().find_map(|shape| match (&shape.form, shape.target) {
            (_, Some(target)) if shape.key.to_string() == key => Some(target),
            (Form::Group { shapes, .. }, _) => find(shapes, key),
            _ => None,
        })
    }
    let element = event.target()?.dyn_into::<Element>().ok()?.closest("[data-key]").ok()??;
    find(shapes, &element.get_attribute("data-key")?)
}

pub fn view_box(size: Point) -> String {
    format!("0 0 {} {}", size.x, size.y)
}

/// A picture that only repeats what the text beside it says.
pub fn illustration(class: &'static str, drawing: &Drawing) -> Html {
    html! {
        <svg class={classes!("drawing", class)} viewBox={view_box(drawing.size)} aria-hidden="true">
            { for drawing.shapes.iter().map(element) }
        </svg>
    }
}
