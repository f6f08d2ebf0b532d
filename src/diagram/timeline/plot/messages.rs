//! Sends, packets, deliveries and the exchange.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::arrows::STUB;
use crate::diagram::timeline::caption::{Caption, promise};
use crate::diagram::timeline::grid::{PADDING, Slot, Tier};
use crate::diagram::timeline::plan::{Flight, Reachability, Sign};
use crate::model::{Datagram, Event, MessageId, MessageSet, Mode, Payload, ProcessId, ProcessSet};

impl Plotter<'_> {
    pub(super) fn note_sender(&mut self, event: Event) {
        match event {
            Event::Sent { process, message, .. } => {
                self.plan.chips[message.index()].sender = Some(process);
            }
            Event::Transmitted { payload: Payload::Message(message), .. } => {
                self.plotted.transmitted.insert(message);
            }
            _ => {}
        }
    }

    pub(super) fn send(&mut self, lane: ProcessId, message: MessageId, mode: Mode) {
        let label = &self.plan.chips[message.index()].label;
        let is_played = self.plotted.transmitted.contains(&message);
        let update = self.trace.record.message(message).update;
        // A written message that names no mode counts as safe.
        let text = match (mode, update) {
            (Mode::Safe, Some(update)) => update.to_string(),
            (_, Some(update)) => format!("{update} · {mode}"),
            (Mode::Safe, _) if !is_played => label.clone(),
            // The form of its header tells the mode.
            (Mode::Fifo | Mode::Causal, _) if self.trace.shows_headers => label.clone(),
            _ => format!("{label} · {mode}"),
        };
        // An update's words are long, and above the lane would have to wait for the label to end.
        let tier = if update.is_some() { Tier::Below } else { Tier::Above };
        let caption = Caption::of_send(tier, &self.with_header(text, message))
            .coloured(Colour::Process(lane));
        let mark = self.add(Draft::new(lane, Sign::Send(message), Level::Messages).saying(caption));
        self.plotted.sends.insert(message, mark);
        // From the Packets level on, the ways of acks take the room of the promises.
        let has_room = self.plan.level < Level::Packets && !self.trace.is_crowded();
        if mode == Mode::Safe && is_played && has_room {
            self.plotted.explained.get_or_insert((message, Vec::new()));
        }
    }

    pub(super) fn transmit(&mut self, from: ProcessId, to: ProcessSet, payload: Payload) {
        let draft = |sign| Draft::new(from, sign, Level::Packets);
        let source = match payload {
            Payload::Message(message) => self.plotted.sends.get(&message).copied(),
            Payload::Ack(message) => Some(self.add(draft(Sign::Ack(message)))),
            Payload::Labelled(text) => {
                let label = Caption::above(self.trace.record.text(text));
                Some(self.add(draft(Sign::Transmit).saying(label)))
            }
        };
        if let Some(source) = source {
            to.iter().for_each(|to| self.launch(source, Datagram { from, to, payload }));
        }
    }

    pub(super) fn resend(&mut self, packet: Datagram) {
        let draft = Draft::new(packet.from, Sign::Resend(packet), Level::Packets);
        let mark = self.add(draft.saying(Caption::above("resend")));
        self.launch(mark, packet);
    }

    fn launch(&mut self, source: usize, packet: Datagram) {
        if packet.payload.message().is_none() {
            self.plotted.departures.insert(packet, source);
        }
        let flight = (self.plan.level >= Level::Packets).then(|| {
            self.plan.flights.push(Flight { source, packet, ends_at: None });
            self.plan.flights.len() - 1
        });
        // A second ack of one message takes the place of the first, if that is still in flight.
        if let Some((_, Some(merged))) = self.plotted.in_flight.insert(packet, (source, flight)) {
            self.plan.flights[merged].ends_at = Some(self.plan.end);
        }
        let mark = &self.plan.marks[source];
        if mark.has_column {
            self.plan.grid.leave_room_after(mark.place, STUB + PADDING);
        }
    }

    /// Ends the packet's flight, and gives the mark from which it left.
    fn land(&mut self, packet: Datagram) -> Option<usize> {
        let (source, flight) = self.plotted.in_flight.remove(&packet).unzip();
        if let Some(flight) = flight.flatten() {
            self.plan.flights[flight].ends_at = Some(self.plan.end);
        }
        // A duplicate comes from where the original did. A history's receipt comes from the send.
        let send = || self.plotted.sends.get(&packet.payload.message()?).copied();
        source.or(self.plotted.departures.get(&packet).copied()).or_else(send)
    }

    pub(super) fn receive(&mut self, packet: Datagram) {
        let (source, lane) = (self.land(packet), packet.to);
        let is_on_bar = match packet.payload {
            Payload::Message(message) => {
                self.obtain(lane, message);
                self.hold(lane, message, source).is_some()
            }
            Payload::Ack(_) => self.mark_ack(packet, source),
            Payload::Labelled(_) => false,
        };
        if !is_on_bar {
            self.add(Draft::new(lane, Sign::Arrival(packet), Level::Packets).caused_by(source));
        }
    }

    pub(super) fn lose(&mut self, packet: Datagram) {
        let source = self.land(packet);
        let draft = Draft::new(packet.to, Sign::Loss(packet), Level::Packets).caused_by(source);
        let causes = source.map_or(self.causes(&draft), |it| self.place_of_loss(it, packet));
        self.add_after(causes, draft);
    }

    /// A packet is drawn lost where its way was cut, however much later the run gives it up.
    fn place_of_loss(&self, source: usize, Datagram { from, to, .. }: Datagram) -> Slot {
        let is_cut = |network: &&Reachability| {
            !network.reach[from.index()].contains(to) || !network.reach[to.index()].contains(from)
        };
        let since = self.plan.networks.iter().rev().take_while(|network| network.from > source);
        let cut = since.take_while(is_cut).last().map(|network| network.place);
        cut.unwrap_or_default().max(self.plan.marks[source].place)
    }

    pub(super) fn obtain(&mut self, lane: ProcessId, message: MessageId) {
        self.plan.obtained.entry((message, lane)).or_insert(self.plan.end);
    }

    pub(super) fn deliver(&mut self, lane: ProcessId, message: MessageId) {
        let (fate, handling) = self.fate(lane, message).unzip();
        let promise = self.explain(lane, message);
        let tier = if promise.is_some() { Tier::Above } else { Tier::Below };
        let handling = handling.flatten().map(|caption| Caption { tier, ..caption });
        self.obtain(lane, message);
        let is_above_free = handling.as_ref().is_none_or(|it| it.tier != Tier::Above);
        let count = self.count_after(lane, message).filter(|_| is_above_free);
        let draft = Draft::new(lane, Sign::Delivery(message, fate), Level::Messages);
        self.end_bar(message, draft.saying(handling).saying(promise).saying(count));
    }

    /// What the first safe message promises, once in each configuration. It is the difference
    /// between a regular configuration and a transitional one.
    fn explain(&mut self, lane: ProcessId, message: MessageId) -> Option<Caption> {
        let (index, _) = self.lane_state(lane).stay?;
        let (_, told) = self.plotted.explained.as_mut().filter(|(first, _)| *first == message)?;
        let region = &self.plan.regions[index];
        (!told.contains(&index)).then(|| {
            told.push(index);
            let text = promise(self.trace.names, &region.configuration);
            let caption = Caption::below(&text).coloured(Colour::Label(region.tint(self.plan.end)));
            // A sender that is declared later mostly lies lower, and its arrow rises at the left.
            let chip = &self.plan.chips[message.index()];
            if chip.sender > Some(lane) { caption.indented(-chip.half_width) } else { caption }
        })
    }

    pub(super) fn agree(&mut self, members: ProcessSet) {
        let draft = |lane| {
            let name = Sign::Agree.name().filter(|_| members.first() == Some(lane));
            Draft::new(lane, Sign::Agree, Level::Protocol).saying(name.map(Caption::above))
        };
        let marks = self.add_together(members.iter().map(draft).collect());
        members
            .iter()
            .zip(marks)
            .for_each(|(lane, mark)| self.lane_state(lane).agreement = Some(mark));
    }

    pub(super) fn exchange(&mut self, lane: ProcessId) {
        self.named(lane, Sign::Exchange);
        let pending = self.plotted.state.process(lane).pending();
        for event in self.trace.record.events_at(self.plan.end) {
            let Event::Copied { from, acker, messages, .. } = event.what else { continue };
            for message in (messages.messages() & pending).iter() {
                if acker.is_none() {
                    self.hold_copy(lane, message, from);
                } else if let Some(from) = acker {
                    self.mark_ack(
                        Datagram { from, to: lane, payload: Payload::Ack(message) },
                        None,
                    );
                }
            }
        }
    }
}
