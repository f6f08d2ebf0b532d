//! Places along the lanes, the room that must lie between them, and where that puts them.

use smallvec::SmallVec;

use crate::model::{ProcessId, limits};

/// Between two configurations on a lane.
pub(super) const SEAM: i32 = 8;
/// Between the edge of a configuration and what it holds.
pub(super) const PADDING: i32 = 11;
/// Between two things in one tier of a lane.
pub(super) const CLEARANCE: i32 = 11;
/// Between two columns.
pub(super) const LEAST_PITCH: i32 = 12;
/// A short run spreads out until so many columns would fill its room.
const FEWEST_COLUMNS: i32 = 6;
const NARROWEST_BAND: i32 = 44;
/// How far a lane runs before its first configuration.
const LEAD: i32 = 10;

/// Configurations that follow equally many others begin in the same band, at its column 0. Within
/// a band, an event stands one column after the latest of its causes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub(super) band: usize,
    pub(super) column: usize,
}

impl Slot {
    pub(super) fn edge(band: usize) -> Self {
        Self { band, column: 0 }
    }

    pub(super) fn next(self) -> Self {
        Self { column: self.column + 1, ..self }
    }
}

/// Text above a lane may overhang the signs on it, so each tier is packed by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Above,
    /// On the lane, or on one of the tracks under it.
    On(usize),
    Below,
}

/// The most bars that lie one under another.
pub(super) const TRACKS: usize = 3;

