//! All that the user has of one piece of work.

use serde::{Deserialize, Serialize};

use super::{Branch, BranchId};
use crate::lesson::{Bookmark, Lesson};
use crate::syntax::{self, Drill, Shown, is_line_break, join_branches, split_branches};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// It follows the user's edits of a `title` line, and not the branch on show.
    pub title: String,
    /// Never empty.
    pub branches: Vec<Branch>,
    pub shown: BranchId,
    pub position: usize,
    /// The branch that was on show before this one.
    pub left: Option<BranchId>,
    pub compared: Option<BranchId>,
    pub role: Role,
    /// Where the user is in the lesson, if there is one.
    pub bookmark: Option<Bookmark>,
    /// The note that goes with an answer.
    pub remark: String,
    #[serde(default)]
    pub origin: Option<Provenance>,
    /// Something has been written or played since it was opened.
    #[serde(default)]
    pub is_changed: bool,
}

/// What a short link can name in the place of the document's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provenance {
    Practice(Drill),
    Hosted(String),
    /// A file that a `v=1` link named. Its link stays one, so that `spec` stays its default.
    HostedV1(String),
}

/// What the user is to a lesson in the document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Takes a lesson from a link or a file.
    #[default]
    Guest,
    /// Takes the built-in lesson of that name, so progress is kept.
    Learner(String),
    /// Writes the lesson: sees its script, and every edit makes it anew.
    Author,
    /// Has left the lesson's cards, and kept its run.
    Outsider,
}

impl Document {
    /// The document that a file or a link holds.
    pub fn of(text: &str) -> Self {
        let mut document = Self::default();
        document.shown = document.add(String::new(), text.to_owned(), None);
        document.unfold(document.shown);
        document
    }

    /// The same, as a link shows it.
    pub(in crate::app) fn linked(text: &str, position: usize, shown: Shown) -> Self {
        let document = Self::of(text);
        let id = |index: usize| document.branches.get(index).map(|branch| branch.id);
        let (branch, compared) = (id(shown.branch), shown.compared.and_then(id));
        Self { position, shown: branch.unwrap_or(document.shown), compared, ..document }
    }

    /// Makes each branch that a text names a branch of the document. A lesson stays whole, since
    /// its cards speak of them. Says whether anything changed.
    pub(super) fn unfold(&mut self, id: BranchId) -> bool {
        let Branch { text, lesson: None, .. } = self.branch(id) else { return false };
        let parts = split_branches(text);
        // Even with a mistake in it.
        let is_lesson = || text.split(is_line_break).any(Lesson::is_made_by);
        let stays_whole = parts[0].text == *text || is_lesson();
        let mut parts = parts.into_iter();
        let Some(first) = parts.next() else { return false };
        let own = self.branch_mut(id);
        if !first.name.is_empty() {
            own.name = first.name;
        }
        if !stays_whole {
            (own.text, own.last_good) = (first.text, None);
            parts.for_each(|part| _ = self.add(part.name, part.text, None));
        }
        !stays_whole
    }

    /// A branch without a name gets its number.
    pub(in crate::app) fn add(
        &mut self,
        name: String,
        text: String,
        lesson: Option<BranchId>,
    ) -> BranchId {
        let id = BranchId(self.branches.last().map_or(0, |last| last.id.0 + 1));
        let name = if name.is_empty() { format!("Branch {}", id.0 + 1) } else { name };
        self.branches.push(Branch { id, name, text, lesson, ..Branch::default() });
        id
    }

    pub fn index(&self, id: BranchId) -> Option<usize> {
        self.branches.iter().position(|branch| branch.id == id)
    }

    /// The first branch stands in for one that is gone.
    pub fn branch(&self, id: BranchId) -> &Branch {
        &self.branches[self.index(id).unwrap_or(0)]
    }

    pub(in crate::app) fn branch_mut(&mut self, id: BranchId) -> &mut Branch {
        let index = self.index(id).unwrap_or(0);
        &mut self.branches[index]
    }

    /// Every branch as it was typed, in one text.
    pub(in crate::app) fn file(&self) -> String {
        if let [only] = &self.branches[..] {
            return only.text.clone();
        }
        let named = |Branch { name, text, .. }: &Branch| {
            let parts = split_branches(text).into_iter();
            let or_ours = |own: String| if own.is_empty() { name.clone() } else { own };
            parts
                .map(|part| syntax::Branch { name: or_ours(part.name), ..part })
                .collect::<Vec<_>>()
        };
        join_branches(&self.branches.iter().flat_map(named).collect::<Vec<_>>())
    }

    pub(in crate::app) fn is_practice(&self) -> bool {
        matches!(self.origin, Some(Provenance::Practice(_)))
    }

    /// A built-in lesson that has only been read is found under Lessons, and not under Recent.
    pub(in crate::app) fn is_listed(&self) -> bool {
        !matches!(self.role, Role::Learner(_)) || self.is_changed
    }

    /// Whether the user has written or played the same in both, wherever they stand in it.
    pub(in crate::app) fn has_content_of(&self, other: &Self) -> bool {
        self.branches == other.branches && self.remark == other.remark
    }
}
