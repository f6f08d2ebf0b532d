//! Shapes as SVG elements. The browser's work grows with the number of elements that change, and
//! making one costs more than changing it, so they are few and are used again.

use yew::prelude::*;
use yew::virtual_dom::{AttributeOrProperty, Attributes, VTag};

use crate::diagram::old_shape::{ATTRIBUTES, Point, Shape, merge_alike, path_data};
use crate::diagram::timeline::{self, Layer};
use crate::play::Run;
use crate::web::widgets::kept;

/// Remembers which element shows which shape.
#[derive(Default)]
pub(super) struct Figure {
    texts: Vec<Shape>,
    /// Indexed by layer.
    paths: Vec<Vec<Shape>>,
}

impl Figure {
    /// One path for each look in a layer, and all text on top.
    pub(super) fn draw(&mut self, layers: Vec<Layer>) -> Html {
        let mut texts = Vec::new();
        self.paths.resize_with(layers.len(), Vec::new);
        for (Layer { mut shapes, is_stacked }, seats) in layers.into_iter().zip(&mut self.paths) {
            texts.extend(shapes.extract_if(.., |shape| shape.element().1.is_some()));
            let is_mergeable = |shape: &&mut Shape| shape.class != "fig-evidence";
            shapes.iter_mut().filter(is_mergeable).for_each(|shape| shape.step = None);
            merge_alike(&mut shapes);
            if is_stacked {
                shapes.reverse();
                *seats = shapes;
            } else {
                reseat(seats, shapes, Shape::looks_like);
            }
        }
        reseat(&mut self.texts, texts, Shape::eq);
        // Yew pairs two lists off from their ends, which is where seats must not come and go.
        let seated = |seats: &Vec<Shape>| group(seats.iter().rev().cloned().collect());
        self.paths.iter().chain([&self.texts]).map(seated).collect()
    }
}

/// Gives each shape the seat of one that it `matches`, or else any that has come free.
fn reseat(seats: &mut Vec<Shape>, mut shapes: Vec<Shape>, matches: fn(&Shape, &Shape) -> bool) {
    let mut free = Vec::new();
    for (seat, old) in seats.iter_mut().enumerate() {
        match shapes.iter().position(|new| matches(new, old)) {
            Some(index) => *old = shapes.remove(index),
            None => free.push(seat),
        }
    }
    let (taken, left) = free.split_at(free.len().min(shapes.len()));
    for (&seat, shape) in taken.iter().zip(shapes.drain(..taken.len())) {
        seats[seat] = shape;
    }
    left.iter().rev().for_each(|&seat| _ = seats.swap_remove(seat));
    seats.append(&mut shapes);
}

pub(super) fn group(shapes: Vec<Shape>) -> Html {
    kept(shapes, |_, shapes| html! { <g>{ shapes.iter().map(element).collect::<Html>() }</g> })
}

fn element(shape: &Shape) -> Html {
    let (name, text) = shape.element();
    let mut tag = VTag::new(name);
    let value = |value: Option<String>| value.map(|it| AttributeOrProperty::Attribute(it.into()));
    // With the same list of names, Yew compares values by place, and hashes nothing.
    let values = shape.attributes().into_iter().map(value).collect();
    tag.set_attributes(Attributes::Dynamic { keys: &ATTRIBUTES, values });
    if let Some(text) = text {
        tag.add_child(text.into());
    }
    tag.into()
}

pub(super) fn view_box(left: i32, size: Point) -> String {
    path_data("_ 0 _ _", &[left, size.x, size.y])
}

/// A picture that only repeats what the text beside it says.
pub(super) fn illustration(class: &'static str, size: Point, shapes: &[Shape]) -> Html {
    html! { <svg {class} viewBox={view_box(0, size)} aria-hidden="true">{ group(shapes.to_vec()) }</svg> }
}

/// A whole run in small, as wide as its parent.
pub(in crate::web) fn thumbnail(run: &Run) -> Html {
    let (size, shapes) = timeline::thumbnail(run);
    illustration("thumbnail", size, &shapes)
}
