//! Changes in who reaches whom.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::caption::{Caption, NOTE_FONT, WIDEST_NAME};
use crate::diagram::timeline::chart::{Reachability, Sign};
use crate::diagram::timeline::grid::Place;
use crate::model::{ProcessId, ProcessSet, limits};
use crate::protocol::Phase;

/// How much of a crack shows in the band in which it opens or heals.
const LEAST_CRACK: i32 = 34;

impl Plotter<'_> {
    /// The network belongs to all lanes, so a change comes after everything so far and before all
    /// that follows. The changes of one `partition` share a column.
    pub(super) fn change(&mut self, lane: ProcessId) {
        let marks = &self.plan.marks;
        if self.progress.changes.iter().any(|&mark| marks[mark].lane == lane) {
            self.caption_changes();
            self.progress.changes.clear();
        }
        let latest = self.progress.lanes.iter().filter_map(|front| front.time).max();
        let place = match self.progress.changes.first() {
            Some(&first) => self.plan.marks[first].place,
            None => latest.unwrap_or_default().next(),
        };
        let mark = self.add_at(place, Draft::new(lane, Sign::Change, Level::Messages));
        for other in self.trace.names.everyone().iter() {
            let front = self.front(other);
            front.time = front.time.max(Some(place));
        }
        self.plan.grid.keep_apart(Place::edge(place.band), place, LEAST_CRACK);
        self.plan.grid.leave_room_after(place, LEAST_CRACK);
        self.progress.changes.push(mark);
        self.note_network(mark);
    }

    pub(super) fn note_network(&mut self, from: usize) {
        let Some(world) = &self.progress.world else { return };
        let mut reach = [ProcessSet::EMPTY; limits::PROCESSES];
        world.everyone().iter().for_each(|id| reach[id.index()] = world.process(id).reachable);
        self.plan.networks.push(Reachability { from, reach });
    }

    /// Cracks can only tell of islands. A change that makes anything else says whom it reaches.
    pub(super) fn caption_changes(&mut self) {
        for mark in self.progress.changes.clone() {
            self.plan.marks[mark].captions.clear();
            let Some(world) = &self.progress.world else { return };
            let alive = world.everyone() - world.in_phase(Phase::Failed);
            let reach = |id| world.process(id).reachable & alive;
            let lane = self.plan.marks[mark].lane;
            let is_on_island = alive.iter().all(|other| match reach(lane).contains(other) {
                true => reach(other) == reach(lane),
                false => !reach(other).contains(lane),
            });
            let set = || NOTE_FONT.shorten_set(self.trace.names, reach(lane), WIDEST_NAME);
            let text = match self.plan.level {
                Level::Protocol => ["CHANGE ", &set()].concat(),
                _ if is_on_island => continue,
                _ => ["reaches ", &set()].concat(),
            };
            self.caption(mark, Caption::above(&text).coloured(Colour::Bad));
        }
    }
}
