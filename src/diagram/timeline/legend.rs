//! What each sign means. The samples are drawn by the code that draws the figure.

use super::arrows::{ack, in_flight};
use super::bars::body;
use super::configurations::tinted;
use super::crack_lines::zigzag;
use super::focus::{evidence, present};
use super::painter::{changing, down};
use super::plan::{Chip, Sign};
use super::signs::{agreement, chip, glyph, held_ack};
use crate::diagram::Level;
use crate::diagram::palette::{Colour, Tint};
use crate::diagram::shape::{Drawing, Path, Point, Rect, Shape, Tone};
use crate::model::{Datagram, MessageId, Payload, ProcessId};
use crate::replicas::Fate;

const SIZE: Point = Point::new(44, 28);
const MIDDLE: Point = Point::new(SIZE.x / 2, SIZE.y / 2);
const LEFT: Point = Point::new(2, MIDDLE.y);
const RIGHT: Point = Point::new(SIZE.x - 4, MIDDLE.y);
const SOMEONE: ProcessId = ProcessId(0);

pub struct LegendEntry {
    /// Its first shape has the role that such a thing has in a figure.
    pub sample: Drawing,
    pub meaning: &'static str,
    /// The first level that shows it.
    pub level: Level,
}

pub fn legend() -> Vec<LegendEntry> {
    let (colour, message) = (Colour::Process(SOMEONE), MessageId(0));
    let data = Datagram { from: SOMEONE, to: SOMEONE, payload: Payload::Message(message) };
    let across = || Path::through([LEFT, RIGHT]);
    let sign = |sign| glyph(0, MIDDLE, sign, colour);
    let region = |tint| {
        let area = Rect::around(MIDDLE, SIZE.x - 4, SIZE.y - 4);
        Some(tinted(Shape::rounded("configuration", area, 7), tint))
    };
    let crack =
        |is_one_way| Some(zigzag("crack".into(), [LEFT.x, RIGHT.x + 4], MIDDLE.y, is_one_way));
    let ringed = Rect::around(MIDDLE, 10, 10);
    let messages = [
        (region(Tint::Regular), "regular configuration"),
        (region(Tint::Transitional), "transitional configuration"),
        (sign(Sign::Send(message)), "sends a message"),
        (
            Some(Shape::path("arrow", across().with_head()).stroked(colour, 16)),
            "its way to a process",
        ),
        (Some(bar()), "holds m, from its receipt on"),
        (Some(held_ack(0, MIDDLE, colour, "p", Tone::Plain)), "has p’s ack of it"),
        (Some(m(Sign::Delivery(message, None), 12)), "delivers m"),
        (Some(m(Sign::Undelivered(message), 12)), "held m, and never delivers it"),
        (sign(Sign::Loss(data)), "lost"),
        (crack(false), "these two are cut apart"),
        (crack(true), "only one reaches the other"),
        (sign(Sign::Change), "CHANGE of whom it reaches"),
        (sign(Sign::Crash), "FAIL: crashes"),
        (Some(down("down".into(), across())), "down until RECOVER"),
        (sign(Sign::Abort), "aborts its change"),
        (Some(present("present".into(), ringed)), "the present step"),
        (sign(Sign::Timeout), "timeout: gives up the change"),
        (Some(evidence("evidence".into(), ringed)), "shows a broken guarantee"),
    ];
    let packets = [
        (sign(Sign::Arrival(data)), "receives a packet, and holds nothing new"),
        (sign(Sign::Ack(message)), "acks a safe message"),
        (Some(ack("ack-arrow".into(), across(), colour)), "an ack on its way"),
        (
            sign(Sign::Arrival(Datagram { payload: Payload::Ack(message), ..data })),
            "receives an ack that it does not wait for",
        ),
        (Some(in_flight("in-flight".into(), [LEFT, RIGHT], colour)), "still in flight"),
        (sign(Sign::Resend(data)), "resends a lost packet"),
    ];
    let protocol = [
        (sign(Sign::Start), "EVS-START: proposes members"),
        (sign(Sign::Join), "EVS-START′: joins a proposal"),
        (Some(changing("changing".into(), across())), "changing configuration"),
        (Some(agreement(0, MIDDLE + Point::new(0, 7), 2)), "agree, and pool messages"),
        (sign(Sign::Exchange), "exchange: takes the pool"),
        (sign(Sign::Close), "closes its configuration"),
        (sign(Sign::Install), "installs the next"),
        (sign(Sign::Skip), "aborting: installs nothing"),
    ];
    (messages.into_iter().map(entry(Level::Messages)))
        .chain(packets.into_iter().map(entry(Level::Packets)))
        .chain(protocol.into_iter().map(entry(Level::Protocol)))
        .collect()
}

/// The signs that only a run with an account has.
pub fn account_legend() -> Vec<LegendEntry> {
    let delivered = |fate: Fate| {
        let chip = m(Sign::Delivery(MessageId(0), Some(fate)), 10);
        Some(Shape::group(fate.name(), Point::default(), vec![chip]))
    };
    let area = Rect::around(MIDDLE, SIZE.x - 4, SIZE.y - 4);
    let signs = [
        (
            Some(tinted(Shape::rounded("configuration", area, 7), Tint::Primary)),
            "primary configuration",
        ),
        (delivered(Fate::Doubtful), "keeps the update m as doubtful"),
        (delivered(Fate::Waiting), "m waits for a primary"),
        (delivered(Fate::Dropped), "delivers m, and drops it"),
        (glyph(0, MIDDLE, Sign::Transfer, Colour::Ink), "state transfer"),
    ];
    signs.map(entry(Level::Messages)).into()
}

fn m(sign: Sign, half_height: i32) -> Shape {
    chip(0, MIDDLE, sign, &sample_chip(), half_height, Tone::Plain)
}

fn bar() -> Shape {
    let area = Rect::around(MIDDLE, SIZE.x - 2, 20);
    let shapes = body(area, &sample_chip(), Point::new(area.left + 13, MIDDLE.y), Tone::Plain);
    Shape::group("held", Point::default(), shapes.into())
}

fn sample_chip() -> Chip {
    Chip { label: "m".to_owned(), half_width: 13, sender: Some(SOMEONE) }
}

fn entry(level: Level) -> impl Fn((Option<Shape>, &'static str)) -> LegendEntry {
    move |(shape, meaning)| {
        let sample = Drawing { size: SIZE, shapes: shape.into_iter().collect() };
        LegendEntry { sample, meaning, level }
    }
}
