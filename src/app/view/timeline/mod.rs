//! The Timeline as a figure: the part that is in sight, and what is pointed out in it.

mod fault_handles;
mod grips;
mod input;
mod viewport;

pub use fault_handles::FaultHandle;
pub use grips::Grip;
pub use input::{KEYS, KeyResponse};
pub use viewport::{Extent, Scroll, Viewport};

use rustc_hash::FxHashMap;

use super::opening::is_opening;
use crate::app::Sight;
use crate::diagram::caption::caption;
use crate::diagram::shape::{Form, Shape};
use crate::diagram::timeline::{Emphasis, Sheet};
use crate::model::{MessageSet, Messages, Timed};
use crate::narration::{Sentence, say};

#[derive(Clone, Debug, PartialEq)]
pub struct FigureView {
    pub sheet: Sheet,
    /// Whether the lanes are in sight from end to end.
    pub is_whole: bool,
    /// In percent.
    pub scale: i32,
    pub scroll: Scroll,
    /// Names the step under the pointer.
    pub hint: Option<String>,
    pub grips: Vec<Grip>,
    pub faults: Vec<FaultHandle>,
}

impl FigureView {
    /// Brings `viewport` up to date, at a cost that depends on what has changed.
    pub fn of(sight: &Sight<'_>, viewport: &mut Viewport, extent: Extent) -> Self {
        viewport.catch_up(sight, extent);
        let emphasis = viewport.emphasis(sight);
        let hint = emphasis.hovered.map(|at| match at {
            0 => "The start".to_owned(),
            _ => format!("Step {at} · {}", caption(sight.trace(), at)),
        });
        let mut sheet = viewport.figure().map(|figure| figure.draw(&emphasis)).unwrap_or_default();
        let is_whole = sheet.lanes.size.x <= viewport.seen().x;
        if !is_whole {
            recycle(&mut sheet.lanes.shapes);
        }
        let grips = viewport.grips(sight, sheet.drawn);
        let faults = viewport.fault_handles(sight, &emphasis);
        let Viewport { scale, scroll, .. } = *viewport;
        Self { sheet, grips, faults, is_whole, scale, scroll, hint }
    }
}

/// Keys each shape by its turn among those of its role, so that a jump to another part of a long
/// run changes the page's elements, which costs less than making new ones.
fn recycle(shapes: &mut [Shape]) {
    let mut turns = FxHashMap::<&str, u64>::default();
    for shape in shapes {
        let turn = turns.entry(shape.key.role).or_default();
        shape.key.id = std::mem::replace(turn, *turn + 1);
        if let Form::Group { shapes, .. } = &mut shape.form {
            recycle(shapes);
        }
    }
}

/// What has been singled out, with the ways to go there or to let it go.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkedView {
    pub seen_as: Option<Sentence>,
    pub following: Option<Sentence>,
    /// The position and the line of each step that shows a broken guarantee.
    pub evidence: Vec<(usize, String)>,
}

impl MarkedView {
    pub fn of(sight: &Sight<'_>) -> Self {
        let trace = sight.trace();
        let sent = Timed::until(trace.record.messages(), sight.revealed()).len();
        // A lesson's card singles out its own message, and lets it go again.
        let is_users = |m: &_| !sight.pointed.messages.contains(m);
        let followed = sight.screen.highlighted.filter(|m| m.index() < sent).filter(is_users);

        Self {
            seen_as: sight
                .causal_view()
                .map(|it| say!(sight.naming(), "seen as {q}", q = it.observer)),
            following: followed.map(|m| say!(sight.naming(), "following {m}", m)),
            evidence: sight.marked().iter().map(|&at| (at, caption(trace, at))).collect(),
        }
    }
}

impl<'a> Sight<'a> {
    /// The last position that the figure shows. A lesson reveals it a card at a time, and the
    /// opening as it plays. An observer knows nothing of what is to come.
    fn revealed(&self) -> usize {
        let has_floor = self.lesson.is_some_and(|lesson| lesson.has_floor);
        let is_told = has_floor && self.written().is_none() || is_opening(self);
        if is_told || self.causal_view().is_some() { self.position() } else { self.last }
    }

    fn marked(&self) -> &'a [usize] {
        let positions = self.evidence.map_or(&[][..], |evidence| &evidence.positions);

        &positions[..positions.partition_point(|&at| at <= self.revealed())]
    }
}

impl Viewport {
    fn emphasis(&self, sight: &Sight<'_>) -> Emphasis {
        let (screen, pointed) = (sight.screen, sight.pointed);

        let is_enabled =
            |&step: &_| sight.unconcealed.is_some_and(|it| it.state.world.is_enabled(step));
        Emphasis {
            present: Some(sight.position()),
            horizon: Some(sight.revealed()),
            window: Some(self.window()),
            conceals_waits: sight.is_predicting(),
            selected: Some(screen.selected),
            highlighted: screen.highlighted,
            evidence: sight.marked().to_vec(),
            next: screen.hovered.filter(is_enabled),
            hovered: self.hovered.filter(|&at| at <= sight.revealed()),
            pointed_processes: pointed.processes,
            pointed_messages: Messages::of(pointed.messages.iter().copied()),
            pointed_configurations: pointed.configurations.clone(),
        }
    }
}
