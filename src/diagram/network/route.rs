//! The packets that are drawn as one.

use crate::model::{MessageId, MessageSet, Messages, Packet, ProcessId, ProcessSet};
use crate::protocol::World;

/// The packets from some processes to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub from: ProcessSet,
    pub to: ProcessId,
}

impl Route {
    pub fn carries(self, world: &World, packet: Packet) -> bool {
        packet.to == self.to && self.from.contains(world.source(packet))
    }

    /// The messages that are on the way, or of which an ack is.
    pub fn messages(self, world: &World) -> Messages {
        let acks = &world.process(self.to).inbound.acks;
        self.from.iter().fold(self.data(world), |all, acker| all | acks[acker.index()])
    }

    /// In the order in which `settle` takes them.
    pub fn packets(self, world: &World) -> impl Iterator<Item = Packet> {
        let on_route = move |message: MessageId| {
            let ackers = std::iter::once(None).chain(self.from.iter().map(Some));
            ackers.map(move |acker| Packet { message, acker, to: self.to })
        };
        self.messages(world).iter().flat_map(on_route).filter(move |&packet| {
            world.process(self.to).inbound.contains(packet) && self.carries(world, packet)
        })
    }

    pub fn count(self, world: &World) -> usize {
        let acks = &world.process(self.to).inbound.acks;
        self.data(world).len() + self.from.iter().map(|id| acks[id.index()].len()).sum::<usize>()
    }

    pub(super) fn data(self, world: &World) -> Messages {
        world.process(self.to).inbound.messages & world.sent_by(self.from)
    }
}
