//! The stages without views: vector clocks, a sequencer, and delivery once a majority holds a message.

use std::collections::{BTreeMap, BTreeSet};

use evs_lab::simulation::Stage;
use serde::{Deserialize, Serialize};

use super::Mistake::{self, *};
use super::links::{Layer, Links};

const SEQUENCER: usize = 0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Message {
    label: String,
    /// The node that numbered it: its sender, or the sequencer.
    origin: usize,
    /// How many messages of each node come before it. It is empty on the way to the sequencer.
    after: Vec<u32>,
}

pub(super) struct Broadcast {
    stage: Stage,
    mistake: Option<Mistake>,
    numbered: u32,
    /// How many messages of each origin have been delivered.
    clock: Vec<u32>,
    held: Vec<Message>,
    holders: BTreeMap<String, BTreeSet<usize>>,
    delivered_early: BTreeSet<String>,
}

impl Broadcast {
    pub(super) fn new(stage: Stage, mistake: Option<Mistake>) -> Self {
        let (clock, held, holders, delivered_early) = Default::default();
        Self { stage, mistake, numbered: 0, clock, held, holders, delivered_early }
    }

    fn number(&mut self, label: String, links: &mut Links<Message>) {
        let mut message = Message { label, origin: links.me, after: self.clock.clone() };
        message.after[links.me] = self.numbered;
        self.numbered += 1;
        links.send_to_others(&message);
        if self.mistake != Some(SkipsItself) {
            self.receive(links.me, message, links);
        }
    }

    fn is_ready(&self, Message { label, origin, after }: &Message) -> bool {
        let is_next = after[*origin] == self.clock[*origin];
        let holders = self.holders[label].len();
        match (self.stage, self.mistake) {
            (Stage::Reliable, _) | (_, Some(DeliversOnArrival | NeverRelays)) => true,
            (_, Some(WaitsForEveryone)) => holders == self.clock.len(),
            (Stage::Uniform, _) => 2 * holders > self.clock.len(),
            (_, Some(CountsDeliveries)) => {
                is_next && after.iter().sum::<u32>() <= self.clock.iter().sum()
            }
            (Stage::Fifo | Stage::Total, _) | (_, Some(KeepsOnlyFifo)) => is_next,
            _ => after.iter().zip(&self.clock).all(|(needed, delivered)| needed <= delivered),
        }
    }
}

impl Layer for Broadcast {
    type Message = Message;

    fn init(&mut self, links: &mut Links<Message>) {
        self.clock = vec![0; links.nodes.len()];
    }

    fn multicast(&mut self, label: String, links: &mut Links<Message>) {
        if self.stage != Stage::Total {
            return self.number(label, links);
        }
        if self.mistake == Some(DeliversItsOwnAtOnce) {
            self.delivered_early.insert(label.clone());
            links.deliver(label.clone());
        }
        links.send(SEQUENCER, Message { label, origin: links.me, after: Vec::new() });
    }

    fn receive(&mut self, from: usize, message: Message, links: &mut Links<Message>) {
        if message.after.is_empty() {
            return self.number(message.label, links);
        }
        let is_new = !self.holders.contains_key(&message.label);
        self.holders.entry(message.label.clone()).or_default().extend([from, links.me]);
        let relays = self.stage == Stage::Uniform && self.mistake != Some(NeverRelays);
        if is_new && relays && from != links.me {
            links.send_to_others(&message);
        }
        if is_new || !relays {
            self.held.push(message);
        }
        while let Some(index) = self.held.iter().position(|held| self.is_ready(held)) {
            let Message { label, origin, .. } = self.held.remove(index);
            self.clock[origin] += 1;
            if !self.delivered_early.contains(&label) {
                links.deliver(label);
            }
            if self.mistake == Some(ReleasesOnlyOne) {
                break;
            }
        }
    }
}
