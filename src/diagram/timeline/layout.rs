//! Where each step stands along the time axis, and what runs along the lanes between steps.

use std::ops::RangeInclusive;

use super::glyph::Glyph;
use super::label::{Label, WIDEST_LABEL};
use super::options::Options;
use super::placement::Pen;
use super::rows::Rows;
use super::stroke::{Stroke, Track};
use super::traffic::Traffic;
use crate::diagram::old_shape::Point;
use crate::model::{Configuration, Event, History, ProcessId, ProcessSet, Step, Timed};
use crate::play::Run;

/// Room after the last step, for the packets that are still in flight.
const END_MARGIN: i32 = 30;
/// How far from a step a pointer may be and still mean it.
const POINTER_REACH: i32 = 24;

/// The place of the step that leads to one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Column {
    pub(super) x: i32,
    /// Where the "now" line stands after this step.
    pub(super) after: i32,
    /// The two ends of its sign, chip or tag.
    pub(super) span: [i32; 2],
    pub(super) glyph: Option<&'static Glyph>,
    pub(super) presence: Presence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Presence {
    #[default]
    Shown,
    /// It concerns an ack, and acks are hidden.
    Hidden,
    Folded,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lane {
    pub(super) band: Track,
    pub(super) lifeline: Track,
    /// The link to the next lane.
    pub(super) link: Track,
    pub(super) entered: Vec<Timed<Configuration>>,
    /// A crash leaves this as it was: a failed process is not a partition.
    reachable: ProcessSet,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub(super) options: Options,
    /// Indexed by position.
    pub(super) columns: Vec<Column>,
    pub(super) labels: Vec<Timed<Label>>,
    pub(super) lanes: Vec<Lane>,
    pub(super) traffic: Traffic,
    pub(super) pen: Pen,
    /// Where the current quiet stretch begins, and the pen as it was before it.
    pub(super) quiet: Option<(usize, Pen)>,
}

impl Layout {
    /// Lays out the first `steps` steps of `run`. It knows nothing of the later ones.
    pub fn new(run: &Run, options: Options, steps: usize) -> Self {
        let mut layout = Self { options, ..Self::default() };
        for process in run.history().everyone().iter() {
            let configuration = run.history().starting_configuration(process);
            layout.lanes.push(Lane { reachable: configuration.members, ..Lane::default() });
            layout.enter(0, process, configuration);
        }
        layout.redraw_links(0, true);
        layout.place_start(run);
        layout.extend(run, steps);
        layout
    }

    /// Goes on up to position `steps` of the same run, which may have grown.
    pub fn extend(&mut self, run: &Run, steps: usize) {
        for at in self.columns.len()..=steps {
            let step = run.history().steps()[at - 1];
            self.traffic.record(at, step);
            self.follow(run, at, step);
            self.place(run, at, step);
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// The last position that has been laid out.
    pub fn steps(&self) -> usize {
        self.columns.len() - 1
    }

    pub fn width(&self) -> i32 {
        self.pen.extent.max(self.pen.after + END_MARGIN) + 4
    }

    /// Where the "now" line stands at `position`.
    pub fn x(&self, position: usize) -> i32 {
        self.columns[position].after
    }

    /// From the leftmost to the rightmost of what the step at `position` draws, arrows aside.
    pub fn extent_of(&self, position: usize) -> [i32; 2] {
        let Column { span: [left, right], after, .. } = self.columns[position];
        self.labels_of(&(position..=position))
            .iter()
            .fold([left, right.max(after)], |[left, right], label| {
                [left.min(label.what.left), right.max(label.what.right())]
            })
    }

    /// The last position that is reached left of `x`.
    pub fn position_at(&self, x: i32) -> usize {
        self.columns.partition_point(|column| column.x <= x).saturating_sub(1)
    }

    /// Whether the step at `position` has a column to itself.
    pub fn shows(&self, position: usize) -> bool {
        self.columns[position].presence == Presence::Shown
    }

    /// The position that a click on `point` means: the nearest step of that lane, or else the
    /// moment at that distance along the axis.
    pub fn pick(&self, history: &History, rows: Rows, point: Point) -> usize {
        let lane = rows.lane_at(point.y);
        let mut nearest = (POINTER_REACH, self.position_at(point.x));
        for at in self.positions_near([point.x, point.x]) {
            let [left, right] = self.columns[at].span;
            let distance = (left - point.x).max(point.x - right);
            if distance < nearest.0 && self.shows(at) && history.actors(at).contains(lane) {
                nearest = (distance, at);
            }
        }
        nearest.1
    }

    /// The positions whose signs and labels may reach in between two values of x.
    pub(super) fn positions_near(&self, [left, right]: [i32; 2]) -> RangeInclusive<usize> {
        self.position_at(left - WIDEST_LABEL)..=self.position_at(right + WIDEST_LABEL / 2)
    }

    pub(super) fn labels_of(&self, positions: &RangeInclusive<usize>) -> &[Timed<Label>] {
        let so_far = Timed::until(&self.labels, *positions.end());
        &so_far[so_far.partition_point(|label| label.at < *positions.start())..]
    }

    /// Brings the lanes' tracks up to date with a step.
    fn follow(&mut self, run: &Run, at: usize, step: Step) {
        let process = step.process();
        let lane = &mut self.lanes[process.index()];
        match (step, run.history().first_event(at)) {
            (Step::Change { reachable, .. }, _) => {
                lane.reachable = reachable;
                let line_goes_on = run.lines_played_by(at - 1) == run.lines_played_by(at);
                self.redraw_links(at, !line_goes_on);
            }
            (_, Some(Event::Failed { .. })) => {
                lane.band.set(at, Stroke::Nothing);
                lane.lifeline.set(at, Stroke::Failed);
            }
            (_, Some(Event::Recovered { configuration, .. })) => {
                lane.reachable = configuration.members;
                self.enter(at, process, configuration);
                self.redraw_links(at, true);
            }
            (_, Some(Event::Installed { configuration, .. })) => {
                self.enter(at, process, configuration);
            }
            (_, Some(Event::Proposed { .. })) => lane.lifeline.set(at, Stroke::Changing),
            (Step::Timeout(_), _) | (_, Some(Event::Resumed { .. })) => {
                lane.lifeline.set(at, Stroke::Operational);
            }
            _ => {}
        }
    }

    fn enter(&mut self, at: usize, process: ProcessId, configuration: Configuration) {
        let lane = &mut self.lanes[process.index()];
        lane.entered.push(Timed { at, what: configuration });
        lane.band.set(at, Stroke::band(configuration));
        if !configuration.is_transitional() {
            lane.lifeline.set(at, Stroke::Operational);
        }
    }

    /// Halfway through a `partition` line, a link is one-way only in passing, which is not shown.
    fn redraw_links(&mut self, at: usize, is_line_over: bool) {
        for below in 1..self.lanes.len() {
            let reaches =
                |from: usize, to| self.lanes[from].reachable.contains(ProcessId(to as u8));
            let stroke = match (reaches(below - 1, below), reaches(below, below - 1)) {
                (true, true) => Stroke::Nothing,
                (false, false) => Stroke::Cut,
                _ if is_line_over => Stroke::OneWay,
                _ => continue,
            };
            self.lanes[below - 1].link.set(at, stroke);
        }
    }
}
