//! Text in the diagram, with the box that is set aside for it.

use super::rows::{BAND, LABEL_ROW, Rows};
use super::stroke::Stroke;
use crate::diagram::old_shape::{Point, Shape};
use crate::diagram::text::Font;
use crate::model::ProcessId;

/// No label is wider, which bounds how far one reaches from its step.
pub(super) const WIDEST_LABEL: i32 = 240;
pub(super) const LABEL_FONT: Font = Font::regular(11);
pub(super) const BAND_FONT: Font = Font::bold(11);
pub(super) const RULER_FONT: Font = Font::regular(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Names an action, above its lane.
    Action(ProcessId),
    /// Above a lane, where there happens to be room.
    Aside(ProcessId),
    /// What is lost, on the doorstep of `to`.
    Loss { from: ProcessId, to: ProcessId },
    /// A delivered message, in the band.
    Chip { lane: ProcessId, sender: ProcessId, safe: bool },
    /// Names a configuration, at the head of its band.
    Tag(ProcessId, Stroke),
    /// Along the top: what happened to the network.
    Network,
    /// Along the top: how many steps are folded.
    Fold,
    /// Along the bottom: a step's number.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) left: i32,
    pub(super) width: i32,
}

impl Label {
    /// With its left edge at 0.
    pub(super) fn new(kind: Kind, text: String) -> Self {
        let padding = if matches!(kind, Kind::Chip { .. } | Kind::Tag(..)) { 6 } else { 0 };
        let width = (kind.font().width(&text) + padding).max(BAND);
        Self { kind, text, left: 0, width }
    }

    pub(super) fn right(&self) -> i32 {
        self.left + self.width
    }

    pub(super) fn draw(&self, rows: &Rows, out: &mut Vec<Shape>) {
        let y = match self.kind {
            Kind::Action(lane) | Kind::Aside(lane) => rows.label_y(lane),
            Kind::Loss { from, to } => rows.doorstep(from, to),
            Kind::Chip { lane, .. } | Kind::Tag(lane, _) => rows.y(lane),
            Kind::Network | Kind::Fold => rows.caption_y(),
            Kind::Tick => rows.ruler_y(),
        };
        // Lines pass behind the words, even those of a faint chip or tag.
        out.push(Shape::bar("fig-backing", [self.left, self.right()], y, LABEL_ROW - 4, 0));
        self.draw_at(y, out);
    }

    pub(super) fn draw_at(&self, y: i32, out: &mut Vec<Shape>) {
        let span = [self.left, self.right()];
        let class = match self.kind {
            Kind::Action(_) => "fig-label",
            Kind::Chip { sender, safe, .. } => {
                let class = if safe { "fig-chip fig-safe" } else { "fig-chip" };
                out.push(Shape::bar(class, span, y, BAND - 2, 4).coloured(sender));
                "fig-chip-label"
            }
            Kind::Tag(_, stroke) => {
                stroke.draw(span, y, 4, out);
                let class = if stroke == Stroke::Regular { "fig-tag" } else { "fig-tag-edge" };
                out.push(Shape::bar(class, span, y, BAND, 4));
                "fig-label"
            }
            Kind::Network | Kind::Loss { .. } => "fig-network",
            Kind::Aside(_) | Kind::Fold | Kind::Tick => "fig-aside",
        };
        let middle = Point { x: self.left + self.width / 2, y };
        out.push(Shape::centred_text(class, middle, self.kind.font(), &self.text));
    }
}

impl Kind {
    /// If the label stands in a lane's row of labels, that lane.
    pub(super) fn lane_below(self) -> Option<ProcessId> {
        match self {
            Self::Action(lane) | Self::Aside(lane) => Some(lane),
            Self::Loss { from, to } => Some(ProcessId(to.0 + u8::from(from > to))),
            _ => None,
        }
    }

    fn font(self) -> Font {
        match self {
            Self::Chip { .. } | Self::Tag(..) => BAND_FONT,
            Self::Action(_) | Self::Network => LABEL_FONT,
            Self::Aside(_) | Self::Loss { .. } | Self::Fold | Self::Tick => RULER_FONT,
        }
    }
}
