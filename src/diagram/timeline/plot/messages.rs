//! Sends, packets, the copies that an exchange brings, and what becomes of each message.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::arrows::STUB;
use crate::diagram::timeline::caption::{Caption, promise};
use crate::diagram::timeline::grid::{PADDING, Slot, Tier};
use crate::diagram::timeline::plan::{Flight, Reachability, Sign};
use crate::model::{Datagram, Event, MessageId, MessageSet, Mode, Payload, ProcessId, ProcessSet};

/// More arrows than this into one exchange could not be told apart.
const MOST_COPIES: usize = 4;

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
            _ => format!("{label} · {mode}"),
        };
        // An update's words are long, and above the lane would have to wait for the label to end.
        let tier = if update.is_some() { Tier::Below } else { Tier::Above };
        let caption = Caption::of_send(tier, &text).coloured(Colour::Process(lane));
        let mark = self.add(Draft::new(lane, Sign::Send(message), Level::Messages).saying(caption));
        self.plotted.sends.insert(message, mark);
        if mode == Mode::Safe && is_played && self.trace.account.is_none() {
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

    /// A packet is received or lost.
    pub(super) fn land(&mut self, sign: Sign, packet: Datagram) {
        let (source, flight) = self.plotted.in_flight.remove(&packet).unzip();
        // A duplicate comes from where the original did.
        let source = source.or(self.plotted.departures.get(&packet).copied());
        if let Some(flight) = flight.flatten() {
            self.plan.flights[flight].ends_at = Some(self.plan.end);
        }
        if let Sign::Arrival(Datagram { payload: Payload::Message(message), .. }) = sign {
            self.obtain(packet.to, message);
            if !self.plotted.transmitted.contains(&message) {
                return self.hold(sign, packet.to, message);
            }
        }
        let draft = Draft::new(packet.to, sign, Level::Packets).caused_by(source);
        match (sign, source) {
            (Sign::Loss(_), Some(source)) => {
                self.add_after(self.place_of_loss(source, packet), draft)
            }
            _ => self.add(draft),
        };
    }

    /// A history tells of a receipt and of no packet, so the arrow from the send leads here.
    fn hold(&mut self, arrival: Sign, lane: ProcessId, message: MessageId) {
        let caption = Caption::below(&format!("holds {}", self.plan.chips[message.index()].label));
        let draft = Draft::new(lane, arrival, Level::Messages);
        self.add(draft.caused_by(self.send_to_draw_from(message)).saying(caption));
    }

    /// Whether an arrow has led to the place from which `lane` holds `message`.
    fn is_shown_held(&self, lane: ProcessId, message: MessageId) -> bool {
        !self.plotted.transmitted.contains(&message)
            && self.plan.obtained.contains_key(&(message, lane))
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

    fn obtain(&mut self, lane: ProcessId, message: MessageId) {
        self.plan.obtained.entry((message, lane)).or_insert(self.plan.end);
    }

    /// Where packets are drawn, they lead to the process, and no arrow leads to its chip.
    fn send_to_draw_from(&self, message: MessageId) -> Option<usize> {
        let has_packets =
            self.plotted.transmitted.contains(&message) && self.plan.level >= Level::Packets;
        self.plotted.sends.get(&message).copied().filter(|_| !has_packets)
    }

    pub(super) fn deliver(&mut self, lane: ProcessId, message: MessageId) {
        let (fate, caption) = self.fate(lane, message).unzip();
        let caption = caption.unwrap_or_else(|| self.explain(lane, message));
        let sign = Sign::Delivery(message, fate);
        let source = self.send_to_draw_from(message).filter(|_| !self.is_shown_held(lane, message));
        self.obtain(lane, message);
        self.add(Draft::new(lane, sign, Level::Messages).caused_by(source).saying(caption));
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
            let caption = Caption::below(&text).coloured(Colour::Label(region.tint));
            // A sender that is declared later mostly lies lower, and its arrow rises at the left.
            let chip = &self.plan.chips[message.index()];
            if chip.sender > Some(lane) { caption.indented(-chip.half_width) } else { caption }
        })
    }

    /// Comes before `event` takes effect, while the state still has what is held.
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
            // It is no step, so it need only follow what is drawn.
            let place_of = |send: usize| self.plan.marks[send].place;
            let send = self.plotted.sends.get(&message).copied().map(place_of);
            let causes = self.plotted.lanes[lane.index()].drawn.max(send).unwrap_or_default();
            // An arrow into a later configuration would suggest that the message came only then.
            let source = self.send_to_draw_from(message).filter(|&send| {
                place_of(send).band == causes.band && !self.is_shown_held(lane, message)
            });
            let draft = Draft::new(lane, Sign::Undelivered(message), Level::Messages)
                .caused_by(source)
                .saying(is_first.then(|| Caption::below("never delivered")));
            self.obtain(lane, message);
            self.add_after(causes, draft);
        }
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
        let (current, mut copies) = (self.plotted.state.process(lane).current, Vec::new());
        for event in self.trace.record.events_at(self.plan.end) {
            if let Event::Copied { from, acker: None, messages, .. } = event.what {
                let giver = self.lane_state(from).agreement;
                copies.extend((messages.messages() & current).iter().map(|it| (it, giver)));
            }
        }
        let brought = match copies[..] {
            [] => None,
            [(only, _)] => Some(format!("copy of {}", self.plan.chips[only.index()].label)),
            _ => Some(format!("{} copies", copies.len())),
        };
        let level = if brought.is_some() { Level::Packets } else { Level::Protocol };
        let name = Sign::Exchange.name().filter(|_| self.plan.level == Level::Protocol);
        let draft = Draft::new(lane, Sign::Exchange, level)
            .saying(name.map(Caption::above))
            .saying(brought.as_deref().map(Caption::below));
        let mark = self.add(draft);
        copies.iter().for_each(|&(message, _)| self.obtain(lane, message));
        for (message, holder) in copies.into_iter().take(MOST_COPIES) {
            let draft = Draft::new(lane, Sign::Copy(message), level).caused_by(holder);
            self.add_at(self.plan.marks[mark].place, draft);
        }
    }
}
