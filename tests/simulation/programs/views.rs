//! View synchrony by flushing. The survivors stop, tell each other what they have delivered, and
//! each delivers all of it before the next view. A timeout is taken as proof of a crash.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Mistake::{self, *};
use super::links::{Layer, Links, Output};

type Members = BTreeSet<usize>;
type Labels = BTreeSet<String>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Message {
    /// Views only shrink, so their members tell them apart.
    view: Members,
    content: Content,
}

#[derive(Clone, Serialize, Deserialize)]
enum Content {
    Data(String),
    Flush {
        next: Members,
        delivered: Labels,
    },
    /// For a member whose flush cannot end, because another has crashed meanwhile.
    Installed {
        next: Members,
        delivered: Labels,
    },
}

#[derive(Default)]
pub(super) struct Views {
    mistake: Option<Mistake>,
    view: Members,
    /// The view for which this node is flushing.
    next: Option<Members>,
    delivered: Labels,
    queued: Vec<String>,
    /// Flushes, and whatever belongs to a later view.
    inbox: Vec<(usize, Message)>,
}

impl Views {
    pub(super) fn new(mistake: Option<Mistake>) -> Self {
        Self { mistake, ..Self::default() }
    }

    fn send(&self, members: &Members, content: Content, links: &mut Links<Message>) {
        let message = Message { view: self.view.clone(), content };
        members.iter().for_each(|&to| links.send(to, message.clone()));
    }

    fn deliver(&mut self, label: String, links: &mut Links<Message>) {
        if self.delivered.insert(label.clone()) {
            links.deliver(label);
        }
    }

    fn install(&mut self, next: Members, delivered: Labels, links: &mut Links<Message>) {
        if self.mistake != Some(InstallsWithoutFlush) {
            delivered.iter().for_each(|label| self.deliver(label.clone(), links));
        }
        if !self.view.is_empty() {
            self.send(&next, Content::Installed { next: next.clone(), delivered }, links);
        }
        let members = Vec::from_iter(next.iter().map(|&node| links.nodes[node].clone()));
        links.outputs.push(Output::Install { id: members.concat(), members });
        (self.view, self.next, self.delivered) = (next, None, Labels::new());
        for label in std::mem::take(&mut self.queued) {
            self.multicast(label, links);
        }
        for (from, message) in std::mem::take(&mut self.inbox) {
            self.receive(from, message, links);
        }
    }

    fn install_if_flushed(&mut self, links: &mut Links<Message>) {
        let (mut flushed, mut all) = (Members::new(), Labels::new());
        for (from, message) in self.inbox.iter().filter(|(_, it)| it.view == self.view) {
            if let Content::Flush { next, delivered } = &message.content
                && self.next.as_ref() == Some(next)
            {
                flushed.insert(*from);
                all.extend(delivered.iter().cloned());
            }
        }
        if self.next.as_ref() == Some(&flushed) {
            self.install(flushed, all, links);
        }
    }
}

impl Layer for Views {
    type Message = Message;
    const WATCHES: bool = true;

    fn init(&mut self, links: &mut Links<Message>) {
        self.install((0..links.nodes.len()).collect(), Labels::new(), links);
    }

    fn multicast(&mut self, label: String, links: &mut Links<Message>) {
        if self.next.is_some() {
            return self.queued.push(label);
        }
        links.outputs.push(Output::Sent { message: label.clone() });
        self.deliver(label.clone(), links);
        self.send(&self.view, Content::Data(label), links);
    }

    fn receive(&mut self, from: usize, message: Message, links: &mut Links<Message>) {
        let is_current = message.view == self.view;
        match message.content {
            Content::Data(label) if self.mistake == Some(DeliversInAnyView) => {
                self.deliver(label, links)
            }
            _ if message.view.len() > self.view.len() => {}
            Content::Data(_) if is_current && self.next.is_some() => {}
            Content::Data(label) if is_current => self.deliver(label, links),
            Content::Installed { next, delivered } if is_current => {
                self.install(next, delivered, links)
            }
            _ => {
                self.inbox.push((from, message));
                self.install_if_flushed(links);
            }
        }
    }

    fn tick(&mut self, links: &mut Links<Message>) {
        let next: Members =
            self.view.iter().copied().filter(|&it| !links.is_suspected(it)).collect();
        if next != *self.next.as_ref().unwrap_or(&self.view) && self.mistake != Some(NeverSuspects)
        {
            let flush = Content::Flush { next: next.clone(), delivered: self.delivered.clone() };
            self.send(&next, flush, links);
            self.next = Some(next);
        }
    }
}
