//! Configurations, and the installs and crashes that begin and end a stay in one.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::account::STAR;
use crate::diagram::palette::Colour;
use crate::diagram::text::subscript;
use crate::diagram::timeline::caption::{Caption, LABEL_FONT, WIDEST_LABEL};
use crate::diagram::timeline::grid::{PADDING, SEAM, Slot, Tier};
use crate::diagram::timeline::plan::{Region, Sign, Span};
use crate::model::{Configuration, Event, LogEntry, ProcessId, Timed};

impl Plotter<'_> {
    /// Puts each process where `events` leave it, all in the first band.
    pub(super) fn open_configurations(&mut self, events: &[Timed<Event>]) {
        let starting = Timed::until(self.trace.record.configurations(), 0);
        for lane in self.trace.names.everyone().iter() {
            let last = events.iter().rev().find_map(|event| match event.what {
                Event::Installed { process, configuration, .. }
                | Event::Recovered { process, configuration } => {
                    (process == lane).then_some(Some(configuration))
                }
                Event::Failed { process } => (process == lane).then_some(None),
                _ => None,
            });
            let first = starting.iter().map(|it| it.what).find(|it| it.members.contains(lane));
            match last.or(first.map(Some)) {
                Some(Some(configuration)) => _ = self.enter(lane, configuration, 0),
                Some(None) => {
                    let draft = Draft::new(lane, Sign::Install, Level::Messages);
                    let mark = self.add_at(Slot::edge(0), draft);
                    self.begin_interruption(mark, true);
                }
                None => {}
            }
        }
    }

    /// The first band past everything that its members have done or are about to install.
    pub(super) fn band_of(&mut self, configuration: &Configuration) -> usize {
        if let Some(&band) = self.plotted.bands.get(&configuration.id) {
            return band;
        }
        let earliest = self.band_of_written_change(configuration).unwrap_or(0);
        let (members, lane_states) = (configuration.members, &mut self.plotted.lanes);
        let reached = members.iter().filter_map(|member| {
            let lane_state = &lane_states[member.index()];
            lane_state.time.map(|time| time.band).max(lane_state.promised)
        });
        let band = reached.max().map_or(0, |band| band + 1).max(earliest);
        members.iter().for_each(|member| lane_states[member.index()].promised = Some(band));
        self.plotted.bands.insert(configuration.id, band);
        band
    }

    /// No step of a written history ties a transitional configuration to its change. It stands
    /// beside those of all who go on to the same regular one.
    fn band_of_written_change(&self, transitional: &Configuration) -> Option<usize> {
        let record = self.trace.record;
        let is_proposing = |id| !self.plotted.state.process(id).proposal.is_empty();
        if transitional.members.iter().any(is_proposing) || !transitional.is_transitional() {
            return None;
        }
        let regular = transitional.members.iter().find_map(|member| {
            let log = record.all_lives(member, record.len());
            let later = &log[Timed::until(log, self.plan.end - 1).len()..];
            let mut installs = later.iter().filter_map(|entry| match entry.what {
                LogEntry::Configuration { configuration, .. } => Some(configuration),
                LogEntry::Message(_) => None,
            });
            installs.next().filter(|next| next == transitional).and(installs.next())
        })?;
        let bands = regular.members.iter().filter_map(|member| {
            let lane_state = &self.plotted.lanes[member.index()];
            let is_leaving = self.plan.regions[lane_state.stay?.0].configuration.is_transitional();
            Some(lane_state.promised? + usize::from(!is_leaving))
        });
        bands.max()
    }

    pub(super) fn install(&mut self, lane: ProcessId, configuration: Configuration) {
        let band = self.band_of(&configuration);
        let mark = self.enter(lane, configuration, band);
        if !configuration.is_transitional() {
            self.end_interruption(mark);
        }
    }

    pub(super) fn recover(&mut self, lane: ProcessId, configuration: Configuration) {
        let mut band = self.band_of(&configuration);
        if self.trace.record.is_order_known() {
            // It was down for as long as the others have gone on.
            let times = self.plotted.lanes.iter().filter_map(|lane_state| lane_state.time);
            band = times.fold(band, |band, time| band.max(time.band));
        }
        let mark = self.enter(lane, configuration, band);
        let word = if self.plan.level == Level::Protocol { "RECOVER" } else { "recovers" };
        self.caption(mark, Caption::below(word).indented(PADDING));
        self.end_interruption(mark);
        self.note_network(mark);
    }

    pub(super) fn crash(&mut self, lane: ProcessId) {
        let word = match self.plan.level {
            _ if self.trace.is_clean_stop(self.plan.end) => "stops",
            Level::Protocol => "FAIL",
            _ => "crashes",
        };
        let caption = Caption::above(word).coloured(Colour::Bad);
        let mark = self.add(Draft::new(lane, Sign::Crash, Level::Messages).saying(caption));
        self.leave(mark);
        self.begin_interruption(mark, true);
        self.note_network(mark);
    }

    pub(super) fn end_log(&mut self, lane: ProcessId) {
        let mark = self.note(lane, "log ends");
        self.leave(mark);
        self.begin_interruption(mark, true);
    }

    pub(super) fn abort(&mut self, lane: ProcessId) {
        let caption = Caption::above("aborts").coloured(Colour::Bad);
        self.stay_behind(Draft::new(lane, Sign::Abort, Level::Messages).saying(caption));
    }

    pub(super) fn skip(&mut self, lane: ProcessId) -> usize {
        let caption = Sign::Skip.name().map(Caption::above);
        self.stay_behind(Draft::new(lane, Sign::Skip, Level::Protocol).saying(caption))
    }

    /// Stands beside the configuration that its process does not install.
    fn stay_behind(&mut self, draft: Draft) -> usize {
        let edge = Slot::edge(self.lane_state(draft.lane).promised.unwrap_or(0));
        self.plan.grid.leave_room_after(edge, PADDING);
        self.add_after(self.causes(&draft).max(edge), draft)
    }

    /// The stay begins at the edge of `band`, unless the lane has a sign past that already.
    fn enter(&mut self, lane: ProcessId, configuration: Configuration, band: usize) -> usize {
        let (edge, region) = (Slot::edge(band), self.region_of(configuration));
        let lane_state = self.lane_state(lane);
        let is_late = lane_state.drawn.is_some_and(|drawn| drawn >= edge);
        let place = if is_late { lane_state.time.unwrap_or(edge).next() } else { edge };
        let label_end = PADDING + self.plan.regions[region].label_width;
        for (tier, right) in [(Tier::Above, label_end), (Tier::On(0), 4), (Tier::Below, 4)] {
            self.plan.grid.claim(lane, tier, place, [SEAM + 2, right]);
        }
        let mark = self.add_at(place, Draft::new(lane, Sign::Install, Level::Messages));
        self.leave(mark);
        let stays = &mut self.plan.regions[region].stays;
        self.plan.marks[mark].region = Some(region);
        self.plotted.lanes[lane.index()].stay = Some((region, stays.len()));
        stays.push(Span { from: mark, until: None });
        mark
    }

    fn leave(&mut self, until: usize) {
        if let Some((region, stay)) = self.lane_state(self.plan.marks[until].lane).stay.take() {
            self.plan.regions[region].stays[stay].until = Some(until);
        }
    }

    fn region_of(&mut self, configuration: Configuration) -> usize {
        let (id, regions) = (configuration.id, &mut self.plan.regions);
        *self.plotted.regions.entry(id).or_insert_with(|| {
            let number = self.trace.record.number(id);
            let names = self.trace.names;
            let mut label = LABEL_FONT.shorten_configuration(names, &configuration, WIDEST_LABEL);
            if self.plotted.has_namesake[number - 1] {
                label += &subscript(number);
            }
            // Room for a star is kept whether or not one comes, so that it foretells nothing.
            let may_be_primary = self.trace.account.is_some() && !configuration.is_transitional();
            let star = if may_be_primary { LABEL_FONT.width(&format!(" {STAR}")) } else { 0 };
            regions.push(Region {
                configuration,
                number,
                label_width: LABEL_FONT.width(&label) + star,
                label,
                primary_from: self.trace.primary_from(id),
                stays: Vec::new(),
            });
            regions.len() - 1
        })
    }
}
