//! Turns a part of a layout into shapes.

use std::ops::RangeInclusive;

use super::glyph;
use super::label::Kind;
use super::layout::{Column, Layout, Presence};
use super::placement::source;
use super::rows::{BAND, LABEL_ROW, Rows};
use super::stroke::Track;
use crate::diagram::old_shape::{Point, Shape, Tone};
use crate::diagram::text::Font;
use crate::model::{MessageId, ProcessId, ProcessSet, Step};
use crate::play::Moment;

const NOW_FONT: Font = Font::bold(10);
const NOW_REACH: i32 = 16;
/// How far beyond the "now" line a step that is not yet taken is shown.
const NEXT_DISTANCE: i32 = 14;

/// What to draw of a layout, and what to point out in it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// Later steps, if the layout has any, are faint.
    pub moment: Moment<'a>,
    pub rows: Rows,
    /// The two ends of the part that can be seen.
    pub window: [i32; 2],
    pub now_line: bool,
    pub highlighted: Option<MessageId>,
    /// The positions of the steps that show a broken guarantee.
    pub evidence: &'a [usize],
    /// An enabled step, to show where it would act.
    pub next: Option<Step>,
    /// The position that a click would go to.
    pub pointed: Option<usize>,
}

impl<'a> View<'a> {
    /// The whole of `layout`, with nothing pointed out.
    pub fn whole(layout: &Layout, moment: Moment<'a>, rows: Rows) -> Self {
        Self {
            moment,
            rows,
            window: [0, layout.width()],
            now_line: false,
            highlighted: None,
            evidence: &[],
            next: None,
            pointed: None,
        }
    }
}

pub(super) struct Painter<'a> {
    pub(super) layout: &'a Layout,
    pub(super) view: &'a View<'a>,
    pub(super) now: usize,
    /// The positions that may have something in the window.
    pub(super) near: RangeInclusive<usize>,
    pub(super) shapes: Vec<Shape>,
}

/// Shapes of which those that look alike may be [merged](crate::diagram::old_shape::merge_alike), and
/// whose text may be drawn last.
pub struct Layer {
    pub shapes: Vec<Shape>,
    /// Whether the order of the paths matters, because some cover others.
    pub is_stacked: bool,
}

impl Layout {
    /// The lowest shape comes first.
    pub fn draw(&self, view: &View<'_>) -> Vec<Shape> {
        self.layers(view).into_iter().flat_map(|layer| layer.shapes).collect()
    }

    pub fn layers(&self, view: &View<'_>) -> Vec<Layer> {
        let (now, near) = (view.moment.state.position, self.positions_near(view.window));
        let mut painter = Painter { layout: self, view, now, near, shapes: Vec::new() };
        let mut paint = |is_stacked, layer: fn(&mut _)| {
            layer(&mut painter);
            Layer { shapes: std::mem::take(&mut painter.shapes), is_stacked }
        };
        vec![
            paint(true, Painter::bands),
            paint(true, Painter::lines),
            paint(true, Painter::present),
            paint(false, Painter::arrows),
            paint(true, Painter::packets_in_flight),
            paint(false, Painter::reminders),
            paint(false, Painter::glyphs),
            paint(true, Painter::labels),
            paint(true, Painter::emphasis),
        ]
    }
}

