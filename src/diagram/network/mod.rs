//! The Network: who can reach whom at one moment, who believes that they are together, what each
//! process holds, and what the last step did.

mod board;
mod canvas;
mod columns;
mod cracks;
mod discs;
mod echo;
mod gesture;
mod holdings;
mod islands;
mod labels;
mod links;
mod motion;
mod outlines;
mod packets;
mod plan;
mod purse;
mod region;
mod route;
mod shelf;
mod strip;

pub use islands::{islands, regrouped};
pub use motion::Motion;
pub use plan::{Landing, Plan};
pub use route::Route;

use self::canvas::Canvas;
use self::motion::Origin;
use super::shape::{Drawing, Key, Point};
use crate::diagram::trace::Frame;
use crate::model::{ConfigurationId, Event, MessageId, ProcessId, ProcessSet, Step};

/// How to draw a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// The room given. The drawing is higher only if its processes cannot fit.
    pub size: Point,
    pub selected: Option<ProcessId>,
    /// A step whose place is shown.
    pub hovered: Option<Step>,
    pub marked: Marked,
}

impl Look {
    /// With nothing singled out.
    pub fn plain(size: Point) -> Self {
        Self { size, selected: None, hovered: None, marked: Marked::default() }
    }
}

/// What is given a halo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marked {
    pub processes: ProcessSet,
    pub messages: Vec<MessageId>,
    pub configurations: Vec<ConfigurationId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub drawing: Drawing,
    pub plan: Plan,
    /// The shape that stands for each route's packets.
    pub stacks: Vec<(Key, Route)>,
    /// The chip of the message that the last step delivered.
    pub delivery: Option<Key>,
    position: usize,
    /// Where the shapes that the last step brought have come from.
    origins: Vec<(Key, Origin)>,
}

impl Network {
    pub fn lay_out(frame: &Frame<'_>, look: &Look) -> Self {
        let plan = Plan::new(frame, look.size);
        let mut canvas = Canvas::new(frame, look, &plan);
        // What has a place of its own comes first. The rest takes what is free, by importance.
        discs::draw(&mut canvas);
        shelf::draw(&mut canvas);
        strip::draw(&mut canvas);
        cracks::draw(&mut canvas);
        outlines::draw(&mut canvas);
        let remarks = links::draw(&mut canvas);
        echo::draw_copies(&mut canvas);
        let stacks = packets::draw(&mut canvas);
        echo::draw_packet(&mut canvas);
        cracks::caption(&mut canvas);
        remarks.into_iter().for_each(|remark| canvas.remark(remark));
        let delivery = match canvas.last {
            Some(Event::Delivered { process, message }) => Some(shelf::chip_key(process, message)),
            _ => None,
        };
        let (drawing, origins) = canvas.finish();
        Self { drawing, plan, stacks, delivery, position: frame.position(), origins }
    }
}
