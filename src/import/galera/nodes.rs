//! A Galera node has a new id after each restart. This finds out which ids are one node.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::ImportError;
use crate::model::{ProcessId, ProcessSet, limits};

/// An id, by the order in which the logs first mention it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(usize);

/// A restart keeps so many digits, unless the node's files were wiped.
const LASTING_DIGITS: usize = 8;

/// An id as a view writes it, from that or from the whole UUID.
pub(super) fn short(word: &str) -> Option<String> {
    let parts: Vec<&str> = word.split('-').take(6).collect();
    if !parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_hexdigit())) {
        return None;
    }
    let short = match parts[..] {
        [first] => first.to_owned(),
        [first, second] | [first, _, _, second, _] if second.len() == 4 => {
            format!("{first}-{second}")
        }
        _ => return None,
    };
    (parts[0].len() == LASTING_DIGITS).then(|| short.to_ascii_lowercase())
}

#[derive(Default)]
pub(super) struct Ids {
    /// Each id with its node's name, if that is known.
    all: Vec<(String, Option<String>)>,
    index: FxHashMap<String, NodeId>,
    /// Names that several nodes have at once.
    shared: FxHashSet<String>,
}

pub(super) struct Nodes {
    /// For each id.
    of_id: Vec<Option<ProcessId>>,
    /// For each node, its name if that is known, and one to fall back on.
    pub given: Vec<(Option<String>, String)>,
}

impl Nodes {
    pub(super) fn set(&self, ids: &[NodeId]) -> ProcessSet {
        ids.iter().filter_map(|id| self.of_id[id.0]).collect()
    }
}

impl Ids {
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn of(&mut self, word: &str) -> Option<NodeId> {
        let id = short(word)?;
        Some(*self.index.entry(id.clone()).or_insert_with(|| {
            self.all.push((id, None));
            NodeId(self.all.len() - 1)
        }))
    }

    fn lasting(&self, id: usize) -> &str {
        &self.all[id].0[..LASTING_DIGITS]
    }

    /// Takes in the members of one `View:` block.
    pub(super) fn name(&mut self, named: Vec<(NodeId, String)>) {
        for (id, name) in &named {
            let is_namesake = |(other, theirs): &(NodeId, String)| {
                theirs == name && self.lasting(other.0) != self.lasting(id.0)
            };
            if self.all[id.0].1.is_none() && named.iter().any(is_namesake) {
                self.shared.insert(name.clone());
            }
        }
        for (id, name) in named {
            self.all[id.0].1.get_or_insert(name);
        }
    }

    /// Ids are one node's if they begin alike, have one name, or follow one another in a log and
    /// do not have two names. Only those that are `members` of some view are given a node.
    pub(super) fn nodes(
        &self,
        successions: impl Iterator<Item = (NodeId, NodeId)>,
        members: &[NodeId],
    ) -> Result<Nodes, ImportError> {
        let mut classes = Classes((0..self.all.len()).collect());
        let name = |id: usize| {
            self.all[id].1.as_deref().filter(|it| !it.is_empty() && !self.shared.contains(*it))
        };
        let (mut by_digits, mut by_name) = (FxHashMap::default(), FxHashMap::default());
        for id in 0..self.all.len() {
            classes.join(id, *by_digits.entry(self.lasting(id)).or_insert(id));
            classes.join(id, name(id).map_or(id, |name| *by_name.entry(name).or_insert(id)));
        }
        let mut names = FxHashMap::default();
        for id in 0..self.all.len() {
            names.extend(name(id).map(|name| (classes.root(id), name)));
        }
        for (old, new) in successions {
            let roots = [classes.root(old.0), classes.root(new.0)];
            if let [None, name] | [name, None] = roots.map(|root| names.get(&root).copied()) {
                classes.join(old.0, new.0);
                names.extend(name.map(|name| (classes.root(old.0), name)));
            }
        }
        let mut roots = Vec::new();
        for root in members.iter().map(|member| classes.root(member.0)) {
            if !roots.contains(&root) {
                roots.push(root);
            }
            if roots.len() > limits::PROCESSES {
                return Err(ImportError::TooManyNodes);
            }
        }
        let node = |id| {
            let root = classes.root(id);
            roots.iter().position(|&known| known == root).map(|index| ProcessId(index as u8))
        };
        let of_id = (0..self.all.len()).map(node).collect();
        let given = |root: &usize| {
            (names.get(root).map(|&name| name.to_owned()), format!("node-{}", self.lasting(*root)))
        };
        Ok(Nodes { of_id, given: roots.iter().map(given).collect() })
    }
}

/// Disjoint sets, as the parent of each element.
struct Classes(Vec<usize>);

impl Classes {
    fn root(&mut self, mut element: usize) -> usize {
        while self.0[element] != element {
            self.0[element] = self.0[self.0[element]];
            element = self.0[element];
        }
        element
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
    }
}