impl Painter<'_> {
    pub(super) fn step(&self, at: usize) -> Option<Step> {
        Some(self.view.moment.run.history().steps()[at.checked_sub(1)?])
    }

    pub(super) fn sees(&self, [left, right]: [i32; 2]) -> bool {
        left <= self.view.window[1] && self.view.window[0] <= right
    }

    /// The tone of something that is there from position `at` on.
    pub(super) fn tone(&self, at: usize, message: Option<MessageId>) -> Tone {
        match (self.view.highlighted, message) {
            _ if at > self.now => Tone::Faint,
            (Some(highlighted), Some(message)) if highlighted == message => Tone::Highlighted,
            (Some(_), Some(_)) if !self.view.evidence.contains(&at) => Tone::Dim,
            _ => Tone::Plain,
        }
    }

    fn message(&self, at: usize) -> Option<MessageId> {
        self.step(at)?.message().copied()
    }

    /// Gives the shapes from `first` on the tone and the number of the step at `at`.
    fn claim(&mut self, first: usize, at: usize) {
        let tone = self.tone(at, self.message(at));
        for shape in &mut self.shapes[first..] {
            (shape.tone, shape.step) = (tone, Some(at));
        }
    }

    fn bands(&mut self) {
        for (index, lane) in self.layout.lanes.iter().enumerate() {
            self.track(&lane.band, self.view.rows.y(ProcessId(index as u8)));
        }
    }

    fn lines(&mut self) {
        let rows = self.view.rows;
        for (index, lane) in self.layout.lanes.iter().enumerate() {
            let process = ProcessId(index as u8);
            self.track(&lane.lifeline, rows.y(process));
            self.track(&lane.link, rows.cut_y(process));
        }
        let mut last_fold = 0;
        for column in &self.layout.columns[self.near.clone()] {
            if column.presence == Presence::Folded && column.x != last_fold {
                last_fold = column.x;
                let top = rows.caption_y() + LABEL_ROW / 2;
                fold(column.span, top, rows.ruler_y() - LABEL_ROW / 2, &mut self.shapes);
            }
        }
    }

    fn track(&mut self, track: &Track, y: i32) {
        let strokes = track.between(*self.near.start(), *self.near.end());
        let [left, right] = self.view.window;
        let x = |at: usize| self.layout.columns[at].x;
        for (index, stroke) in strokes.iter().enumerate() {
            let end = strokes.get(index + 1).map_or(right, |next| x(next.at).min(right));
            // A multiple of every dash pattern, so that dashes stay put as the window moves.
            let start = x(stroke.at) + (left - x(stroke.at)).max(0) / 20 * 20;
            if start < end {
                stroke.what.draw([start, end], y, 0, &mut self.shapes);
            }
        }
    }

    /// Veils the lanes' future, and draws the line before it.
    fn present(&mut self) {
        let (rows, [left, right], x) = (self.view.rows, self.view.window, self.layout.x(self.now));
        if !self.view.now_line || x > right + NOW_REACH {
            return;
        }
        let veil = [x.max(left), 0, right.max(x), rows.height(), x.max(left)];
        self.shapes.push(Shape::path("fig-veil", "M_ _H_V_H_z", &veil));
        if x >= left - NOW_REACH {
            let (top, y) = (rows.caption_y() + LABEL_ROW / 2, rows.ruler_y());
            self.shapes.push(Shape::path("fig-now", "M_ _V_", &[x, top, y]));
            if x - NOW_REACH < left || right < x + NOW_REACH {
                return;
            }
            self.shapes.extend([
                Shape::bar("fig-now-flag", [x - NOW_REACH, x + NOW_REACH], y, LABEL_ROW, 4),
                Shape::centred_text("fig-now-label", Point { x, y }, NOW_FONT, "now"),
            ]);
        }
    }

    fn glyphs(&mut self) {
        let (run, rows) = (self.view.moment.run, self.view.rows);
        for at in self.near.clone() {
            let Column { x, span, glyph, .. } = self.layout.columns[at];
            let (Some(glyph), Some(step), true) = (glyph, self.step(at), self.sees(span)) else {
                continue;
            };
            let (first, lane) = (self.shapes.len(), step.process());
            let coloured = |owner| glyph.at(rows.at(x, lane)).coloured(owner);
            match step {
                Step::Agree(_) => agreement(run.history().actors(at), x, &rows, &mut self.shapes),
                Step::Lose(packet) => {
                    let y = rows.doorstep(source(run, packet), lane);
                    self.shapes.push(glyph.at(Point { x, y }));
                }
                Step::Receive(packet) => self.shapes.push(coloured(source(run, packet))),
                Step::Deliver { message, .. } => {
                    self.shapes.push(coloured(run.history().message(message).sender));
                }
                Step::Send { .. } | Step::Ack { .. } => self.shapes.push(coloured(lane)),
                _ => self.shapes.push(glyph.at(rows.at(x, lane))),
            }
            self.claim(first, at);
        }
    }

    fn labels(&mut self) {
        let now = self.layout.x(self.now);
        for timed in self.layout.labels_of(&self.near) {
            let (label, first) = (&timed.what, self.shapes.len());
            let under_flag = label.left <= now + NOW_REACH && now - NOW_REACH <= label.right();
            if !self.sees([label.left, label.right()])
                || label.kind == Kind::Tick && self.view.now_line && under_flag
            {
                continue;
            }
            label.draw(&self.view.rows, &mut self.shapes);
            if label.left < self.view.window[0] || self.view.window[1] < label.right() {
                // Half of a word would read as another word. A chip keeps its box, since nothing
                // else shows the delivery.
                let is_chip = matches!(label.kind, Kind::Chip { .. });
                self.shapes.truncate(if is_chip { self.shapes.len() - 1 } else { first });
            }
            if !matches!(label.kind, Kind::Tick | Kind::Aside(_) | Kind::Fold) {
                self.claim(first, timed.at);
            } else if timed.at > self.now {
                self.shapes[first..].iter_mut().for_each(|shape| shape.tone = Tone::Faint);
            }
        }
    }

    fn emphasis(&mut self) {
        for &at in self.view.evidence.iter().filter(|at| self.near.contains(at)).collect::<Vec<_>>()
        {
            self.frame("fig-evidence", at);
        }
        if let Some(at) = self.view.pointed.filter(|&at| at > 0 && self.near.contains(&at)) {
            self.frame("fig-pointed", at);
        }
        if let Some(step) = self.view.next {
            self.next_step(step);
        }
    }

    /// Draws a frame around the step at `at`.
    fn frame(&mut self, class: &'static str, at: usize) {
        let (run, rows) = (self.view.moment.run, self.view.rows);
        let [left, right] = self.layout.columns[at].span;
        for lane in run.history().actors(at).iter() {
            let y = match self.step(at) {
                Some(Step::Lose(packet)) => rows.doorstep(source(run, packet), lane),
                _ => rows.y(lane),
            };
            let frame = Shape::bar(class, [left - 4, right + 4], y, BAND + 4, 5);
            self.shapes.push(Shape { step: Some(at), ..frame });
        }
    }

    fn next_step(&mut self, step: Step) {
        let (world, rows) = (&self.view.moment.state.world, self.view.rows);
        let x = self.layout.x(self.now) + NEXT_DISTANCE;
        let lanes = match step {
            Step::Agree(member) => world.process(member).change.proposal,
            _ => ProcessSet::only(step.process()),
        };
        if let Step::Receive(packet) | Step::Lose(packet) = step {
            self.next_packet(packet, x, matches!(step, Step::Lose(_)));
        }
        if !matches!(step, Step::Lose(_)) {
            self.shapes.extend(lanes.iter().map(|lane| glyph::NEXT.at(rows.at(x, lane))));
        }
    }
}

/// A bar that joins the members, with a dot on each.
fn agreement(members: ProcessSet, x: i32, rows: &Rows, out: &mut Vec<Shape>) {
    let y = |lane: Option<ProcessId>| rows.y(lane.unwrap_or_default());
    out.push(Shape::path(
        "fig-agree",
        "M_ _V_",
        &[x, y(members.first()), y(members.iter().last())],
    ));
    out.extend(members.iter().map(|member| glyph::AGREE.at(rows.at(x, member))));
}

/// A strip across every lane, like a pleat in the paper.
pub(super) fn fold([left, right]: [i32; 2], top: i32, bottom: i32, out: &mut Vec<Shape>) {
    out.push(Shape::path("fig-fold", "M_ _H_V_H_z", &[left, top, right, bottom, left]));
    out.push(Shape::path(
        "fig-fold-edge",
        "M_ _V_M_ _V_",
        &[left, top, bottom, right, top, bottom],
    ));
}
