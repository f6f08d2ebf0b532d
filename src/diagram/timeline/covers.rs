//! See as q: each other lane is covered from the last of its steps that the observer knows of.

use super::caption::{NOTE_FONT, SEND_FONT};
use super::painter::Painter;
use super::rows::Row;
use crate::diagram::causal_view::CoverText;
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Anchor, Key, Point, Rect, Shape};
use crate::diagram::text::Font;
use crate::diagram::trace::Trace;
use crate::model::{Timed, limits};

/// Between a cover and the sign before it, and between its edge and its words.
const MARGIN: i32 = 8;

/// For each process, the words on its cover from each position at which they change. It is empty
/// unless the trace has an observer.
pub(super) fn cover_texts(trace: Trace<'_>) -> Vec<Vec<Timed<CoverText>>> {
    let (record, everyone) = (trace.record, trace.record.everyone());
    let Some(observer) = trace.observer else { return Vec::new() };
    let mut texts = vec![Vec::<Timed<CoverText>>::new(); everyone.len()];
    let (mut state, mut last) = (record.state_at(0), [None; limits::PROCESSES]);
    for at in 0..=record.len() {
        if at > 0 {
            state.advance(record);
        }
        let actors = record.actors(at);
        actors.iter().for_each(|actor| last[actor.index()] = record.first_event(at));
        for other in everyone.without(observer).iter().filter(|_| actors.contains(observer)) {
            let what = CoverText::new(trace.names, [observer, other], last[other.index()], &state);
            let own = &mut texts[other.index()];
            if own.last().is_none_or(|before| before.what != what) {
                own.push(Timed { at, what });
            }
        }
    }
    texts
}

impl Painter<'_> {
    pub(super) fn covers(&self) -> Vec<Shape> {
        self.rows.all.iter().filter_map(|row| self.cover(row)).collect()
    }

    fn cover(&self, row: &Row) -> Option<Shape> {
        let text =
            &Timed::until(self.plan.covers.get(row.lane.index())?, self.horizon).last()?.what;
        let own = self.plan.lanes[row.lane.index()].marks.iter().map(|&it| &self.plan.marks[it]);
        let known = own.filter(|mark| mark.at <= self.horizon && mark.has_column);
        let start = known.map(|mark| self.area(mark).right).max().unwrap_or(0) + MARGIN;
        let (left, right) = (start.max(self.window[0]), self.ruler.end.min(self.window[1]) + 1);
        if left >= right {
            return None;
        }
        let area = Rect { left, top: row.top - 1, right, bottom: row.bottom + 1 };
        let mut shapes = vec![Shape::rounded("cover-face", area, 10).filled(Colour::Rule)];

        let [from, to] = [left.max(self.visible[0]), right.min(self.visible[1])];
        let fits = |font: Font, text: &str| {
            !self.is_overview && font.width(text) + 2 * MARGIN <= to - from
        };
        let mut lines = Vec::new();
        if fits(SEND_FONT, &text.silence) {
            lines.push((SEND_FONT, text.silence.as_str()));
            let has_room = |doubt: &&str| fits(NOTE_FONT, doubt) && row.has_room_below();
            lines.extend(text.doubt.as_deref().filter(has_room).map(|doubt| (NOTE_FONT, doubt)));
        } else if let [first, second] = NOTE_FONT.wrap(&text.silence, to - from - 2 * MARGIN)[..]
            && row.has_room_below()
            && !self.is_overview
        {
            lines.extend([(NOTE_FONT, first), (NOTE_FONT, second)]);
        } else if fits(NOTE_FONT, CoverText::BRIEF) {
            lines.push((NOTE_FONT, CoverText::BRIEF));
        }
        shapes.extend((0..).zip(lines).map(|(line, (font, words))| {
            let at = Point::new((from + to) / 2, row.y + line * (font.height() + 2));
            Shape::text(Key::new("cover-words", line), at, Anchor::Middle, font, words)
        }));
        Some(Shape::group(Key::new("cover", row.lane), Point::default(), shapes))
    }
}