impl Tier {
    pub(super) fn index(self) -> usize {
        match self {
            Self::Above => 0,
            Self::Below => 1,
            Self::On(track) => 2 + track,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Column {
    /// Earlier columns of the band, each with the least distance from it.
    distances: SmallVec<[(usize, i32); 2]>,
    /// How far its signs reach to the left and to the right.
    reach: [i32; 2],
    /// The least distance to the end of the band.
    overhang: i32,
}

/// A place, and how far what stands there reaches to the right.
type Claim = (Slot, i32);

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    bands: Vec<Vec<Column>>,
    /// Grows whenever a column may have changed.
    pub(super) edits: usize,
    /// The last two claims in each tier of each lane.
    last: [[[Option<Claim>; 2]; 2 + TRACKS]; limits::PROCESSES],
}

impl Grid {
    fn column(&mut self, Slot { band, column }: Slot) -> &mut Column {
        self.edits += 1;
        if self.bands.len() <= band {
            self.bands.resize_with(band + 1, Vec::new);
        }
        let columns = &mut self.bands[band];
        if columns.len() <= column {
            columns.resize_with(column + 1, Column::default);
        }
        &mut columns[column]
    }

    /// Reserves room to the `left` and `right` of `place`. A lane's claims come in order.
    pub(super) fn claim(&mut self, lane: ProcessId, tier: Tier, place: Slot, extent: [i32; 2]) {
        let [left, right] = extent;
        let last = &mut self.last[lane.index()][tier.index()];
        // A second claim of one place widens the first.
        let again = last[1].filter(|&(claimed, _)| claimed == place);
        let before = if again.is_some() { last[0] } else { last[1] };
        *last = [before, Some((place, again.map_or(right, |(_, reach)| reach.max(right))))];
        if let Some((earlier, reach)) = before {
            self.keep_apart(earlier, place, reach + CLEARANCE + left);
        }
        self.keep_apart(Slot::edge(place.band), place, PADDING + left);
        self.leave_room_after(place, right + PADDING);
        if matches!(tier, Tier::On(_)) {
            let reach = &mut self.column(place).reach;
            *reach = [reach[0].max(left), reach[1].max(right)];
        }
    }

    /// Between bands, the padding of each keeps things apart.
    pub(super) fn keep_apart(&mut self, earlier: Slot, later: Slot, distance: i32) {
        if earlier.band != later.band || earlier >= later {
            return;
        }
        let distances = &mut self.column(later).distances;
        match distances.iter_mut().find(|(column, _)| *column == earlier.column) {
            Some((_, least)) => *least = distance.max(*least),
            None => distances.push((earlier.column, distance)),
        }
    }

    pub(super) fn leave_room_after(&mut self, place: Slot, room: i32) {
        let column = self.column(place);
        column.overhang = column.overhang.max(room);
    }
}

/// Where each place lies, in one grid or in several that share their columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Ruler {
    /// Every column of every band, and then the end.
    ticks: Vec<Tick>,
    /// The first tick of each band, and then the last tick.
    edges: Vec<usize>,
    /// The least distance between two columns.
    pub(super) pitch: i32,
    /// In percent. Only an overview has less than 100.
    pub(super) squeeze: i32,
    /// Where the lanes end. The last band has whatever room is left over.
    pub(super) end: i32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tick {
    x: i32,
    reach: [i32; 2],
}

impl Ruler {
    pub(super) fn new(grids: &[&Grid], pitch: i32) -> Self {
        let margin = pitch * 4 / 5;
        let (mut ticks, mut edges, mut left) = (Vec::<Tick>::new(), Vec::new(), 0);
        for band in 0..grids.iter().map(|grid| grid.bands.len()).max().unwrap_or(0) {
            let lists = || grids.iter().filter_map(|grid| grid.bands.get(band));
            let count = lists().map(Vec::len).max().unwrap_or(0);
            let (first, mut right) = (ticks.len(), left + NARROWEST_BAND.max(pitch * 4 / 3));
            edges.push(first);
            for index in 0..count.max(1) {
                let x = match index {
                    0 => left,
                    1 => left + margin.max(LEAST_PITCH),
                    _ => ticks[first + index - 1].x + pitch,
                };
                let (mut tick, mut overhang) = (Tick { x, reach: [0; 2] }, PADDING.max(margin));
                for column in lists().filter_map(|columns| columns.get(index)) {
                    for &(earlier, distance) in &column.distances {
                        tick.x = tick.x.max(ticks[first + earlier].x + distance);
                    }
                    tick.reach = [0, 1].map(|side| tick.reach[side].max(column.reach[side]));
                    overhang = overhang.max(column.overhang);
                }
                right = right.max(tick.x + overhang);
                ticks.push(tick);
            }
            // A band stays empty if nobody installs what formed for it.
            if count > 0 {
                left = right + SEAM;
            }
        }
        edges.push(ticks.len());
        ticks.push(Tick { x: left, reach: [0; 2] });
        Self { ticks, edges, pitch, squeeze: 100, end: LEAD + left - SEAM }
    }

    /// With the widest pitch at which the lanes end by `end`, or else with the least.
    pub(super) fn filling(grids: &[&Grid], end: i32) -> Self {
        let packed = Self::new(grids, LEAST_PITCH);
        if packed.end >= end {
            return packed;
        }
        let pitches: Vec<_> = (LEAST_PITCH..=LEAST_PITCH.max(end / FEWEST_COLUMNS)).collect();
        let fitting = pitches.partition_point(|&pitch| Self::new(grids, pitch).end <= end);
        Self::new(grids, pitches[fitting - 1])
    }

    /// Ends by `end` if that takes no more than a squeeze to `least` percent.
    pub(super) fn squeezed(mut self, end: i32, least: i32) -> Self {
        let last = self.ticks.len() - 1;
        self.squeeze = ((end - LEAD) * 100 / self.ticks[last].x.max(1)).clamp(least, 100);
        self.end = self.at(last) - self.seam();
        self
    }

    pub(super) fn ending_at(self, end: i32) -> Self {
        Self { end, ..self }
    }

    fn at(&self, tick: usize) -> i32 {
        LEAD + (i64::from(self.ticks[tick].x) * i64::from(self.squeeze) / 100) as i32
    }

    fn tick(&self, place: Slot) -> usize {
        self.edges[place.band] + place.column
    }

    pub(super) fn x(&self, place: Slot) -> i32 {
        self.at(self.tick(place))
    }

    /// In the free space after the signs of `place`, for a step that has no column of its own.
    pub(super) fn after(&self, place: Slot) -> i32 {
        const FARTHEST: i32 = 20;
        let (this, next) = (self.tick(place), self.tick(place) + 1);
        let seam = if next == self.edges[place.band + 1] { self.seam() } else { 0 };
        let from = self.at(this) + self.ticks[this].reach[1];
        let to = self.at(next) - self.ticks[next].reach[0] - seam;
        ((from + to) / 2).min(from + FARTHEST).min(self.at(next)).max(self.at(this) + 1)
    }

    pub(super) fn seam(&self) -> i32 {
        if self.squeeze < 100 { SEAM / 2 } else { SEAM }
    }

    pub(super) fn end_of(&self, band: usize) -> i32 {
        match band + 2 < self.edges.len() {
            true => self.x(Slot::edge(band + 1)) - self.seam(),
            false => self.end,
        }
    }
}
