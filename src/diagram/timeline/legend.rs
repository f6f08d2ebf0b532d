//! What each sign means. The samples are drawn by the code that draws the diagram.

use super::draw::fold;
use super::glyph::{self, Glyph};
use super::label::{Kind, Label};
use super::route::Route;
use super::rows::BAND;
use super::stroke::Stroke;
use crate::diagram::old_shape::{Point, Shape};
use crate::model::ProcessId;

/// The width and height of a sample.
pub const SAMPLE: Point = Point { x: 34, y: 24 };

const MIDDLE: Point = Point { x: SAMPLE.x / 2, y: SAMPLE.y / 2 };
const LEFT: Point = Point { x: 2, ..MIDDLE };
const RIGHT: Point = Point { x: SAMPLE.x - 5, ..MIDDLE };
const SOMEONE: ProcessId = ProcessId(0);
const BRIEF: [(&str, &str); 7] = [
    ("fig-regular", "regular"),
    ("fig-transitional", "transitional"),
    ("fig-message-path", "message"),
    ("fig-ack-path", "ack"),
    ("fig-loss", "lost"),
    ("fig-chip", "delivered"),
    ("fig-cut", "cut"),
];

pub struct LegendEntry {
    /// Its first shape has a class that only this kind of thing has.
    pub sample: Vec<Shape>,
    pub meaning: &'static str,
    /// One word, for the few signs that a reader needs first.
    pub brief: Option<&'static str>,
}

pub fn legend() -> Vec<LegendEntry> {
    let stroke = |stroke: Stroke| {
        let mut shapes = Vec::new();
        stroke.draw([LEFT.x, RIGHT.x + 3], MIDDLE.y, 0, &mut shapes);
        shapes
    };
    let chip = |safe| {
        let (mut shapes, kind) = (Vec::new(), Kind::Chip { lane: SOMEONE, sender: SOMEONE, safe });
        Label { left: 6, ..Label::new(kind, "m".to_owned()) }.draw_at(MIDDLE.y, &mut shapes);
        shapes
    };
    let sign = |glyph: &Glyph| vec![glyph.at(MIDDLE).coloured(SOMEONE)];
    let path = |class| Shape::path(class, "M_ _H_", &[LEFT.x, LEFT.y, RIGHT.x]).coloured(SOMEONE);
    let ending = |glyph: &Glyph| vec![glyph.at(RIGHT).coloured(SOMEONE), path("fig-message-path")];
    let arrow = |is_ack| {
        let (mut shapes, doorstep) = (Vec::new(), Point { x: SAMPLE.x, y: 0 });
        Route::new(LEFT, doorstep, Some(LEFT.y), is_ack, 0).draw(true, &mut shapes);
        shapes.into_iter().map(|shape| shape.coloured(SOMEONE)).collect()
    };
    let bar = Shape::path("fig-agree", "M_ 1V_", &[MIDDLE.x, SAMPLE.y - 1]);
    let frame = Shape::bar("fig-evidence", [4, SAMPLE.x - 4], MIDDLE.y, BAND, 5);
    let mut pleat = Vec::new();
    fold([9, SAMPLE.x - 9], 1, SAMPLE.y - 1, &mut pleat);
    let entries = [
        (stroke(Stroke::Regular), "regular configuration"),
        (stroke(Stroke::Transitional), "transitional configuration"),
        (sign(&glyph::SEND), "sends a message"),
        (arrow(false), "message, received"),
        (sign(&glyph::ACK), "acks a safe message"),
        (arrow(true), "ack, received"),
        (vec![path("fig-message-wait")], "delayed, beside its addressee"),
        (ending(&glyph::IN_FLIGHT), "still in flight"),
        (ending(&glyph::LOSS), "lost"),
        (chip(false), "delivers m"),
        (chip(true), "delivers m, which is safe"),
        (sign(&glyph::CHANGE), "CHANGE of whom it reaches"),
        (stroke(Stroke::Cut), "these two are cut apart"),
        (stroke(Stroke::OneWay), "only one reaches the other"),
        (sign(&glyph::FAIL), "FAIL: crashes"),
        (stroke(Stroke::Failed), "down until RECOVER"),
        (sign(&glyph::START), "EVS-START: proposes members"),
        (sign(&glyph::JOIN), "EVS-START′: joins a proposal"),
        (stroke(Stroke::Changing), "changing configuration"),
        (vec![bar, glyph::AGREE.at(MIDDLE)], "agree, and pool messages"),
        (sign(&glyph::EXCHANGE), "exchange: takes the pool"),
        (sign(&glyph::CLOSE), "closes its configuration"),
        (sign(&glyph::SKIP), "aborting: installs nothing"),
        (sign(&glyph::TIMEOUT), "timeout: gives up gathering"),
        (pleat, "quiet steps, folded"),
        (vec![frame], "shows a broken guarantee"),
    ];
    let entry = |(sample, meaning): (Vec<Shape>, _)| {
        let brief = BRIEF.iter().find(|(class, _)| *class == sample[0].class);
        LegendEntry { brief: brief.map(|&(_, word)| word), sample, meaning }
    };
    entries.into_iter().map(entry).collect()
}
