//! Gives each step its place, one after another, so that a run can grow without being plotted
//! again. This is longest-path layering twice over: configurations into bands, events into columns.

mod account;
mod headers;
mod holding;
mod membership;
mod messages;
mod network;

use rustc_hash::{FxHashMap, FxHashSet};

use super::caption::{Caption, LABEL_FONT, WIDEST_NAME};
use super::grid::{CLEARANCE, PADDING, Slot, TRACKS, Tier};
use super::plan::{Chip, Interruption, Lane, Mark, Plan, Sign, Span};
use crate::diagram::Level;
use crate::diagram::caption::primary_status;
use crate::diagram::trace::Trace;
use crate::model::{
    ConfigurationId, Datagram, Event, MessageId, ProcessId, ProcessSet, Timed, limits,
};
use crate::record::State;
use crate::replicas::Replicas;

/// The least distance along the lanes from an arrow's tail to the sign at its head.
const SHORTEST_ARROW: i32 = 19;

/// What must be remembered between steps.
#[derive(Default)]
pub(super) struct PlotState {
    /// After the last step plotted.
    state: State,
    /// The same, for a run with an account.
    replicas: Option<Replicas>,
    lanes: [LaneState; limits::PROCESSES],
    /// For each configuration in the order formed: whether an earlier one had its name.
    has_namesake: Vec<bool>,
    names_used: FxHashSet<(ProcessSet, bool)>,
    bands: FxHashMap<ConfigurationId, usize>,
    regions: FxHashMap<ConfigurationId, usize>,
    sends: FxHashMap<MessageId, usize>,
    /// For each packet in flight: its source mark, and its index among the flights if it has one.
    in_flight: FxHashMap<Datagram, (usize, Option<usize>)>,
    /// The first safe message, and the regions in which its promise has been spelled out.
    explained: Option<(MessageId, Vec<usize>)>,
    /// The messages that have been captioned as dropped.
    marked_missing: FxHashSet<MessageId>,
    /// The CHANGE steps that have just followed one another: each one's mark and set.
    changes: Vec<(usize, ProcessSet)>,
    /// The messages whose packets are in the record.
    transmitted: FxHashSet<MessageId>,
    /// The last mark from which each packet of another protocol left.
    departures: FxHashMap<Datagram, usize>,
}

/// How far one lane has come.
#[derive(Default)]
struct LaneState {
    /// Its next mark comes after this, which counts the causes of steps that are not drawn too.
    time: Option<Slot>,
    /// The place of its last mark that has a column.
    drawn: Option<Slot>,
    /// The band of the last configuration that formed with it.
    promised: Option<usize>,
    /// Its region, and its stay there.
    stay: Option<(usize, usize)>,
    interruption: Option<usize>,
    /// The mark of its latest agreement, from which copies of its messages are drawn.
    agreement: Option<usize>,
    /// The bars of the messages that it holds.
    bars: FxHashMap<MessageId, usize>,
    is_track_taken: [bool; TRACKS],
}

impl PlotState {
    pub(super) fn at(trace: Trace<'_>, position: usize) -> Self {
        let starting = Timed::until(trace.record.configurations(), 0);
        let groups: Vec<_> = starting.iter().map(|first| first.what.members).collect();
        let replicas = trace.account.map(|(it, _)| Replicas::new(&groups, it, &mut |_| {}));
        let mut plotted =
            Self { state: trace.record.state_at(position), replicas, ..Self::default() };
        plotted.update_replicas(Timed::until(trace.record.events(), position));
        plotted
    }

    /// Puts each lane's next mark after `place`, unless it has a configuration still to install.
    pub(super) fn pass(&mut self, place: Option<Slot>) {
        for lane in &mut self.lanes {
            if lane.promised.unwrap_or(0) <= lane.time.unwrap_or_default().band {
                lane.time = lane.time.max(place);
            }
        }
    }

    fn update_replicas(&mut self, events: &[Timed<Event>]) {
        if let Some(replicas) = &mut self.replicas {
            events.iter().for_each(|event| replicas.observe(&event.what, &mut |_| {}));
        }
    }
}

pub(super) struct Plotter<'a> {
    pub(super) trace: Trace<'a>,
    pub(super) plan: &'a mut Plan,
    pub(super) plotted: &'a mut PlotState,
}

/// A mark that has no place yet.
struct Draft {
    lane: ProcessId,
    sign: Sign,
    /// The first level that shows it.
    level: Level,
    track: usize,
    source: Option<usize>,
    captions: Vec<Caption>,
}

impl Draft {
    fn new(lane: ProcessId, sign: Sign, level: Level) -> Self {
        Self { lane, sign, level, track: 0, source: None, captions: Vec::new() }
    }

