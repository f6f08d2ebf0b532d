//! The ways that messages and packets take.

use rustc_hash::FxHashSet;

use super::grid::Tier;
use super::painter::Painter;
use super::plan::{Flight, Mark, Sign};
use super::signs::loss;
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Dash, Key, Path, Point, Rect, Shape, Tone};
use crate::model::{MessageId, ProcessSet};

/// How far along the lanes a packet is drawn, at the least pitch, that has no place to land.
pub(super) const STUB: i32 = 38;
/// Of the arrows that only pass through the window, no more are drawn.
const MOST_PASSING: usize = 48;

impl Painter<'_> {
    pub(super) fn arrows(&self) -> Vec<Shape> {
        let (mut shapes, mut passing) = (Vec::new(), 0);
        let mut marked_missing = FxHashSet::default();
        for (index, mark) in self.marks_nearby() {
            let Some(source) = mark.source.map(|source| &self.plan.marks[source]) else { continue };
            if !mark.has_column {
                shapes.extend(self.lost_for_good(index, source, &mut marked_missing));
                continue;
            }
            let [from, to] = [self.x(source), self.x(mark)];
            if !self.plan.has_arrow(mark.sign) || from > self.window[1] || to < self.window[0] {
                continue;
            }
            passing += usize::from(!self.is_in_window(from) && !self.is_in_window(to));
            if passing <= MOST_PASSING || self.is_in_window(from) || self.is_in_window(to) {
                shapes.extend(self.arrow(index));
            }
        }
        shapes.extend(self.plan.flights.iter().filter_map(|flight| self.still_in_flight(flight)));
        shapes
    }

    /// From the mark's source to the mark.
    pub(super) fn arrow(&self, index: usize) -> Option<Shape> {
        let mark = &self.plan.marks[index];
        let source = &self.plan.marks[mark.source?];
        let (from, to, area) = (self.point(source), self.point(mark), self.area(mark));
        let is_ack = matches!(mark.sign, Sign::Arrival(it) | Sign::HeldAck(it) | Sign::Loss(it) if it.is_ack());
        let path = match mark.sign {
            _ if from.distance(to) < 12.0 => return None,
            Sign::Loss(_) if source.lane == mark.lane => Path::through([from, to]),
            _ if source.lane == mark.lane && mark.track == 0 => {
                let is_clear = !is_ack && self.is_clear_above(source, area.right);
                let row = self.rows.of(mark.lane);
                let below = if is_ack { row.bottom - row.y } else { self.rows.chip };
                hop(from, area, if is_clear { row.top - row.y } else { below })
            }
            Sign::Delivery(..) | Sign::Receipt(_) => swoop(from, area),
            Sign::Loss(_) => Path::through([from, to]),
            _ => Path::through([from, to.toward(from, if is_ack { 0 } else { 7 })]),
        };
        let (colour, message) = (self.plan.colour_of(mark), mark.sign.message());
        let shape = match mark.sign {
            _ if is_ack => ack(Key::new("ack-arrow", index), path, colour),
            _ => {
                let has_head = !self.is_overview && !matches!(mark.sign, Sign::Loss(_));
                let path = Path { has_head, ..path };
                Shape::path(Key::new("arrow", index), path).stroked(colour, self.weight(message))
            }
        };
        Some(shape.toned(self.tone(index, message)))
    }

    fn weight(&self, message: Option<MessageId>) -> u16 {
        match self.emphasis.highlighted {
            Some(followed) if message == Some(followed) => 26,
            _ if self.is_overview => 11,
            _ => 16,
        }
    }

    /// Whether no caption stands over the lane between `source` and `right`.
    fn is_clear_above(&self, source: &Mark, right: i32) -> bool {
        const LOOKED_AT: usize = 40;
        let own = &self.plan.lanes[source.lane.index()].marks;
        let later = &own[own.partition_point(|&mark| self.plan.marks[mark].at <= source.at)..];
        !later.iter().take(LOOKED_AT).map(|&mark| &self.plan.marks[mark]).any(|mark| {
            let above = mark.captions.iter().find(|it| it.tier == Tier::Above);
            let left = above.map(|it| it.extent[0]).or((mark.sign == Sign::Install).then_some(0));
            left.is_some_and(|left| self.x(mark) - left < right)
        })
    }

    /// Below the Packets level, a cross says that a message never came to those beyond it.
    fn lost_for_good(
        &self,
        index: usize,
        source: &Mark,
        marked_missing: &mut FxHashSet<(MessageId, Point)>,
    ) -> Option<Shape> {
        let Mark { sign: Sign::Loss(packet), lane, .. } = self.plan.marks[index] else {
            return None;
        };
        let (from, message) = (self.point(source), packet.payload.message()?);
        if source.sign != Sign::Send(message)
            || source.lane == lane
            || from.x > self.window[1]
            || self.ruler.after(self.plan.marks[index].place) < self.window[0]
            || self.plan.obtained.get(&(message, lane)).is_some_and(|&at| at <= self.horizon)
        {
            return None;
        }
        let to = self.point(&self.plan.marks[index]);
        marked_missing.insert((message, to)).then(|| {
            let line = Shape::line("arrow", from, to)
                .stroked(self.plan.colour(message), self.weight(Some(message)));
            let cross = loss("loss".into(), to, if self.is_overview { 3 } else { 5 });
            Shape::group(Key::new("lost", index), Point::default(), vec![line, cross])
                .toned(self.tone(index, Some(message)))
        })
    }

    /// Where a packet that has no place to land is drawn to. One that rises goes further than one
    /// that falls, so that two from one column do not meet.
    pub(super) fn stub(&self, source: &Mark, y: i32) -> Point {
        let from = self.point(source);
        let length = STUB.max(self.ruler.pitch * 3 / 5) - if y > from.y { 14 } else { 0 };
        Point::new(from.x + length * self.ruler.squeeze / 100, y)
    }

    fn still_in_flight(&self, flight: &Flight) -> Option<Shape> {
        let (source, packet) = (&self.plan.marks[flight.source], flight.packet);
        if source.at > self.horizon
            || flight.ends_at.is_some_and(|at| at <= self.horizon)
            || !self.is_in_window(self.x(source))
        {
            return None;
        }
        let from = self.point(source);
        let to = self.stub(source, self.rows.stop(source.lane, packet.to, ProcessSet(u16::MAX)));
        let key = Key::new("in-flight", (flight.source, packet.to));
        let shape = in_flight(key, [from, to], self.plan.colour_of(source));
        let tone = self.tone(flight.source, packet.payload.message());
        Some(shape.toned(tone.max(if packet.is_ack() { Tone::Dim } else { Tone::Plain })))
    }
}

