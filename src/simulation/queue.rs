//! The packets in flight and the timers that are set, in the order in which they are due.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::trace::PacketId;
use crate::model::{ProcessId, ProcessSet};

pub(super) enum Due {
    Packet { id: PacketId, from: ProcessId, to: ProcessId, body: Rc<str>, is_lost: bool },
    Timer { node: ProcessId, name: Rc<str> },
}

impl Due {
    fn bytes(&self) -> usize {
        let (Self::Packet { body: text, .. } | Self::Timer { name: text, .. }) = self;
        text.len()
    }
}

/// The time, and then the order in which they were added.
type Key = (u32, u64);

#[derive(Default)]
pub(super) struct Queue {
    due: BTreeMap<Key, Due>,
    timers: FxHashMap<(ProcessId, Rc<str>), Key>,
    added: u64,
    bytes: usize,
}

impl Queue {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn timer_count(&self) -> usize {
        self.timers.len()
    }

    pub(super) fn add(&mut self, time: u32, due: Due) -> Key {
        self.added += 1;
        self.bytes += due.bytes();
        self.due.insert((time, self.added), due);
        (time, self.added)
    }

    /// Takes the place of any timer with that name. With no time, it only cancels that.
    pub(super) fn set_timer(&mut self, node: ProcessId, name: &str, time: Option<u32>) {
        let name = Rc::<str>::from(name);
        let replaced = match time {
            Some(time) => {
                let key = self.add(time, Due::Timer { node, name: name.clone() });
                self.timers.insert((node, name), key)
            }
            None => self.timers.remove(&(node, name)),
        };
        if let Some(due) = replaced.and_then(|key| self.due.remove(&key)) {
            self.bytes -= due.bytes();
        }
    }

    /// The next that is due before `end`, with its time.
    pub(super) fn take_before(&mut self, end: u32) -> Option<(u32, Due)> {
        let ((time, _), due) = self.due.first_entry().filter(|it| it.key().0 < end)?.remove_entry();
        self.bytes -= due.bytes();
        if let Due::Timer { node, name } = &due {
            self.timers.remove(&(*node, name.clone()));
        }
        Some((time, due))
    }

    /// Cancels the node's timers, and loses its packets in flight to `addressees`.
    pub(super) fn crash(&mut self, crashed: ProcessId, addressees: ProcessSet) {
        self.timers.retain(|&(node, _), _| node != crashed);
        self.due.retain(|_, due| match due {
            Due::Packet { from, to, is_lost, .. } => {
                *is_lost |= *from == crashed && addressees.contains(*to);
                true
            }
            Due::Timer { node, .. } => *node != crashed,
        });
        self.bytes = self.due.values().map(Due::bytes).sum();
    }
}
