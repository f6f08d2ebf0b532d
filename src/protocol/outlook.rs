//! Which actions may still fire. The reductions may assume that no other does.

use crate::model::{ProcessSet, Step};

#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    /// Those that may yet start or join a change without aborting.
    pub gathering: ProcessSet,
    pub failing: ProcessSet,
    /// Those that may yet be given another reachable set by `change`.
    pub rewired: ProcessSet,
    pub timing_out: ProcessSet,
}

impl Outlook {
    /// Those that may yet leave a change that they are in, where the rules let them.
    pub(super) fn leaving(self) -> ProcessSet {
        self.failing | self.timing_out
    }

    /// The outlook before each of `actions`, and after the last.
    pub(crate) fn along(actions: &[Step]) -> Vec<Self> {
        let mut ahead = Self::default();
        let mut outlooks = vec![ahead];
        for action in actions.iter().rev() {
            match *action {
                Step::Start { process, abort: false }
                | Step::Join { process, abort: false, .. } => ahead.gathering.insert(process),
                Step::Fail(process) => ahead.failing.insert(process),
                Step::Change { process, .. } => ahead.rewired.insert(process),
                Step::Timeout(process) => ahead.timing_out.insert(process),
                _ => {}
            }
            outlooks.push(ahead);
        }
        outlooks.reverse();
        outlooks
    }
}
