//! The table of logs as shapes. A long one goes on underneath, like a score.

use super::sheet::WIDTH;
use crate::diagram::account::BalanceLabel;
use crate::diagram::causal_view::CoverText;
use crate::diagram::logs::{AFTER_CRASH, LogTable, follows_crash};
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Anchor, Dash, Drawing, Key, Point, Rect, Shape, Tone};
use crate::diagram::text::Font;
use crate::diagram::trace::Frame;
use crate::model::{LogEntry, MessageSet, Phase, ProcessId};

const FONT: Font = Font::bold(13);
const REMARK_FONT: Font = Font::regular(13);
const CELL_HEIGHT: i32 = 26;
const ROW_HEIGHT: i32 = 34;
const GAP: i32 = 8;
const WIDEST_TEXT: i32 = 320;

/// For each process, a shape that begins at the origin, if it has one there.
type Column = Vec<Option<Shape>>;

/// The entries that come after the position `from`.
pub(super) fn draw(frame: &Frame<'_>, from: usize) -> Drawing {
    let (record, everyone) = (frame.trace.record, frame.trace.names.everyone());
    let rows = LogTable::lay_out(record, frame.position(), record.len()).rows;
    let cell = |id: ProcessId, column: usize| {
        let row = &rows[id.index()];
        let timed = row.cells[column].filter(|timed| timed.at > from)?;
        let tone = if timed.at < row.alive_since { Tone::Dim } else { Tone::Plain };
        let follows_crash = follows_crash(record, timed.at);
        Some(entry(frame, timed.what, follows_crash).toned(tone))
    };
    let entries =
        (0..rows[0].cells.len()).map(|at| everyone.iter().map(|id| cell(id, at)).collect());
    let remarks: Column = everyone.iter().map(|id| remark(frame, id)).collect();
    let replicas: Column = everyone.iter().map(|id| replica(frame, id)).collect();
    let names: Column = everyone.iter().map(|id| Some(name(frame, id))).collect();

    let height = everyone.len() as i32 * ROW_HEIGHT;
    let mut drawing = Drawing::default();
    let mut at = place(&mut drawing, Point::default(), names.clone());
    for column in entries.chain([remarks, replicas]).filter(|column: &Column| width(column) > 0) {
        if at.x + width(&column) > WIDTH {
            at = place(&mut drawing, Point::new(0, at.y + height + 3 * GAP), names.clone());
        }
        at = place(&mut drawing, at, column);
    }
    drawing.size.y = at.y + height;
    drawing
}

fn width(column: &Column) -> i32 {
    column.iter().flatten().map(|shape| shape.bounds().right).max().unwrap_or(0)
}

/// Returns where the next column begins.
fn place(drawing: &mut Drawing, at: Point, column: Column) -> Point {
    let right = at.x + width(&column);
    for (row, shape) in (0..).zip(column) {
        let at = at + Point::new(0, row * ROW_HEIGHT + ROW_HEIGHT / 2);
        drawing.shapes.extend(shape.map(|it| Shape::group(Key::new("cell", at), at, vec![it])));
    }
    drawing.size.x = drawing.size.x.max(right);
    Point::new(right + GAP, at.y)
}

fn name(frame: &Frame<'_>, process: ProcessId) -> Shape {
    let text = FONT.shorten_name(frame.trace.names, process, WIDEST_TEXT);
    chip("name", text, CELL_HEIGHT, Colour::OnProcess, |body| body.filled(Colour::Process(process)))
}

fn entry(frame: &Frame<'_>, entry: LogEntry, follows_crash: bool) -> Shape {
    let (names, record) = (frame.trace.names, frame.trace.record);
    match entry {
        LogEntry::Message(message) => {
            let header = frame.trace.header(message).map(|it| format!(" {it}")).unwrap_or_default();
            let text = FONT.shorten(&(names.message(message).to_owned() + &header), WIDEST_TEXT);
            let colour = Colour::Process(record.message(message).sender);
            chip("entry", text, 8, Colour::OnProcess, |body| body.filled(colour))
        }
        LogEntry::Configuration { configuration, .. } => {
            let name = FONT.shorten_configuration(names, &configuration, WIDEST_TEXT);
            let text = if follows_crash { format!("{name} {AFTER_CRASH}") } else { name };
            let tint = frame.tint(&configuration);
            let dash = if configuration.is_transitional() { Dash::Short } else { Dash::Solid };
            chip("entry", text, 8, Colour::Label(tint), |body| {
                body.filled(Colour::Fill(tint)).stroked(Colour::Edge(tint), 15).dashed(dash)
            })
        }
    }
}

fn chip(
    role: &'static str,
    text: String,
    radius: i32,
    ink: Colour,
    paint: impl Fn(Shape) -> Shape,
) -> Shape {
    let width = (FONT.width(&text) + 14).max(CELL_HEIGHT);
    let middle = Point::new(width / 2, 0);
    let body = paint(Shape::rounded("body", Rect::around(middle, width, CELL_HEIGHT), radius));
    let label = Shape::text("label", middle, Anchor::Middle, FONT, text).filled(ink);
    Shape::group(role, Point::default(), vec![body, label])
}

/// What a log does not tell: that its process is down, or what it still holds.
fn remark(frame: &Frame<'_>, process: ProcessId) -> Option<Shape> {
    let held = frame.state.process(process).pending();
    let labels: Vec<_> = held.iter().map(|message| frame.trace.names.message(message)).collect();
    let text = match frame.state.process(process).phase {
        _ if let Some(cover) = CoverText::of(frame.trace, process, frame.position()) => {
            REMARK_FONT.shorten(&cover.silence, WIDEST_TEXT)
        }
        Phase::Failed => "failed".to_owned(),
        _ if labels.is_empty() => return None,
        _ => REMARK_FONT.shorten(&format!("holds {}", labels.join(", ")), WIDEST_TEXT),
    };
    Some(
        Shape::text("remark", Point::new(GAP, 0), Anchor::Start, REMARK_FONT, text)
            .filled(Colour::Muted),
    )
}

fn replica(frame: &Frame<'_>, process: ProcessId) -> Option<Shape> {
    let bank = frame.bank.filter(|_| frame.trace.observer.is_none_or(|it| it == process));
    let BalanceLabel { balance, colour, payouts } = BalanceLabel::of(bank?, process);
    let text = format!("balance {balance}{}{payouts}", if payouts.is_empty() { "" } else { ", " });
    Some(Shape::text("balance", Point::new(GAP, 0), Anchor::Start, FONT, text).filled(colour))
}
