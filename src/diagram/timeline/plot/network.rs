//! Changes in who reaches whom.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::caption::{Caption, NOTE_FONT, WIDEST_NAME};
use crate::diagram::timeline::grid::Slot;
use crate::diagram::timeline::plan::{Reachability, Sign};
use crate::model::{Event, ProcessId, ProcessSet, limits};

/// How much of a crack shows in the band in which it opens or heals.
const LEAST_CRACK: i32 = 26;

impl Plotter<'_> {
    /// The network belongs to all lanes, so a change comes after everything so far and before all
    /// that follows. The changes of one `partition` share a column.
    pub(super) fn change(&mut self, lane: ProcessId, reaches: ProcessSet) {
        // The links of a process that recovers are part of that step.
        if matches!(self.trace.record.first_event(self.plan.end), Some(Event::Recovered { .. })) {
            return;
        }
        if self.plotted.changes.iter().any(|&(mark, _)| self.plan.marks[mark].lane == lane) {
            self.end_changes();
        }
        let latest = self.plotted.lanes.iter().filter_map(|lane_state| lane_state.time).max();
        let place = match self.plotted.changes.first() {
            Some(&(first, _)) => self.plan.marks[first].place,
            None => latest.unwrap_or_default().next(),
        };
        let mark = self.add_at(place, Draft::new(lane, Sign::Change, Level::Messages));
        for other in self.trace.names.everyone().iter() {
            let lane_state = self.lane_state(other);
            lane_state.time = lane_state.time.max(Some(place));
        }
        self.plan.grid.keep_apart(Slot::edge(place.band), place, LEAST_CRACK);
        self.plan.grid.leave_room_after(place, LEAST_CRACK);
        self.plotted.changes.push((mark, reaches));
        self.note_network(mark);
    }

    pub(super) fn note_network(&mut self, from: usize) {
        let (state, mut reach) = (&self.plotted.state, [ProcessSet::EMPTY; limits::PROCESSES]);
        state.everyone().iter().for_each(|id| reach[id.index()] = state.process(id).reaches());
        let place = self.plan.marks.get(from).map(|mark| mark.place).unwrap_or_default();
        self.plan.networks.push(Reachability { from, at: self.plan.end, place, reach });
    }

    pub(super) fn end_changes(&mut self) {
        self.caption_changes();
        self.plotted.changes.clear();
    }

    /// Cracks can only tell of islands. A change that makes anything else says whom it reaches.
    pub(super) fn caption_changes(&mut self) {
        let Some(&Reachability { reach, .. }) = self.plan.networks.last() else { return };
        let alive = self.trace.names.everyone().filter(|id| !reach[id.index()].is_empty());
        let reached = |id: ProcessId| reach[id.index()] & alive;
        for (mark, set) in self.plotted.changes.clone() {
            self.plan.marks[mark].captions.clear();
            let lane = self.plan.marks[mark].lane;
            let is_on_island = alive.iter().all(|other| match reached(lane).contains(other) {
                true => reached(other) == reached(lane),
                false => !reached(other).contains(lane),
            });
            let verb = match self.plan.level {
                Level::Protocol => "CHANGE ",
                _ if is_on_island => continue,
                _ => "reaches ",
            };
            let text = [verb, &NOTE_FONT.shorten_set(self.trace.names, set, WIDEST_NAME)].concat();
            self.caption(mark, Caption::above(&text).coloured(Colour::Bad));
        }
    }
}
