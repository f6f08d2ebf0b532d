//! Sends, packets, the copies that an exchange brings, and what becomes of each message.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::arrows::STUB;
use crate::diagram::timeline::caption::{Caption, promise};
use crate::diagram::timeline::chart::{Flight, Reachability, Sign};
use crate::diagram::timeline::grid::{PADDING, Place, Tier};
use crate::model::{Event, MessageId, MessageSet, Mode, Packet, ProcessId, ProcessSet};

/// More arrows than this into one exchange could not be told apart.
const MOST_COPIES: usize = 4;

impl Plotter<'_> {
    pub(super) fn note_sender(&mut self, event: Event) {
        if let Event::Sent { process, message, .. } = event {
            self.plan.chips[message.index()].sender = Some(process);
        }
    }

    pub(super) fn send(&mut self, lane: ProcessId, message: MessageId, mode: Mode) {
        let (label, is_played) = (&self.plan.chips[message.index()].label, self.is_played());
        let update = self.trace.history.message(message).update;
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
        self.progress.sends.insert(message, mark);
        if mode == Mode::Safe && is_played && self.trace.account.is_none() {
            self.progress.explained.get_or_insert((message, Vec::new()));
        }
        self.broadcast(mark, message, None);
    }

    fn is_played(&self) -> bool {
        self.progress.world.is_some()
    }

    pub(super) fn ack(&mut self, lane: ProcessId, message: MessageId) {
        let mark = self.add(Draft::new(lane, Sign::Ack(message), Level::Packets));
        self.broadcast(mark, message, Some(lane));
    }

    pub(super) fn resend(&mut self, packet: Packet) {
        let Some(world) = &self.progress.world else { return };
        let draft = Draft::new(world.source(packet), Sign::Resend(packet), Level::Packets);
        let mark = self.add(draft.saying(Caption::above("resend")));
        self.launch(mark, packet);
    }

    fn broadcast(&mut self, source: usize, message: MessageId, acker: Option<ProcessId>) {
        let Some(world) = &self.progress.world else { return };
        for to in world.process(self.plan.marks[source].lane).configuration.members.iter() {
            self.launch(source, Packet { message, acker, to });
        }
    }

    fn launch(&mut self, source: usize, packet: Packet) {
        let flight = (self.plan.level >= Level::Packets).then(|| {
            self.plan.flights.push(Flight { source, packet, ends_at: None });
            self.plan.flights.len() - 1
        });
        // A second ack of one message takes the place of the first, if that is still in flight.
        if let Some((_, Some(merged))) = self.progress.in_flight.insert(packet, (source, flight)) {
            self.plan.flights[merged].ends_at = Some(self.plan.end);
        }
        let mark = &self.plan.marks[source];
        if mark.has_column {
            self.plan.grid.leave_room_after(mark.place, STUB + PADDING);
        }
    }

    /// A packet is received or lost.
    pub(super) fn land(&mut self, sign: Sign, packet: Packet) {
        let (source, flight) = self.progress.in_flight.remove(&packet).unzip();
        if let Some(flight) = flight.flatten() {
            self.plan.flights[flight].ends_at = Some(self.plan.end);
        }
        if sign == Sign::Arrival(packet) && packet.acker.is_none() {
            self.obtain(packet.to, packet.message);
        }
        let draft = Draft::new(packet.to, sign, Level::Packets).caused_by(source);
        match (sign, source) {
            (Sign::Loss(_), Some(source)) => self.add_after(self.doom(source, packet.to), draft),
            _ => self.add(draft),
        };
    }

    /// A packet is drawn lost where its way was cut, however much later the run gives it up.
    fn doom(&self, source: usize, to: ProcessId) -> Place {
        let (marks, from) = (&self.plan.marks, self.plan.marks[source].lane);
        let is_cut = |network: &&Reachability| {
            !network.reach[from.index()].contains(to) || network.reach[to.index()].is_empty()
        };
        let since = self.plan.networks.iter().rev().take_while(|network| network.from > source);
        let cut = since.take_while(is_cut).last().map(|network| marks[network.from].place);
        cut.unwrap_or_default().max(marks[source].place)
    }

    fn obtain(&mut self, lane: ProcessId, message: MessageId) {
        self.plan.obtained.entry((message, lane)).or_insert(self.plan.end);
    }

    /// Where packets are drawn, they lead to the process, and no arrow leads to its chip.
    fn send_to_draw_from(&self, message: MessageId) -> Option<usize> {
        let has_packets = self.is_played() && self.plan.level >= Level::Packets;
        self.progress.sends.get(&message).copied().filter(|_| !has_packets)
    }

    pub(super) fn deliver(&mut self, lane: ProcessId, message: MessageId) {
        let (fate, caption) = self.fate(lane, message).unzip();
        let caption = caption.unwrap_or_else(|| self.explain(lane, message));
        let sign = Sign::Delivery(message, fate);
        let source = self.send_to_draw_from(message);
        self.obtain(lane, message);
        self.add(Draft::new(lane, sign, Level::Messages).caused_by(source).saying(caption));
    }

    /// What the first safe message promises, once in each configuration. It is the difference
    /// between a regular configuration and a transitional one.
    fn explain(&mut self, lane: ProcessId, message: MessageId) -> Option<Caption> {
        let (index, _) = self.front(lane).stay?;
        let (_, told) = self.progress.explained.as_mut().filter(|(first, _)| *first == message)?;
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

    /// Comes before `event` takes effect, while the world still has what is held.
    pub(super) fn plot_undelivered(&mut self, event: Event) {
        let lane = match event {
            Event::Installed { process, configuration, .. } if configuration.ends.is_none() => {
                process
            }
            Event::Failed { process } => process,
            _ => return,
        };
        let Some(world) = &self.progress.world else { return };
        for message in (world.pending(lane) - world.process(lane).delivered).iter() {
            let is_first = self.progress.mourned.insert(message);
            // It is no step, so it need only follow what is drawn.
            let place_of = |send: usize| self.plan.marks[send].place;
            let send = self.progress.sends.get(&message).copied().map(place_of);
            let causes = self.progress.lanes[lane.index()].drawn.max(send).unwrap_or_default();
            // An arrow into a later configuration would suggest that the message came only then.
            let source =
                self.send_to_draw_from(message).filter(|&send| place_of(send).band == causes.band);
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
        let Some(world) = &self.progress.world else { return };
        let holder = |message| {
            let has_it = |&(giver, _): &(ProcessId, &usize)| {
                let giver = world.process(giver);
                !giver.change.abort && (giver.held.messages | giver.delivered).contains(message)
            };
            members.iter().zip(&marks).find(has_it).map(|(_, &mark)| (message, mark))
        };
        for lane in members.iter() {
            let process = world.process(lane);
            let lacking = process.pooled.messages - process.held.messages;
            let copies = (lacking & world.current_messages(lane)).iter().filter_map(holder);
            self.progress.lanes[lane.index()].copies = copies.collect();
        }
    }

    pub(super) fn exchange(&mut self, lane: ProcessId) {
        let mut copies = std::mem::take(&mut self.front(lane).copies);
        // The packet itself may have come since the agreement.
        copies.retain(|&(message, _)| !self.plan.obtained.contains_key(&(message, lane)));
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
            let draft = Draft::new(lane, Sign::Copy(message), level).caused_by(Some(holder));
            self.add_at(self.plan.marks[mark].place, draft);
        }
    }
}
