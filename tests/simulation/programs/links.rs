//! Speaks the protocol, and gives a layer above it links that lose and duplicate nothing.

use std::collections::{BTreeMap, BTreeSet};

use evs_lab::simulation::Node;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Mistake;

const TICK_MS: u32 = 110;

pub(super) trait Layer: Sized {
    type Message: Clone + Serialize + DeserializeOwned;
    /// Whether the links send heartbeats.
    const WATCHES: bool = false;

    fn init(&mut self, _links: &mut Links<Self::Message>) {}
    fn multicast(&mut self, label: String, links: &mut Links<Self::Message>);
    fn receive(&mut self, from: usize, message: Self::Message, links: &mut Links<Self::Message>);
    fn tick(&mut self, _links: &mut Links<Self::Message>) {}
}

#[derive(Deserialize)]
struct Input<M> {
    r#type: String,
    now: u32,
    id: Option<String>,
    nodes: Option<Vec<String>>,
    message: Option<String>,
    from: Option<String>,
    body: Option<Body<M>>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body<M> {
    Data(u32, M),
    Ack(u32),
    Heartbeat,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Output<M> {
    Send { to: String, body: Body<M> },
    Timer { name: &'static str, after: u32 },
    Deliver { message: String },
    Sent { message: String },
    Install { id: String, members: Vec<String> },
}

pub(super) struct Links<M> {
    pub(super) me: usize,
    pub(super) nodes: Vec<String>,
    pub(super) now: u32,
    pub(super) last_heard: Vec<u32>,
    pub(super) outputs: Vec<Output<M>>,
    sent: u32,
    unacknowledged: BTreeMap<u32, (usize, M)>,
    received: BTreeSet<(usize, u32)>,
}

impl<M: Clone> Links<M> {
    pub(super) fn send(&mut self, to: usize, message: M) {
        self.sent += 1;
        self.unacknowledged.insert(self.sent, (to, message.clone()));
        self.packet(to, Body::Data(self.sent, message));
    }

    pub(super) fn send_to_others(&mut self, message: &M) {
        let me = self.me;
        (0..self.nodes.len()).filter(|&to| to != me).for_each(|to| self.send(to, message.clone()));
    }

    pub(super) fn deliver(&mut self, message: String) {
        self.outputs.push(Output::Deliver { message });
    }

    pub(super) fn is_suspected(&self, node: usize) -> bool {
        node != self.me && self.now - self.last_heard[node] > 10 * TICK_MS
    }

    fn packet(&mut self, to: usize, body: Body<M>) {
        self.outputs.push(Output::Send { to: self.nodes[to].clone(), body });
    }

    fn index(&self, name: Option<String>) -> usize {
        self.nodes.iter().position(|node| Some(node) == name.as_ref()).unwrap()
    }
}

pub(super) struct Host<L: Layer> {
    layer: L,
    links: Links<L::Message>,
    mistake: Option<Mistake>,
    is_ticking: bool,
}

impl<L: Layer> Host<L> {
    pub(super) fn new(layer: L, mistake: Option<Mistake>) -> Self {
        let links = Links {
            me: 0,
            nodes: Vec::new(),
            now: 0,
            last_heard: Vec::new(),
            outputs: Vec::new(),
            sent: 0,
            unacknowledged: BTreeMap::new(),
            received: BTreeSet::new(),
        };
        Self { layer, links, mistake, is_ticking: false }
    }

    fn receive(&mut self, from: usize, body: Body<L::Message>) {
        let links = &mut self.links;
        links.last_heard[from] = links.now;
        match body {
            Body::Data(number, message) => {
                links.packet(from, Body::Ack(number));
                let is_new = links.received.insert((from, number));
                if is_new || self.mistake == Some(Mistake::KeepsDuplicates) {
                    self.layer.receive(from, message, links);
                }
            }
            Body::Ack(number) => _ = links.unacknowledged.remove(&number),
            Body::Heartbeat => {}
        }
    }

    fn tick(&mut self) {
        let links = &mut self.links;
        self.is_ticking = false;
        if self.mistake == Some(Mistake::NeverResends) {
            links.unacknowledged.clear();
        }
        for (number, (to, message)) in links.unacknowledged.clone() {
            links.packet(to, Body::Data(number, message));
        }
        if L::WATCHES {
            let me = links.me;
            let others = (0..links.nodes.len()).filter(|&to| to != me);
            others.for_each(|to| links.packet(to, Body::Heartbeat));
        }
        self.layer.tick(links);
    }
}

impl<L: Layer> Node for Host<L> {
    fn answer(&mut self, line: &str) -> Result<String, String> {
        let input: Input<L::Message> = serde_json::from_str(line).unwrap();
        self.links.now = input.now;
        match &*input.r#type {
            "init" => {
                self.links.nodes = input.nodes.unwrap();
                self.links.me = self.links.index(input.id);
                self.links.last_heard = vec![0; self.links.nodes.len()];
                self.layer.init(&mut self.links);
            }
            "multicast" => self.layer.multicast(input.message.unwrap(), &mut self.links),
            "receive" => self.receive(self.links.index(input.from), input.body.unwrap()),
            _ => self.tick(),
        }
        if !self.is_ticking && (L::WATCHES || !self.links.unacknowledged.is_empty()) {
            self.is_ticking = true;
            self.links.outputs.push(Output::Timer { name: "tick", after: TICK_MS });
        }
        Ok(serde_json::to_string(&std::mem::take(&mut self.links.outputs)).unwrap())
    }
}
