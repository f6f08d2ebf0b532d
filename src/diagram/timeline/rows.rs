//! How high each lane lies, and how far a configuration reaches above and below it.

use std::cmp::Ordering;

use super::cracks::Crack;
use super::plan::Plan;
use crate::model::{ProcessId, ProcessSet, limits};

/// The room above and below a lane that has text there, and of one that has none.
const ABOVE: i32 = 33;
const BELOW: i32 = 32;
const BARE: i32 = 13;
/// Between two configurations, where a crack may run.
const GAP: i32 = 12;
/// From one track of a lane to the next.
const TRACK: i32 = 22;
const WIDEST_PITCH: i32 = 148;
/// The pitch at which nothing is cramped.
pub(super) const EASY_PITCH: i32 = 88;
/// The pitch that most figures can do with.
pub(super) const SNUG_PITCH: i32 = 60;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) lane: ProcessId,
    pub(super) top: i32,
    pub(super) y: i32,
    /// The height of its last track.
    pub(super) lowest: i32,
    pub(super) bottom: i32,
}

impl Row {
    pub(super) fn track(&self, track: usize) -> i32 {
        (self.y + track as i32 * TRACK).min(self.lowest)
    }

    pub(super) fn has_room_above(&self) -> bool {
        self.y - self.top >= ABOVE
    }

    pub(super) fn has_room_below(&self) -> bool {
        self.bottom - self.lowest >= BELOW
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub(super) all: Vec<Row>,
    index: [usize; limits::PROCESSES],
    /// Half the height of a chip.
    pub(super) chip: i32,
}

impl Rows {
    /// Evenly spaced if `height` allows, so that nothing moves when a run grows. Otherwise each has
    /// what it needs, even if that is more than `height` in all. Two runs must be seen together, so
    /// if `is_compared`, the text under the lanes goes before a lane does.
    pub(super) fn fit(
        plan: &Plan,
        order: &[ProcessId],
        cracks: &[Crack],
        height: i32,
        is_compared: bool,
    ) -> Self {
        let count = order.len() as i32;
        let depth = |lane: &ProcessId| plan.lanes[lane.index()].last_track as i32 * TRACK;
        if count * (ABOVE + BELOW + GAP) - GAP + order.iter().map(depth).sum::<i32>() <= height {
            let needs = order.iter().map(|lane| [ABOVE, depth(lane), BELOW, GAP]);
            return Self::spread(order, needs.collect(), height);
        }
        let installers = plan.regions.iter().map(|region| -> ProcessSet {
            region.stays.iter().map(|stay| plan.marks[stay.from].lane).collect()
        });
        let mut is_border = vec![false; order.len()];
        for set in installers {
            for (gap, pair) in order.windows(2).enumerate() {
                is_border[gap] |= set.contains(pair[0]) != set.contains(pair[1]);
            }
        }
        cracks.iter().for_each(|crack| is_border[crack.gap] = true);
        let needs = order.iter().enumerate().map(|(row, id)| {
            let lane = &plan.lanes[id.index()];
            let has_label = row == 0 || is_border[row - 1];
            [
                if has_label || lane.has_text_above { ABOVE } else { BARE },
                depth(id),
                if lane.has_text_below { BELOW } else { BARE },
                if is_border[row] { GAP - 2 } else { 0 },
            ]
        });
        let needs: Vec<_> = needs.collect();
        let terse: Vec<_> =
            needs.iter().map(|&[above, depth, _, gap]| [above, depth, BARE, gap]).collect();
        let fits = |needs: &[[i32; 4]]| needs.iter().flatten().sum::<i32>() <= height;
        let is_terse = is_compared && !fits(&needs) && fits(&terse);
        Self::spread(order, if is_terse { terse } else { needs }, height)
    }

    /// For a picture with no text.
    pub(super) fn bare(order: &[ProcessId], height: i32) -> Self {
        Self::spread(order, vec![[2, 0, 2, 2]; order.len()], height)
    }

    /// Shares out what `needs` leave of `height`.
    fn spread(order: &[ProcessId], needs: Vec<[i32; 4]>, height: i32) -> Self {
        let count = order.len().max(1) as i32;
        let needed = needs.iter().flatten().sum::<i32>() - needs.last().map_or(0, |last| last[3]);
        let spare = (height.min(count * WIDEST_PITCH) - needed).max(0) / count;
        let mut rows = Self::default();
        let mut top = 0;
        for (&lane, [above, depth, below, gap]) in order.iter().zip(&needs) {
            let y = top + above + spare * 45 / 100;
            let bottom = y + depth + below + spare * 35 / 100;
            rows.index[lane.index()] = rows.all.len();
            rows.all.push(Row { lane, top, y, lowest: y + depth, bottom });
            top += above + depth + below + gap + spare;
        }
        let room = rows.all.iter().map(|row| (row.y - row.top).min(row.bottom - row.lowest)).min();
        let has_tracks = rows.all.iter().any(|row| row.lowest > row.y);
        rows.chip = (room.unwrap_or(0) - 5).clamp(10, if has_tracks { 10 } else { 13 });
        rows
    }

    pub(super) fn index(&self, lane: ProcessId) -> usize {
        self.index[lane.index()]
    }

    pub(super) fn of(&self, lane: ProcessId) -> Row {
        self.all[self.index(lane)]
    }

    pub(super) fn height(&self) -> i32 {
        self.all.last().map_or(0, |row| row.bottom)
    }

    /// Halfway between the row with this index and the next, where no text lies.
    pub(super) fn gap(&self, above: usize) -> i32 {
        (self.all[above].bottom + self.all[above + 1].top) / 2
    }

    /// Where a packet stops: in the first gap on its way beyond which lies its addressee, or a
    /// lane that is not `reached`.
    pub(super) fn stop(&self, from: ProcessId, to: ProcessId, reached: ProcessSet) -> i32 {
        let (from, to) = (self.index(from), self.index(to));
        let is_cut_off = |row: usize| !reached.contains(self.all[row].lane);
        match from.cmp(&to) {
            Ordering::Less => {
                self.gap((from + 1..to).find(|&row| is_cut_off(row)).unwrap_or(to) - 1)
            }
            Ordering::Greater => {
                self.gap((to + 1..from).rfind(|&row| is_cut_off(row)).unwrap_or(to))
            }
            Ordering::Equal => self.all[to].y + self.chip - 2,
        }
    }
}
