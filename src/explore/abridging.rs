//! The reduction `abridging`: a search for endings plays its opening without what is settled.
//!
//! Take the last moment of the opening at which each process has failed, or is operational and has
//! delivered every message of its configuration. Nobody can deliver a message from before then, or
//! be kept waiting by one. Under every rule set, all that still shows of them is whether a later
//! message needs anything at all, and each sender's last is enough for that. The others are left
//! out, so the search can use a narrower world. The logs are those of the whole opening.
//!
//! The guarantees' checker and the replicas read the whole past, so `evs search` goes without.

use super::Story;
use super::logs::{LogId, Logs};
use crate::model::{MessageId, MessageSet, Messages, Step, limits};

pub(super) struct Opening {
    pub steps: Vec<Step>,
    /// For each message that `steps` send, its identifier in the story.
    pub messages: Vec<MessageId>,
    pub left_out: usize,
    /// The logs that it leaves, if `steps` do not make them.
    pub logs: Option<[LogId; limits::PROCESSES]>,
}

impl Opening {
    pub(super) fn whole(story: &Story) -> Self {
        let sends = story.opening.iter().filter(|step| matches!(step, Step::Send { .. }));
        let messages = sends.filter_map(Step::message).copied().collect();
        Self { steps: story.opening.clone(), messages, left_out: 0, logs: None }
    }

    /// `None` if nothing can be left out.
    pub(super) fn abridged(story: &Story, known: &mut Logs) -> Option<Self> {
        let mut messages = Self::whole(story).messages;
        messages.first()?;
        let (mut world, mut logs) = (story.world(), [LogId::default(); limits::PROCESSES]);
        let mut settled = Messages::default();
        for &step in &story.opening {
            world.apply_enabled(step, &mut |event| known.record(&mut logs, event, &[]));
            settled = world.settled_messages().unwrap_or(settled);
        }
        settled.first()?;
        messages.retain(|&message| !settled.contains(message));
        let renumber = |id: &MessageId| messages.binary_search(id).map(|at| MessageId(at as u16));
        let steps: Vec<Step> =
            story.opening.iter().filter_map(|step| step.try_rename(renumber).ok()).collect();
        // An early `evs-close` may have relied on a message that waited for one of those left out.
        let mut world = story.world();
        let plays = steps.iter().all(|&step| world.apply(step, &mut drop).is_ok());
        plays.then_some(Self { steps, messages, left_out: settled.len(), logs: Some(logs) })
    }
}
