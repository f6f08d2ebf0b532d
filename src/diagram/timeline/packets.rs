//! Draws packets: arrows for those whose fate is known, and stubs for those in flight.
//!
//! An arrow with both ends far outside the window would be one more level line across it, so it
//! is left out. That also keeps the work independent of the length of the run.

use super::draw::Painter;
use super::glyph;
use super::placement::source;
use super::route::{Route, SHORTEST_FLIGHT};
use crate::diagram::old_shape::{Point, Tone, merge_alike};
use crate::model::{MessageSet, Packet, ProcessId, Step};

impl Painter<'_> {
    pub(super) fn arrows(&mut self) {
        for at in self.near.clone() {
            let (message, acker) = match self.step(at) {
                Some(Step::Receive(packet) | Step::Lose(packet)) => {
                    self.arrow(packet, at);
                    continue;
                }
                Some(Step::Send { message, .. }) => (message, None),
                Some(Step::Ack { process, message }) => (message, Some(process)),
                _ => continue,
            };
            for (to, &ended) in
                self.layout.traffic.broadcast(message, acker).ended.iter().enumerate()
            {
                if ended as usize > *self.near.end() {
                    self.arrow(Packet { message, acker, to: ProcessId(to as u8) }, ended as usize);
                }
            }
        }
        merge_alike(&mut self.shapes);
    }

    fn arrow(&mut self, packet: Packet, ended: usize) {
        let is_lost = matches!(self.step(ended), Some(Step::Lose(_)));
        let Some(route) = self.route(packet, self.layout.columns[ended].x, !is_lost) else {
            return;
        };
        let is_folded_ack = packet.acker.is_some() && !self.layout.shows(ended);
        if !is_folded_ack && self.sees([route.start().x, route.end().x]) {
            let first = self.shapes.len();
            route.draw(self.layout.options.labels, &mut self.shapes);
            self.tint(first, packet, self.tone(ended, Some(packet.message)));
        }
    }

    pub(super) fn packets_in_flight(&mut self) {
        let world = &self.view.moment.state.world;
        if self.layout.x(self.now) + SHORTEST_FLIGHT < self.view.window[0] {
            return;
        }
        for to in world.everyone().iter() {
            let inbound = &world.process(to).inbound;
            for from in world.everyone().iter() {
                let messages = inbound.messages & world.process(from).sent;
                for (acker, set) in [(None, messages), (Some(from), inbound.acks[from.index()])] {
                    // Of those on one link that left long ago, the latest stands for all.
                    let latest = set.last();
                    for message in set.iter() {
                        self.stub(Packet { message, acker, to }, Some(message) == latest);
                    }
                }
            }
        }
        merge_alike(&mut self.shapes);
    }

    fn stub(&mut self, packet: Packet, however_old: bool) {
        let broadcast = self.layout.traffic.broadcast(packet.message, packet.acker);
        let (left, ended) = (broadcast.left as usize, broadcast.ended[packet.to.index()] as usize);
        let (start, now) = (self.layout.columns[left].x, self.layout.x(self.now));
        let is_near = self.near.contains(&left) || however_old && self.near.contains(&self.now);
        if !is_near || start > self.view.window[1] {
            return;
        }
        let route = if ended == 0 {
            self.route(packet, now.max(start + SHORTEST_FLIGHT), false)
        } else {
            // It has come as far along its arrow as the "now" line.
            let is_received = matches!(self.step(ended), Some(Step::Receive(_)));
            self.route(packet, self.layout.columns[ended].x, is_received).map(|it| it.until(now))
        };
        let (Some(route), first) = (route, self.shapes.len()) else { return };
        route.draw(false, &mut self.shapes);
        self.shapes.push(glyph::IN_FLIGHT.at(route.end()));
        self.tint(first, packet, self.tone(left, Some(packet.message)));
    }

    /// Shows a packet's way to `x`, where the next step would receive or lose it.
    pub(super) fn next_packet(&mut self, packet: Packet, x: i32, is_lost: bool) {
        let first = self.shapes.len();
        if let Some(route) = self.route(packet, x, !is_lost) {
            route.draw(false, &mut self.shapes);
            self.tint(first, packet, Tone::Highlighted);
        }
        if is_lost {
            let y = self.view.rows.doorstep(source(self.view.moment.run, packet), packet.to);
            self.shapes.extend([glyph::NEXT.at(Point { x, y }), glyph::LOSS.at(Point { x, y })]);
        }
    }

    /// The packet's way as far as `x`, unless it is an ack that is hidden.
    fn route(&self, packet: Packet, x: i32, is_received: bool) -> Option<Route> {
        let left = self.layout.traffic.broadcast(packet.message, packet.acker).left as usize;
        let (from, rows) = (source(self.view.moment.run, packet), self.view.rows);
        let start = rows.at(self.layout.columns[left].x, from);
        let doorstep = Point { x, y: rows.doorstep(from, packet.to) };
        let (arrival, is_ack) = (is_received.then(|| rows.y(packet.to)), packet.acker.is_some());
        let options = self.layout.options;
        (options.acks || !is_ack).then(|| Route::new(start, doorstep, arrival, is_ack, options.gap))
    }

    /// Gives the shapes from `first` on the colour of the packet's source.
    fn tint(&mut self, first: usize, packet: Packet, tone: Tone) {
        let process = Some(source(self.view.moment.run, packet));
        for shape in &mut self.shapes[first..] {
            (shape.process, shape.tone) = (process, tone);
        }
    }
}
