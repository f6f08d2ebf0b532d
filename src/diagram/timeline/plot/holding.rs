//! The bars along which a process holds its messages.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::timeline::caption::{Caption, SEND_FONT};
use crate::diagram::timeline::grid::TRACKS;
use crate::diagram::timeline::plan::{Bar, Sign, Span};
use crate::model::{Datagram, Event, MessageId, MessageSet, Mode, Payload, ProcessId, ProcessSet};

/// With more lanes than this, a lane has one track fewer and the marks of acks have no letters.
const MOST_ROOMY_LANES: usize = 4;
const WIDEST_INITIAL: i32 = 13;

impl Plotter<'_> {
    /// Begins a bar for each message that is held at the plan's start.
    pub(super) fn open_bars(&mut self) {
        let names = self.trace.names;
        let has_letters = self.is_roomy() && !self.trace.is_crowded();
        self.plan.initials = SEND_FONT.initials(names, WIDEST_INITIAL).filter(|_| has_letters);
        for lane in names.everyone().iter() {
            for message in self.plotted.state.process(lane).pending().iter() {
                self.hold(lane, message, None);
            }
        }
    }

    fn is_roomy(&self) -> bool {
        self.plan.lanes.len() <= MOST_ROOMY_LANES
    }

    /// The first track that no bar takes, or else the last.
    fn free_track(&self, lane: ProcessId) -> usize {
        let last = if self.is_roomy() { TRACKS - 1 } else { TRACKS - 2 };
        let taken = &self.plotted.lanes[lane.index()].is_track_taken;
        (0..last).find(|&track| !taken[track]).unwrap_or(last)
    }

    /// Begins a bar and gives its first mark, unless the message is stale or held already.
    pub(super) fn hold(
        &mut self,
        lane: ProcessId,
        message: MessageId,
        source: Option<usize>,
    ) -> Option<usize> {
        let process = self.plotted.state.process(lane);
        if !process.pending().contains(message)
            || self.plotted.lanes[lane.index()].bars.contains_key(&message)
        {
            return None;
        }
        let needs_acks = self.trace.record.message(message).mode == Mode::Safe
            && self.plotted.transmitted.contains(&message);
        let ackers = if needs_acks { process.members() } else { ProcessSet::EMPTY };
        let (acked, track) = (process.held.ackers(message, ackers), self.free_track(lane));
        let draft = Draft::new(lane, Sign::Receipt(message), Level::Messages);
        let from = self.add(draft.caused_by(source).on_track(track));
        let state = &mut self.plotted.lanes[lane.index()];
        let is_overflow = std::mem::replace(&mut state.is_track_taken[track], true);
        state.bars.insert(message, self.plan.bars.len());
        let span = Span { from, until: None };
        self.plan.bars.push(Bar {
            message,
            span,
            is_overflow,
            ackers,
            acks: Vec::new(),
            earlier: None,
            comparison: None,
        });
        for from in acked.iter() {
            self.mark_ack(Datagram { from, to: lane, payload: Payload::Ack(message) }, None);
        }
        Some(from)
    }

    pub(super) fn hold_copy(&mut self, lane: ProcessId, message: MessageId, giver: ProcessId) {
        self.obtain(lane, message);
        let is_first = self.plan.marks.last().is_some_and(|mark| mark.sign == Sign::Exchange);
        let source = self.lane_state(giver).agreement;
        if let Some(mark) = self.hold(lane, message, source).filter(|_| is_first) {
            self.caption(mark, Caption::below("copy"));
        }
    }

    /// Puts an ack on the bar of its message, and says whether there was room for it on one.
    pub(super) fn mark_ack(&mut self, ack: Datagram, source: Option<usize>) -> bool {
        let bars = &self.plotted.lanes[ack.to.index()].bars;
        let Some(&index) = ack.payload.message().and_then(|message| bars.get(&message)) else {
            return false;
        };
        let bar = &self.plan.bars[index];
        let sign = Sign::HeldAck(ack);
        if bar.is_overflow || bar.acks.iter().any(|&mark| self.plan.marks[mark].sign == sign) {
            return false;
        }
        let draft = Draft::new(ack.to, sign, Level::Messages).caused_by(source);
        let mark = self.add(draft.on_track(self.plan.marks[bar.span.from].track));
        self.plan.bars[index].acks.push(mark);
        true
    }

    pub(super) fn defer(&mut self, lane: ProcessId, message: MessageId, earlier: MessageId) {
        if let Some(&bar) = self.plotted.lanes[lane.index()].bars.get(&message) {
            self.plan.bars[bar].earlier = Some(earlier);
            self.plan.bars[bar].comparison = self.comparison(lane, [earlier, message]);
        }
    }

    /// Puts the chip of a delivered or dropped message at the end of its bar. If the process has
    /// done nothing since the receipt, the chip takes the receipt's place, and no bar is seen.
    pub(super) fn end_bar(&mut self, message: MessageId, draft: Draft) {
        let lane = draft.lane;
        let Some(bar) = self.lane_state(lane).bars.remove(&message) else {
            // A history need not tell of receipts.
            let send = self.plotted.sends.get(&message).copied();
            self.add(draft.caused_by(send).on_track(self.free_track(lane)));
            return;
        };
        let Bar { span: Span { from, .. }, is_overflow, .. } = self.plan.bars[bar];
        let (receipt, state) = (&self.plan.marks[from], &mut self.plotted.lanes[lane.index()]);
        state.is_track_taken[receipt.track] &= is_overflow;
        let is_at_once = matches!(draft.sign, Sign::Delivery(..))
            && self.plan.lanes[lane.index()].marks.last() == Some(&from)
            && state.time == Some(receipt.place)
            && (receipt.captions.is_empty() || draft.captions.is_empty());
        let (place, draft) = (receipt.place, draft.on_track(receipt.track));
        let until = if is_at_once { self.add_at(place, draft) } else { self.add(draft) };
        self.plan.bars[bar].span.until = Some(until);
    }

    /// Ends the bars that `event` drops. It comes first, while the state still has what is held.
    pub(super) fn plot_undelivered(&mut self, event: Event) {
        let lane = match event {
            Event::Installed { process, configuration, .. } if configuration.ends.is_none() => {
                process
            }
            Event::Failed { process } => process,
            _ => return,
        };
        for message in self.plotted.state.process(lane).pending().iter() {
            let is_first = self.plotted.marked_missing.insert(message);
            let draft = Draft::new(lane, Sign::Undelivered(message), Level::Messages);
            // Another bar may lie between the chip and its caption, so that names the message.
            let words = format!("{} is dropped", self.plan.chips[message.index()].label);
            self.end_bar(message, draft.saying(is_first.then(|| Caption::below(&words))));
        }
    }
}
