//! What the logs of any system come to: for each node, its lives and what it installed in each.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ImportError;
use super::identity::{Excerpt, Guess, identify, name_nodes};
use super::prefix::Stamp;
use crate::model::{Label, Names, ProcessId, ProcessSet, limits};

/// One node's install of a regular configuration.
#[derive(Clone, Debug, Default)]
pub(super) struct Install {
    pub id: String,
    /// It grows from one configuration to the next, until a cluster is set up anew.
    pub sequence: u64,
    pub members: ProcessSet,
    /// The transitional configuration before it.
    pub transitional: Option<ProcessSet>,
    /// What its line tells of the regular configuration before it.
    pub before: Option<Predecessor>,
    pub stamp: Option<Stamp>,
    pub is_primary: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Predecessor {
    pub members: ProcessSet,
    pub is_primary: Option<bool>,
    /// If not, it counts only if another log has such a configuration.
    pub is_sure: bool,
}

/// A start or a stop.
#[derive(Clone, Debug)]
pub(super) struct Turn(pub Option<Stamp>);

/// The lines of one node from one start to the next, or as much of that as a log has in one piece.
#[derive(Clone, Debug)]
pub(super) struct Life<I = Install> {
    pub start: Option<Turn>,
    pub installs: Vec<I>,
    /// A transitional configuration that no regular one follows.
    pub parting: Option<ProcessSet>,
    pub stop: Option<Turn>,
}

impl<I> Life<I> {
    pub(super) fn new(start: Option<Turn>) -> Self {
        Self { start, installs: Vec::new(), parting: None, stop: None }
    }
}

/// The lines that one file has of one host.
pub(super) struct Source<L> {
    pub file: usize,
    pub host: Option<String>,
    pub lives: Vec<L>,
}

/// Sorts lines by their file and host.
pub(super) struct Sources<L> {
    pub all: Vec<Source<L>>,
    index: FxHashMap<(usize, Option<String>), usize>,
}

impl<L> Default for Sources<L> {
    fn default() -> Self {
        Self { all: Vec::new(), index: FxHashMap::default() }
    }
}

impl<L> Sources<L> {
    /// The index of the source of a line.
    pub(super) fn of(&mut self, file: usize, host: Option<&str>) -> usize {
        let host = host.map(str::to_owned);
        *self.index.entry((file, host.clone())).or_insert_with(|| {
            self.all.push(Source { file, host, lives: Vec::new() });
            self.all.len() - 1
        })
    }

    /// The file of each install, given how many `installs` a life has.
    pub(super) fn files(&self, installs: impl Fn(&L) -> usize) -> Vec<usize> {
        let count = |source: &Source<L>| source.lives.iter().map(&installs).sum();
        self.all.iter().flat_map(|source| vec![source.file; count(source)]).collect()
    }
}

pub(super) struct Cluster {
    pub names: Names,
    /// For each node. One that has no log has no lives.
    pub lives: Vec<Vec<Life>>,
    guesses: Vec<Guess>,
    /// The nodes whose logs skip configurations.
    gapped: ProcessSet,
}

impl Cluster {
    /// Each life comes with the nodes whose it may be. `given` has, for each node, the name that
    /// the system has for it, if any, and one to fall back on.
    pub(super) fn new(
        sources: Vec<Source<(Life, ProcessSet)>>,
        files: &[&str],
        given: &[(Option<String>, String)],
    ) -> Self {
        let (excerpts, guesses) = identify(sources, files, given.len());
        let names = name_nodes(&excerpts, files, given);
        let lives = excerpts.into_iter().map(joined).collect();
        let mut cluster = Self { names, lives, guesses, gapped: ProcessSet::EMPTY };
        cluster.add_predecessors();
        cluster.check_succession();
        cluster
    }

    pub(super) fn installs(&self) -> impl Iterator<Item = &Install> {
        self.lives.iter().flatten().flat_map(|life| &life.installs)
    }

    /// The nodes that have a log, with `n2` before `n10`.
    pub(super) fn logged(&self) -> Vec<ProcessId> {
        let names = self.names.legible(self.names.everyone()).into_iter();
        let nodes = names.filter_map(|name| self.names.find_process(&Label::new(name)));
        nodes.filter(|node| !self.lives[node.index()].is_empty()).collect()
    }

