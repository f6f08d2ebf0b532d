//! What is pointed out: the present step, a step that might come next, and evidence.

use super::caption::Caption;
use super::grid::Tier;
use super::painter::Painter;
use super::plan::{Mark, Sign};
use super::signs::glyph;
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Dash, Key, Point, Rect, Shape, Tone};
use crate::model::{MessageId, MessageSet, Payload};

impl Painter<'_> {
    /// `taken` is the room of all other text and signs.
    pub(super) fn focus(&self, taken: impl Iterator<Item = Rect>) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let present = self.emphasis.present.map(|_| self.position);
        let unplaced = |at| self.marks_of(at).filter(|(_, mark)| !mark.has_column);
        for &at in &self.emphasis.evidence {
            shapes.extend(self.ringed(at).map(|(index, area)| self.evidence(index, area)));
        }
        for (index, mark) in present.into_iter().flat_map(unplaced) {
            // The long way of a lost packet would run through the captions of its lane.
            shapes.extend(self.arrow(index).filter(|_| !matches!(mark.sign, Sign::Loss(_))));
            shapes.extend(glyph(index, self.point(mark), mark.sign, self.plan.colour_of(mark)));
        }
        if let Some(at) = present {
            let acks = self.marks_of(at).filter(|(_, mark)| !self.plan.has_arrow(mark.sign));
            shapes.extend(acks.filter_map(|(index, _)| self.arrow(index)));
            let rings = self.ringed(at).zip(0..);
            shapes.extend(
                rings.map(|((_, area), nth)| self::present(Key::new("present", nth), area)),
            );
            shapes.extend(self.tag(at, taken));
        }
        for (index, area) in self.emphasis.hovered.into_iter().flat_map(|at| self.ringed(at)) {
            shapes.push(ring(Key::new("hovered", index), area, 4).stroked(Colour::Accent, 12));
        }
        shapes.extend(self.next());
        shapes
    }

    /// The marks of the step that leads to `position`, as far as they may be seen.
    pub(super) fn marks_of(&self, position: usize) -> impl Iterator<Item = (usize, &Mark)> {
        let is_step = self.plan.start < position && position <= self.horizon;
        let indices = if is_step { self.plan.marks_at(position) } else { 0..0 };
        indices.map(|index| (index, &self.plan.marks[index]))
    }

    /// The one that stands for the step: its first with a column, or else its first.
    pub(super) fn own_mark(&self, position: usize) -> Option<&Mark> {
        let marks = self.marks_of(position).map(|(_, mark)| mark);
        marks
            .filter(|mark| !matches!(mark.sign, Sign::Undelivered(_)))
            .min_by_key(|mark| !mark.has_column)
    }

    fn ringed(&self, position: usize) -> impl Iterator<Item = (usize, Rect)> {
        let is_own = move |mark: &Mark| match mark.sign {
            Sign::Undelivered(_) => false,
            Sign::HeldAck(_) => self.own_mark(position).is_some_and(|own| own.sign == mark.sign),
            _ => true,
        };
        self.marks_of(position)
            .filter(move |(_, mark)| is_own(mark) && self.is_in_window(self.x(mark)))
            .map(|(index, mark)| (index, self.area(mark)))
    }

    /// Around a sign and its captions, which it would otherwise run through.
    fn evidence(&self, index: usize, area: Rect) -> Shape {
        let (mark, key) = (&self.plan.marks[index], Key::new("evidence", index));
        let captions = mark.captions.iter().filter(|_| !self.is_overview);
        let words = captions.map(|it| self.caption(key, mark, it, Tone::Plain).bounds().grown(-5));
        evidence(key, words.fold(area, Rect::union))
    }

    /// A word or two for a present step that has none of its own, if they fit.
    fn tag(&self, position: usize, taken: impl Iterator<Item = Rect>) -> Option<Shape> {
        let mark = self.own_mark(position)?;
        if self.is_overview || !mark.captions.is_empty() || !self.is_in_window(self.x(mark)) {
            return None;
        }
        let label = |message: MessageId| &self.plan.chips[message.index()].label;
        let words = match mark.sign {
            Sign::Receipt(message) => format!("receives {}", label(message)),
            Sign::Arrival(packet) | Sign::HeldAck(packet) => match packet.payload {
                Payload::Ack(_) => {
                    format!("ack from {}", self.plan.lanes[packet.from.index()].name)
                }
                Payload::Message(message) => format!("receives {}", label(message)),
                Payload::Labelled(_) => "receives".to_owned(),
            },
            Sign::Ack(message) => format!("acks {}", label(message)),
            Sign::Resend(_) => "resends".to_owned(),
            Sign::Install => "installs".to_owned(),
            sign => sign.name()?.to_owned(),
        };
        let (row, taken) = (self.rows.of(mark.lane), taken.collect::<Vec<_>>());
        let rooms = [(Tier::Below, row.has_room_below()), (Tier::Above, row.has_room_above())];
        rooms.into_iter().filter(|&(_, has_room)| has_room).find_map(|(tier, _)| {
            let caption = Caption { tier, ..Caption::above(&words).coloured(Colour::Accent) };
            let caption = if mark.sign == Sign::Install { caption.indented(7) } else { caption };
            let tag = self.caption("present-tag".into(), mark, &caption, Tone::Plain);
            let area = tag.bounds();
            let is_free = !taken.iter().any(|other| other.overlaps(area));
            (is_free && area.left >= 0 && area.right <= self.ruler.end).then_some(tag)
        })
    }

    /// Just past the last thing that its process has done, and the send of its message.
    fn next(&self) -> Option<Shape> {
        let step = self.emphasis.next?;
        let latest = self.plan.latest(step.process(), self.position)?;
        let send = step.message().and_then(|&message| {
            let past = &self.plan.marks[..self.plan.marks_at(self.position).end];
            past.iter().rfind(|mark| mark.sign == Sign::Send(message))
        });
        let place = send.map_or(latest.place, |send| send.place.max(latest.place));
        let at = Point::new(self.ruler.after(place) + 4, self.rows.of(step.process()).y);
        Some(Shape::circle("next-step", at, 11).stroked(Colour::Accent, 20).dashed(Dash::Short))
    }

    /// Behind the messages that a lesson speaks of.
    pub(super) fn halos(&self, marks: &[usize]) -> Vec<Shape> {
        let halo = |&index: &usize| {
            let mark = &self.plan.marks[index];
            let (Sign::Send(message) | Sign::Delivery(message, _) | Sign::Undelivered(message)) =
                mark.sign
            else {
                return None;
            };
            let is_pointed = self.emphasis.pointed_messages.contains(message);
            (is_pointed && mark.at <= self.position)
                .then(|| halo(Key::new("halo", index), self.area(mark)))
        };
        marks.iter().filter_map(halo).collect()
    }
}

fn ring(key: Key, area: Rect, distance: i32) -> Shape {
    Shape::rounded(key, area.grown(distance), 8 + distance)
}

pub(super) fn present(key: Key, area: Rect) -> Shape {
    ring(key, area, 4).stroked(Colour::Accent, 22)
}

/// Square, so that it differs from the present in more than colour.
pub(super) fn evidence(key: Key, area: Rect) -> Shape {
    Shape::rounded(key, area.grown(7), 3).stroked(Colour::Bad, 22)
}

pub(super) fn halo(key: Key, area: Rect) -> Shape {
    ring(key, area, 6).filled(Colour::Accent).toned(Tone::Faint)
}
