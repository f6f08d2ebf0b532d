//! The texts that the editor has had. A browser forgets them whenever the page writes the text.

use super::BranchId;

/// The oldest texts go once there are more bytes than this.
const MOST_BYTES: usize = 16 << 20;

/// A burst of typing is undone as one, and so are lines played one after another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Cause {
    Typing,
    Playing,
    Replacing,
}

#[derive(Default)]
pub(super) struct UndoStack {
    earlier: Vec<(BranchId, String)>,
    later: Vec<(BranchId, String)>,
    burst: Option<(BranchId, Cause)>,
}

impl UndoStack {
    pub(super) fn note(&mut self, branch: BranchId, old_text: String, cause: Cause) {
        self.later.retain(|(id, _)| *id != branch);
        if self.burst.replace((branch, cause)) != Some((branch, cause)) || cause == Cause::Replacing
        {
            self.earlier.push((branch, old_text));
            while self.earlier.iter().map(|(_, text)| text.len()).sum::<usize>() > MOST_BYTES {
                self.earlier.remove(0);
            }
        }
    }

    pub(super) fn has_earlier(&self, branch: BranchId) -> bool {
        self.earlier.iter().any(|(id, _)| *id == branch)
    }

    pub(super) fn end_burst(&mut self) {
        self.burst = None;
    }

    pub(super) fn forget(&mut self, branch: BranchId) {
        self.earlier.retain(|(id, _)| *id != branch);
        self.later.retain(|(id, _)| *id != branch);
    }

    /// The text that the branch had before `text` or, to redo, after it.
    pub(super) fn exchange(&mut self, branch: BranchId, text: &str, redo: bool) -> Option<String> {
        let Self { earlier, later, burst } = self;
        let (from, to) = if redo { (later, earlier) } else { (earlier, later) };
        let (_, other) = from.remove(from.iter().rposition(|(id, _)| *id == branch)?);
        to.push((branch, text.to_owned()));
        *burst = None;
        Some(other)
    }
}
