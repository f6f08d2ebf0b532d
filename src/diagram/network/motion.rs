//! How one picture turns into the next.

use super::canvas::Origin;
use super::{Network, Route};
use crate::diagram::shape::{Form, Key, Point, Rect, Segment, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Appears,
    /// A group makes way, or follows its process.
    Glides {
        from: Point,
        to: Point,
    },
    /// A group travels through the network.
    Flies {
        from: Point,
        to: Point,
    },
    /// An outline grows or shrinks.
    Stretches {
        from: Rect,
        to: Rect,
    },
}

impl Network {
    /// What each shape of the drawing does, in their order, when this picture follows `earlier`.
    pub fn motions(&self, earlier: &Self) -> Vec<Option<Motion>> {
        let was = |key: Key| earlier.drawing.shapes.iter().find(|shape| shape.key == key);
        let motion = |shape: &Shape| {
            let (itself, origin) =
                (was(shape.key), self.origins.iter().find(|it| it.0 == shape.key));
            // Going back undoes a step, and does not play the one before it again.
            let source =
                origin.filter(|_| self.position > earlier.position).and_then(|&(_, origin)| {
                    match origin {
                        Origin::Shape(key) => was(key),
                        Origin::IfNew(key) => was(key).filter(|_| itself.is_none()),
                        Origin::Wire { from, to } => {
                            let carries =
                                |it: &&(Key, Route)| it.1.to == to && it.1.from.contains(from);
                            was(earlier.stacks.iter().find(carries)?.0)
                        }
                    }
                });
            let Some(start) = source.or(itself) else { return Some(Motion::Appears) };
            match (&start.form, &shape.form) {
                (before, after) if before == after && source.is_none() => None,
                (&Form::Group { at: from, .. }, &Form::Group { at: to, .. }) => match source {
                    Some(_) => Some(Motion::Flies { from, to }),
                    None => (from != to).then_some(Motion::Glides { from, to }),
                },
                (_, Form::Path(path)) if path.segments.last() == Some(&Segment::Close) => {
                    Some(Motion::Stretches { from: start.bounds(), to: shape.bounds() })
                }
                _ => Some(Motion::Appears),
            }
        };
        self.drawing.shapes.iter().map(motion).collect()
    }
}