    /// "alpha, bravo and charlie"
    pub(super) fn list(&self, nodes: ProcessSet) -> String {
        let names = self.names.legible(nodes);
        match &names[..] {
            [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
            _ => names.concat(),
        }
    }

    /// Where a log starts in the middle, its first line also tells of the configuration before.
    fn add_predecessors(&mut self) {
        let mut unnamed = Vec::new();
        for node in 0..self.lives.len() {
            let first = self.lives[node].first().filter(|life| life.start.is_none());
            let Some(Install { before: Some(before), sequence, .. }) =
                first.and_then(|it| it.installs.first())
            else {
                continue;
            };
            let earlier = self
                .installs()
                .filter(|it| it.members == before.members && it.sequence < *sequence);
            let known = earlier.max_by_key(|it| it.sequence).map(|it| it.id.clone());
            if known.is_none() && !before.is_sure {
                continue;
            }
            let id = known.unwrap_or_else(|| {
                if !unnamed.contains(&before.members) {
                    unnamed.push(before.members);
                }
                format!(
                    "0.{}",
                    unnamed.iter().take_while(|&&other| other != before.members).count()
                )
            });
            let Predecessor { members, is_primary, .. } = *before;
            let sequence = sequence.saturating_sub(1);
            let install = Install { id, sequence, members, is_primary, ..Install::default() };
            self.lives[node][0].installs.insert(0, install);
        }
    }

    /// Leaves a transitional configuration only where the regular one that it ends is known, and
    /// tells apart the configurations of a node that has used one id again.
    fn check_succession(&mut self) {
        for (node, lives) in self.names.everyone().iter().zip(&mut self.lives) {
            let mut uses = FxHashMap::<String, usize>::default();
            for life in lives {
                let mut previous = None;
                for install in &mut life.installs {
                    install.transitional = match (previous, &install.before) {
                        (None, _) => None,
                        (Some(old), Some(before)) if before.is_sure && before.members != old => {
                            self.gapped.insert(node);
                            None
                        }
                        (Some(old), _) => install.transitional.or(Some(old & install.members)),
                    }
                    .filter(|members| !members.is_empty());
                    previous = Some(install.members);
                    let count = uses.entry(install.id.clone()).or_default();
                    *count += 1;
                    if *count > 1 {
                        install.id = format!("{}-{count}", install.id);
                    }
                }
            }
        }
    }

    pub(super) fn check_size(&self) -> Result<(), ImportError> {
        let mut configurations = FxHashSet::default();
        let mut entries = 0;
        for life in self.lives.iter().flatten() {
            configurations.extend(life.installs.iter().map(|install| (&install.id, None)));
            let endings =
                life.installs.iter().skip(1).map(|next| next.transitional).chain([life.parting]);
            configurations.extend(life.installs.iter().map(|install| &install.id).zip(endings));
            entries += 2 * life.installs.len() + 1;
        }
        let fits = configurations.len() <= limits::CONFIGURATIONS && entries <= limits::ENTRIES;
        if fits { Ok(()) } else { Err(ImportError::TooLong) }
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let members = self.installs().fold(ProcessSet::EMPTY, |all, install| all | install.members);
        let missing = members - self.logged().into_iter().collect();
        let matters = |guess: &&Guess| {
            let tells_apart = |install: &Install| {
                !(install.members & guess.among).is_empty()
                    && !guess.among.is_subset(install.members)
            };
            !(guess.among & missing).is_empty() || self.installs().any(tells_apart)
        };
        let guessed: ProcessSet =
            self.guesses.iter().filter(matters).flat_map(|it| it.among.iter()).collect();
        let remark = |nodes: ProcessSet, template: &str| {
            (!nodes.is_empty()).then(|| template.replace("{}", &self.list(nodes)))
        };
        let remarks = [
            remark(missing, "There is no log of {}."),
            remark(
                self.gapped,
                "Lines are missing from the log of {}, so some configurations are too.",
            ),
            remark(
                guessed,
                "The logs do not say which is which of {}. A log that goes back to a start would.",
            ),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// One node's lives, from logs that may overlap and come in any order.
fn joined(mut excerpts: Vec<Excerpt>) -> Vec<Life> {
    fn first(excerpt: &Excerpt) -> Option<&Install> {
        excerpt.lives.iter().flat_map(|life| &life.installs).next()
    }
    let dated = |excerpt: &Excerpt| first(excerpt)?.stamp.clone().filter(Stamp::has_year);
    let are_dated = excerpts.iter().all(|excerpt| dated(excerpt).is_some());
    excerpts.sort_by_cached_key(|excerpt| {
        let time = dated(excerpt).filter(|_| are_dated).map(|stamp| (stamp.date, stamp.seconds));
        (time, first(excerpt).map(|install| install.sequence))
    });
    let mut lives: Vec<Life> = Vec::new();
    // The life in which each id was last installed, and when.
    let mut seen = FxHashMap::<String, (usize, Option<Stamp>)>::default();
    // The life that the last install belongs to, which is an earlier one where logs overlap.
    let mut life = 0;
    for piece in excerpts.into_iter().flat_map(|excerpt| excerpt.lives) {
        let mut start = piece.start;
        let last_id = piece.installs.last().map(|install| install.id.clone());
        for install in piece.installs {
            let is_repeat =
                |(earlier, stamp): &&(usize, Option<Stamp>)| match (stamp, &install.stamp) {
                    (Some(then), Some(now)) => {
                        then.may_equal(now) || start.is_none() && earlier + 1 == lives.len()
                    }
                    _ => true,
                };
            if let Some(&(earlier, _)) = seen.get(&install.id).filter(is_repeat) {
                (life, start) = (earlier, None);
                continue;
            }
            life = begin(&mut lives, start.take());
            // A log may have been rotated between a transitional configuration and the next.
            let install = Install {
                transitional: lives[life].parting.take().or(install.transitional),
                ..install
            };
            seen.insert(install.id.clone(), (life, install.stamp.clone()));
            lives[life].installs.push(install);
        }
        if last_id.is_none() && start.is_some() && life + 1 == lives.len() {
            life = begin(&mut lives, start);
        }
        let ends_alike = |life: &&mut Life| {
            life.installs.last().is_some_and(|last| Some(&last.id) == last_id.as_ref())
        };
        if let Some(life) = lives.get_mut(life).filter(ends_alike) {
            life.stop = life.stop.take().or(piece.stop);
            life.parting = life.parting.or(piece.parting);
        }
    }
    lives
}

/// The index of the life to go on with: a new one after a start, unless the last is still bare.
fn begin(lives: &mut Vec<Life>, start: Option<Turn>) -> usize {
    if lives.last().is_none_or(|last| start.is_some() && !last.installs.is_empty()) {
        lives.push(Life::new(start));
    }
    lives.len() - 1
}
