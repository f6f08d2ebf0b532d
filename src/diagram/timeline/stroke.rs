//! What runs along a lane: bands, lifelines and cuts.

use super::rows::BAND;
use crate::diagram::old_shape::{Form, Shape, path_data};
use crate::model::{Configuration, Timed};

const HATCH_SPACING: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Nothing,
    Regular,
    Transitional,
    Operational,
    Changing,
    Failed,
    /// Neither of two neighbouring lanes reaches the other.
    Cut,
    OneWay,
}

impl Stroke {
    pub(super) fn band(configuration: Configuration) -> Self {
        if configuration.is_transitional() { Self::Transitional } else { Self::Regular }
    }

    /// A band's corners have the radius `round`.
    pub(super) fn draw(self, [left, right]: [i32; 2], y: i32, round: i32, out: &mut Vec<Shape>) {
        let band = |class| Shape::bar(class, [left, right], y, BAND, round);
        let line = |class| Shape::path(class, "M_ _H_", &[left, y, right]);
        match self {
            Self::Nothing => {}
            Self::Regular => out.push(band("fig-regular")),
            Self::Transitional => out.extend([band("fig-transitional"), hatch(left, right, y)]),
            Self::Operational => out.push(line("fig-operational")),
            Self::Changing => out.push(line("fig-changing")),
            Self::Failed => out.push(line("fig-failed")),
            Self::Cut => out.push(line("fig-cut")),
            Self::OneWay => out.push(line("fig-one-way")),
        }
    }
}

/// Plain lines, since slide editors drop patterns. They keep to one grid, so that overlapping
/// hatches coincide.
fn hatch(left: i32, right: i32, y: i32) -> Shape {
    let (left, right, rise) = (left + 1, right - 1, BAND - 2);
    let mut data = String::new();
    let mut foot = (left - rise).div_euclid(HATCH_SPACING) * HATCH_SPACING;
    while foot < right {
        let start = foot.max(left);
        let run = (foot + rise).min(right) - start;
        if run > 0 {
            data += &path_data("M_ _l_ _", &[start, y + rise / 2 - (start - foot), run, -run]);
        }
        foot += HATCH_SPACING;
    }
    Shape { form: Form::Path(data), ..Shape::path("fig-hatch", "", &[]) }
}

/// The strokes of one line of the diagram, each from its position to the next one's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Track(Vec<Timed<Stroke>>);

impl Track {
    pub(super) fn set(&mut self, at: usize, what: Stroke) {
        if self.0.last().is_none_or(|last| last.what != what) {
            self.0.push(Timed { at, what });
        }
    }

    /// The stroke in force at `first`, and those that begin after it up to `last`.
    pub(super) fn between(&self, first: usize, last: usize) -> &[Timed<Stroke>] {
        &Timed::until(&self.0, last)[Timed::until(&self.0, first).len().saturating_sub(1)..]
    }
}