/// Drops toward the other lane at once, and levels out to meet the chip's near corner.
fn swoop(from: Point, chip: Rect) -> Path {
    let side = (chip.centre().y - from.y).signum();
    let tip = Point::new(chip.left - 2, chip.centre().y - side * (chip.height() / 4 + 1));
    let (across, down) = ((tip.x - from.x).max(0), (tip.y - from.y).abs());
    let lift = (across / 7).clamp(down / 8, down * 2 / 5).max((down - across).min(down / 3) / 2);
    let first = from + Point::new((across / 7).min(40), side * down * 3 / 5);
    let second = tip - Point::new((across * 3 / 5).min(150), side * lift);
    Path::starting(from).curve_to(first, second, tip)
}

/// An arc back to the same lane. `room` is the height that it may take, negative for above.
fn hop(from: Point, sign: Rect, room: i32) -> Path {
    let side = room.signum();
    let tip = Point::new(sign.left - 1, from.y + side * (sign.height() / 2 - 2));
    let across = (tip.x - from.x).max(0);
    let rise = side * (across / 3 + 12).min(room.abs() + 4).min(38);
    let reach = (across / 3).min(60);
    Path::starting(from).curve_to(
        from + Point::new(reach, rise),
        Point::new(tip.x - reach, from.y + rise),
        tip,
    )
}

pub(super) fn ack(key: Key, path: Path, colour: Colour) -> Shape {
    Shape::path(key, path).stroked(colour, 10).dashed(Dash::Short)
}

pub(super) fn in_flight(key: Key, [from, to]: [Point; 2], colour: Colour) -> Shape {
    let line = Shape::line("arrow", from, to).stroked(colour, 10);
    let end = Shape::circle("packet-end", to, 3).filled(Colour::Paper).stroked(colour, 15);
    Shape::group(key, Point::default(), vec![line, end])
}
