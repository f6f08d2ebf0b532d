//! The vertical measures of the diagram, and the names down its left edge.

use super::route::DIP;
use crate::diagram::old_shape::{Point, Shape};
use crate::diagram::text::Font;
use crate::model::{Names, ProcessId};

/// The height of a configuration's band.
pub(super) const BAND: i32 = 18;
/// The height of a row of labels. There is one above each band, and one at each end of the figure.
pub(super) const LABEL_ROW: i32 = 14;
const TIGHTEST_PITCH: i32 = BAND + LABEL_ROW;
const ROOMY_PITCH: i32 = 66;
const LOOSEST_PITCH: i32 = 140;

const NAME_FONT: Font = Font::bold(14);
const LONG_NAME_FONT: Font = Font::bold(11);
const NAME_MARGIN: i32 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    lanes: i32,
    /// The distance from one lane to the next.
    pitch: i32,
    /// The room above the first lane's labels, and below the last band.
    padding: i32,
}

impl Rows {
    /// Fills `height`, or overflows it if the lanes would be too close for their labels.
    pub fn fitting(lanes: usize, height: i32) -> Self {
        let lanes = lanes as i32;
        let pitch = ((height - 2 * LABEL_ROW) / lanes).clamp(TIGHTEST_PITCH, LOOSEST_PITCH);
        Self { lanes, pitch, padding: (pitch - TIGHTEST_PITCH) / 2 }
    }

    /// The height below which `lanes` lanes overflow.
    pub fn least_height(lanes: usize) -> i32 {
        Self::fitting(lanes, 0).height()
    }

    pub fn height(&self) -> i32 {
        2 * LABEL_ROW + self.lanes * self.pitch
    }

    /// The middle of a lane's band.
    pub fn y(&self, lane: ProcessId) -> i32 {
        2 * LABEL_ROW + self.padding + BAND / 2 + i32::from(lane.0) * self.pitch
    }

    pub(super) fn at(&self, x: i32, lane: ProcessId) -> Point {
        Point { x, y: self.y(lane) }
    }

    /// The lane that is nearest to `y`.
    pub fn lane_at(&self, y: i32) -> ProcessId {
        let from_first = y - self.y(ProcessId(0)) + self.pitch / 2 + LABEL_ROW / 2;
        ProcessId((from_first / self.pitch).clamp(0, self.lanes - 1) as u8)
    }

    pub(super) fn label_y(&self, lane: ProcessId) -> i32 {
        self.y(lane) - TIGHTEST_PITCH / 2
    }

    pub(super) fn caption_y(&self) -> i32 {
        LABEL_ROW / 2 + self.padding
    }

    pub(super) fn ruler_y(&self) -> i32 {
        self.height() - LABEL_ROW / 2
    }

    /// Where a cut between `lane` and the next is drawn: midway, but never through the labels.
    pub(super) fn cut_y(&self, lane: ProcessId) -> i32 {
        self.y(lane) + (self.pitch / 2).min(self.pitch - BAND / 2 - LABEL_ROW + 1)
    }

    /// Just short of the lane `to`, on the side that a packet from `from` comes from.
    pub(super) fn doorstep(&self, from: ProcessId, to: ProcessId) -> i32 {
        let short = match self.pitch {
            _ if from == to => DIP,
            // Where there is room, packets wait clear of the labels.
            ROOMY_PITCH.. => BAND / 2 + LABEL_ROW + 3,
            _ => BAND / 2 + LABEL_ROW / 2,
        };
        self.y(to) + if from < to { -short } else { short }
    }
}

/// The processes' names, which stay in place while the diagram scrolls.
#[derive(Default)]
pub struct Gutter {
    pub width: i32,
    pub shapes: Vec<Shape>,
}

impl Gutter {
    /// Names that are wider than `room` are set smaller and, if they must be, shortened.
    pub fn new(names: &Names, rows: Rows, room: i32) -> Self {
        let widest = |font: Font| {
            names.processes.iter().fold(0, |widest, name| widest.max(font.width(name.as_str())))
        };
        let font = if widest(NAME_FONT) <= room { NAME_FONT } else { LONG_NAME_FONT };
        let width = widest(font).min(room) + 2 * NAME_MARGIN;
        let name = |process| {
            let text = font.shorten(names.process(process), room);
            Shape::centred_text("fig-name", rows.at(width / 2, process), font, &text)
                .coloured(process)
        };
        Self { width, shapes: names.everyone().iter().map(name).collect() }
    }
}
