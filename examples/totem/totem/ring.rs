//! One member's copy of a ring's messages, and what it does with the token.

use std::collections::BTreeMap;

use super::packet::{Broadcast, Content, Members, Message, Name, RingId, Token};

pub(crate) struct Ring {
    pub(super) id: RingId,
    pub(super) members: Members,
    /// By sequence number.
    pub(super) log: BTreeMap<u64, Content>,
    /// This member has every message up to here.
    pub(super) aru: u64,
    /// Every member is known to have every message up to here.
    pub(super) safe: u64,
    /// The token's `aru` when this member last passed it on.
    pub previous_aru: u64,
    pub(super) delivered: u64,
    /// The senders whose messages this member has promised to deliver, even after a hole.
    pub obligations: Members,
    last_hop: usize,
}

impl Ring {
    pub(super) fn new(id: RingId, members: Members) -> Self {
        Self {
            id,
            members,
            log: BTreeMap::new(),
            aru: 0,
            safe: 0,
            previous_aru: 0,
            delivered: 0,
            obligations: Members::new(),
            last_hop: 0,
        }
    }

    pub(super) fn insert(&mut self, seq: u64, content: Content) {
        self.log.insert(seq, content);
        while self.log.contains_key(&(self.aru + 1)) {
            self.aru += 1;
        }
    }

    /// False for the token of another ring, and for a copy of one that has been here.
    pub(super) fn accept(&mut self, token: &Token) -> bool {
        let is_new = token.ring == self.id && token.hop > self.last_hop;
        if is_new {
            self.last_hop = token.hop;
        }
        is_new
    }

    /// One visit of the token. Gives what to broadcast: the messages that others have asked for,
    /// and then `contents`, which get the next sequence numbers.
    pub(super) fn visit(
        &mut self,
        me: &Name,
        token: &mut Token,
        contents: Vec<Content>,
    ) -> Vec<Broadcast> {
        let mut to_send =
            Vec::from_iter(token.requests.extract_if(.., |it| self.log.contains_key(it)));
        for content in contents {
            token.seq += 1;
            self.insert(token.seq, content);
            to_send.push(token.seq);
        }
        token.requests.extend((self.aru + 1..=token.seq).filter(|it| !self.log.contains_key(it)));

        if self.aru < token.aru || token.aru_id.as_ref().is_none_or(|id| id == me) {
            token.aru = self.aru;
            token.aru_id = (token.aru < token.seq).then(|| me.clone());
        }
        // One sight of `aru` proves nothing, since the next member may lower it. If it is as high
        // a whole rotation later, then nobody has.
        self.safe = self.safe.max(token.aru.min(self.previous_aru));
        self.previous_aru = token.aru;

        let broadcast =
            |seq| Broadcast { ring: self.id.clone(), seq, content: self.log[&seq].clone() };
        to_send.into_iter().map(broadcast).collect()
    }

    /// The next message in order, unless it is missing or must wait to become safe.
    pub(super) fn next_to_deliver(&mut self) -> Option<Message> {
        loop {
            match self.log.get(&(self.delivered + 1))? {
                Content::Old { .. } => self.delivered += 1,
                Content::New(message) if message.is_safe && self.delivered >= self.safe => {
                    return None;
                }
                Content::New(message) => {
                    self.delivered += 1;
                    return Some(message.clone());
                }
            }
        }
    }

    /// The applications' messages with a sequence number above `seq`, in order.
    pub(super) fn messages_after(&self, seq: u64) -> impl Iterator<Item = (u64, &Message)> {
        self.log.range(seq + 1..).filter_map(|(&seq, content)| match content {
            Content::New(message) => Some((seq, message)),
            Content::Old { .. } => None,
        })
    }
}