    fn caused_by(self, source: Option<usize>) -> Self {
        Self { source, ..self }
    }

    fn on_track(self, track: usize) -> Self {
        Self { track, ..self }
    }

    fn saying(mut self, caption: impl Into<Option<Caption>>) -> Self {
        self.captions.extend(caption.into());
        self
    }
}

impl Plotter<'_> {
    /// Draws things as they stand at the plan's start.
    pub(super) fn open(&mut self) {
        let (record, start) = (self.trace.record, self.plan.start);
        let lane = |id| {
            let name = LABEL_FONT.shorten_name(self.trace.names, id, WIDEST_NAME);
            Lane { name, ..Lane::default() }
        };
        self.plan.lanes = self.trace.names.everyone().iter().map(lane).collect();
        self.read_names();
        let events = Timed::until(record.events(), start);
        events.iter().for_each(|event| self.note_sender(event.what));
        self.open_configurations(events);
        self.note_network(0);
        self.open_bars();
        self.label_account(record.everyone());
    }

    pub(super) fn plot_until(&mut self, end: usize) {
        self.read_names();
        while self.plan.end < end {
            self.plan.end += 1;
            self.plot_step();
        }
        self.caption_changes();
    }

    /// Takes in the messages and the configurations that are new.
    fn read_names(&mut self) {
        let labels = &self.trace.names.messages[self.plan.chips.len()..];
        self.plan.chips.extend(labels.iter().map(|label| {
            let label = LABEL_FONT.shorten(label.as_str(), WIDEST_NAME);
            Chip { half_width: (LABEL_FONT.width(&label) / 2 + 7).max(13), label, sender: None }
        }));
        let PlotState { has_namesake, names_used, .. } = self.plotted;
        for formed in &self.trace.record.configurations()[has_namesake.len()..] {
            let name = (formed.what.members, formed.what.is_transitional());
            has_namesake.push(!names_used.insert(name));
        }
    }

    fn plot_step(&mut self) {
        let (record, at) = (self.trace.record, self.plan.end);
        let events = record.events_at(at);
        if !matches!(record.first_event(at), Some(Event::LinksChanged { .. })) {
            self.end_changes();
        }
        events.iter().for_each(|event| self.plot_undelivered(event.what));
        self.plotted.state.advance(record);
        self.plotted.update_replicas(events);
        events.iter().for_each(|event| self.note_sender(event.what));
        events.iter().for_each(|event| self.plot_event(event.what));
        if self.trace.account.is_some_and(|(_, journal)| !journal.effects_at(at).is_empty()) {
            self.label_account(record.actors(at));
        }
    }

    fn plot_event(&mut self, event: Event) {
        match event {
            Event::Sent { process, message, mode, .. } => self.send(process, message, mode),
            Event::Transmitted { from, to, payload } => self.transmit(from, to, payload),
            Event::Resent(datagram) => self.resend(datagram),
            Event::Received(datagram) => self.receive(datagram),
            Event::Lost(datagram) => self.lose(datagram),
            Event::Deferred { process, message, earlier } => self.defer(process, message, earlier),
            Event::Delivered { process, message } => self.deliver(process, message),
            Event::LinksChanged { process, reaches } => self.change(process, reaches),
            Event::Proposed { process, is_joining, .. } => {
                let mark = self.named(process, if is_joining { Sign::Join } else { Sign::Start });
                self.begin_interruption(mark, false);
            }
            Event::Agreed { members } => self.agree(members),
            Event::Exchanged { process } => self.exchange(process),
            Event::Closed { process } => _ = self.named(process, Sign::Close),
            Event::Formed { configuration } => _ = self.band_of(&configuration),
            Event::Installed { process, configuration, .. } => self.install(process, configuration),
            Event::Aborted { process, .. } => self.abort(process),
            Event::Skipped { process } => _ = self.skip(process),
            Event::Resumed { process } => {
                let mark = self.skip(process);
                self.end_interruption(mark);
            }
            Event::TimedOut { process } => {
                // Like a crash, it explains why the lane lacks a configuration that others have.
                let draft = Draft::new(process, Sign::Timeout, Level::Messages);
                let mark = self.add(draft.saying(Sign::Timeout.name().map(Caption::above)));
                self.end_interruption(mark);
            }
            Event::Failed { process } => self.crash(process),
            Event::Recovered { process, configuration } => self.recover(process, configuration),
            Event::Transferred { configuration } => self.transfer(configuration),
            Event::PrimaryChanged { process, status } => {
                _ = self.note(process, primary_status(status))
            }
            Event::Noted { process, text } => _ = self.note(process, self.trace.record.text(text)),
            Event::LogEnded { process } => self.end_log(process),
            // These are drawn with the event that they follow.
            Event::Copied { .. } | Event::Stopped { .. } | Event::Abandoned { .. } => {}
        }
    }

    fn note(&mut self, lane: ProcessId, text: &str) -> usize {
        self.add(Draft::new(lane, Sign::Note, Level::Messages).saying(Caption::below(text)))
    }

    fn lane_state(&mut self, lane: ProcessId) -> &mut LaneState {
        &mut self.plotted.lanes[lane.index()]
    }

    /// The latest of the places that `draft` must follow.
    fn causes(&self, draft: &Draft) -> Slot {
        let source = draft.source.map(|source| self.plan.marks[source].place);
        self.plotted.lanes[draft.lane.index()].time.max(source).unwrap_or_default()
    }

    fn add(&mut self, draft: Draft) -> usize {
        let causes = self.causes(&draft);
        self.add_after(causes, draft)
    }

    /// One step that several lanes take.
    fn add_together(&mut self, drafts: Vec<Draft>) -> Vec<usize> {
        let causes = drafts.iter().map(|draft| self.causes(draft)).max().unwrap_or_default();
        drafts.into_iter().map(|draft| self.add_after(causes, draft)).collect()
    }

    fn add_after(&mut self, causes: Slot, draft: Draft) -> usize {
        let has_column = draft.level <= self.plan.level;
        self.add_at(if has_column { causes.next() } else { causes }, draft)
    }

    /// A step of a change, which the Protocol level shows under its name.
    fn named(&mut self, lane: ProcessId, sign: Sign) -> usize {
        self.add(Draft::new(lane, sign, Level::Protocol).saying(sign.name().map(Caption::above)))
    }

    fn add_at(&mut self, place: Slot, draft: Draft) -> usize {
        let Draft { lane, sign, level, track, source, captions } = draft;
        let (index, has_column) = (self.plan.marks.len(), level <= self.plan.level);
        let lane_state = &mut self.plotted.lanes[lane.index()];
        let (region, at) = (lane_state.stay.map(|(region, _)| region), self.plan.end);
        let mark =
            Mark { at, lane, sign, place, track, has_column, source, captions: Vec::new(), region };
        self.plan.push(mark);
        // Its addressee never learns of a loss.
        let is_on_lane = !matches!(sign, Sign::Loss(_));
        if is_on_lane {
            lane_state.time = lane_state.time.max(Some(place));
            self.plan.lanes[lane.index()].marks.push(index);
        }
        if has_column {
            let half = self.plan.half_width(sign);
            self.plan.grid.leave_room_after(place, half + PADDING);
            if is_on_lane {
                lane_state.drawn = Some(place);
                // The marks of acks stand close together.
                let left =
                    if matches!(sign, Sign::HeldAck(_)) { half + 2 - CLEARANCE } else { half };
                self.plan.grid.claim(lane, Tier::On(track), place, [left, half]);
                let last_track = &mut self.plan.lanes[lane.index()].last_track;
                *last_track = track.max(*last_track);
            }
            let has_arrow = self.plan.has_arrow(sign);
            if let Some(source) = source.map(|it| &self.plan.marks[it]).filter(|_| has_arrow) {
                let unplaced = if source.has_column { 0 } else { SHORTEST_ARROW };
                self.plan.grid.keep_apart(source.place, place, SHORTEST_ARROW + unplaced + half);
            }
            captions.into_iter().for_each(|caption| self.caption(index, caption));
        }
        index
    }

    fn caption(&mut self, mark: usize, caption: Caption) {
        let Mark { lane, place, ref mut captions, .. } = self.plan.marks[mark];
        self.plan.grid.claim(lane, caption.tier, place, caption.extent);
        let lane = &mut self.plan.lanes[lane.index()];
        lane.has_text_above |= caption.tier == Tier::Above;
        lane.has_text_below |= caption.tier == Tier::Below;
        captions.push(caption);
    }

    fn begin_interruption(&mut self, from: usize, is_down: bool) {
        self.end_interruption(from);
        if is_down || self.plan.level == Level::Protocol {
            self.lane_state(self.plan.marks[from].lane).interruption =
                Some(self.plan.interruptions.len());
            self.plan
                .interruptions
                .push(Interruption { is_down, span: Span { from, until: None } });
        }
    }

    fn end_interruption(&mut self, until: usize) {
        if let Some(interruption) = self.lane_state(self.plan.marks[until].lane).interruption.take()
        {
            self.plan.interruptions[interruption].span.until = Some(until);
        }
    }
}
