//! What happened to a cluster, in a few sentences.

use rustc_hash::{FxHashMap, FxHashSet};

use super::chronicle::{Milestone, chronicle};
use super::cluster::{Cluster, Install};
use super::prefix::Stamp;
use crate::model::{ProcessId, ProcessSet};

/// So many different changes are told. One that happens again is counted.
const TOLD_CHANGES: usize = 10;

/// What happened, and what came of it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Incident {
    what: String,
    sequel: String,
}

struct Told<'a> {
    incident: Incident,
    first: Option<&'a Stamp>,
    last: Option<&'a Stamp>,
    count: usize,
}

struct Teller<'a> {
    cluster: &'a Cluster,
    /// The configurations that directly follow each in some log.
    successors: FxHashMap<&'a str, Vec<&'a Install>>,
    /// The sides of splits that have been told, each with the configuration that it left.
    told_sides: FxHashSet<(&'a str, &'a str)>,
    /// Who had come together before anything else happened, and when.
    opening: Option<(ProcessSet, Option<&'a Stamp>)>,
    told: Vec<Told<'a>>,
    untold: usize,
    /// Those that have been in a configuration with another.
    acquainted: ProcessSet,
    /// How many installs each node has yet to make, once it has made one.
    remaining: Vec<Option<usize>>,
}

pub(super) fn story(cluster: &Cluster) -> Vec<String> {
    let mut successors = FxHashMap::<&str, Vec<&Install>>::default();
    for pair in cluster.lives.iter().flatten().flat_map(|life| life.installs.windows(2)) {
        let known = successors.entry(&pair[0].id).or_default();
        if known.iter().all(|next| next.id != pair[1].id) {
            known.push(&pair[1]);
        }
    }
    let mut teller = Teller {
        cluster,
        successors,
        told_sides: FxHashSet::default(),
        opening: None,
        told: Vec::new(),
        untold: 0,
        acquainted: ProcessSet::EMPTY,
        remaining: vec![None; cluster.lives.len()],
    };
    for together in chronicle(cluster) {
        let (node, milestone) = together[0];
        let name = cluster.names.process(node);
        match milestone {
            Milestone::Restart(stamp) => {
                teller.tell(stamp, format!("{name} restarted"), String::new())
            }
            Milestone::Stop(stamp) => {
                teller.tell(stamp, format!("{name} shut down"), String::new())
            }
            Milestone::Install { install, .. } => teller.install(install, &together),
        }
    }
    teller.sentences()
}

fn were(nodes: ProcessSet) -> &'static str {
    if nodes.len() == 1 { "was" } else { "were" }
}

impl<'a> Teller<'a> {
    fn tell(&mut self, stamp: Option<&'a Stamp>, what: String, sequel: String) {
        let incident = Incident { what, sequel };
        if let Some(told) = self.told.iter_mut().find(|told| told.incident == incident) {
            (told.last, told.count) = (stamp, told.count + 1);
        } else if self.told.len() < TOLD_CHANGES {
            self.told.push(Told { incident, first: stamp, last: stamp, count: 1 });
        } else {
            self.untold += 1;
        }
    }

    fn install(&mut self, new: &'a Install, together: &[(ProcessId, Milestone<'a>)]) {
        let (cluster, stamp) =
            (self.cluster, together.iter().find_map(|(_, milestone)| milestone.stamp()));
        let (mut olds, mut groups, mut installers) =
            (Vec::<&Install>::new(), Vec::new(), ProcessSet::EMPTY);
        let mut has_start = false;
        for &(node, milestone) in together {
            let Milestone::Install { install, old, has_started } = milestone else { continue };
            installers.insert(node);
            let all = || cluster.lives[node.index()].iter().map(|life| life.installs.len()).sum();
            *self.remaining[node.index()].get_or_insert_with(all) -= 1;
            has_start |= has_started && old.is_none();
            groups.extend(old.map(|old| {
                (install.transitional.unwrap_or(old.members & new.members), old.is_primary)
            }));
            olds.extend(old.filter(|old| olds.iter().all(|known| known.id != old.id)));
        }
        let passed_over = (new.members - installers)
            .filter(|it| self.remaining[it.index()].is_some_and(|n| n > 0));
        let aside = match passed_over.is_empty() {
            true => String::new(),
            false => format!(" {} never installed that configuration.", cluster.list(passed_over)),
        };
        olds.iter().for_each(|old| self.parting(old, new, stamp, &aside));
        let core =
            groups.iter().rev().max_by_key(|(members, is_primary)| (members.len(), *is_primary));
        let core = core.map_or(ProcessSet::EMPTY, |&(members, _)| members);
        let others = new.members - core;
        let is_opening = self.told.is_empty() && (others & self.acquainted).is_empty();
        if others.is_empty() {
            if olds.iter().all(|old| old.members == new.members) {
                let what =
                    format!("{} formed the same configuration anew", cluster.list(new.members));
                self.tell(stamp, what, aside);
            }
        } else if new.members.len() == 1 {
        } else if is_opening {
            self.opening = Some((new.members, stamp.filter(|_| has_start || !olds.is_empty())));
        } else if !core.is_empty() {
            let verb = if others.is_subset(self.acquainted) { "rejoined" } else { "joined" };
            self.tell(
                stamp,
                format!("{} {verb} {}", cluster.list(others), cluster.list(core)),
                aside,
            );
        } else if has_start {
            self.tell(stamp, format!("{} came together", cluster.list(new.members)), aside);
        }
        if new.members.len() > 1 {
            self.acquainted = self.acquainted | new.members;
        }
    }

    /// Tells of the members of `old` that are not in `new`, unless the other side has told it.
    fn parting(
        &mut self,
        old: &'a Install,
        new: &'a Install,
        stamp: Option<&'a Stamp>,
        aside: &str,
    ) {
        let (cluster, stayed) = (self.cluster, old.members & new.members);
        if old.members.is_subset(new.members) || self.told_sides.contains(&(&old.id, &new.id)) {
            return;
        }
        let mut sides = vec![new];
        for &side in self.successors.get(old.id.as_str()).into_iter().flatten() {
            if sides.iter().all(|known| (known.members & side.members).is_empty()) {
                sides.push(side);
                self.told_sides.insert((&old.id, &side.id));
            }
        }
        let lost = sides.iter().fold(old.members, |lost, side| lost - side.members);
        let others: Vec<String> =
            sides[1..].iter().map(|side| cluster.list(side.members & old.members)).collect();
        let what = match (others.is_empty(), lost.is_empty()) {
            (true, _) => format!("went on without {}", cluster.list(lost)),
            (false, true) => format!("split from {}", others.join(", and from ")),
            (false, false) => format!(
                "split from {}, and lost {}",
                others.join(", and from "),
                cluster.list(lost)
            ),
        };
        let primary = sides.iter().filter(|side| side.is_primary == Some(true));
        let primary: Vec<String> = primary
            .map(|side| format!(" {} {} primary.", cluster.list(side.members), were(side.members)))
            .collect();
        let sequel = match (primary.len(), sides.iter().all(|side| side.is_primary.is_some())) {
            (0, false) => String::new(),
            (0, true) if sides.len() > 1 => " No side was primary.".to_owned(),
            (0, true) => {
                format!(" {} {} not primary.", cluster.list(new.members), were(new.members))
            }
            _ => primary.concat(),
        };
        self.tell(stamp, format!("{} {what}", cluster.list(stayed)), sequel + aside);
    }

    /// The last configurations that no member is known to have left.
    fn ending(&self) -> Option<String> {
        let last = |node: ProcessId| {
            let life = self.cluster.lives[node.index()].last()?;
            Some(life.installs.last().filter(|_| life.stop.is_none() && life.parting.is_none()))
        };
        let mut standing: Vec<&Install> = Vec::new();
        for install in self.cluster.logged().into_iter().filter_map(|node| last(node)?) {
            let stays = |member| {
                last(member).is_none_or(|theirs| theirs.is_some_and(|it| it.id == install.id))
            };
            if install.members.iter().all(stays)
                && standing.iter().all(|known| known.id != install.id)
            {
                standing.push(install);
            }
        }
        let clause = |install: &&Install| {
            let how = if install.members.len() == 1 { "alone" } else { "together" };
            let primary = install
                .is_primary
                .map_or("", |it| if it { " and primary" } else { " and not primary" });
            format!(
                "{} {} {how}{primary}",
                self.cluster.list(install.members),
                were(install.members)
            )
        };
        let clauses: Vec<String> = standing.iter().map(clause).collect();
        (!clauses.is_empty()).then(|| format!("At the end, {}.", clauses.join("; ")))
    }

    fn sentences(&self) -> Vec<String> {
        let mut date = "";
        let mut time = |stamp: &'a Stamp| match std::mem::replace(&mut date, &stamp.date) {
            told if told == stamp.date || stamp.date.is_empty() => stamp.clock(),
            _ => format!("{} on {}", stamp.clock(), stamp.date),
        };
        let mut sentences = Vec::new();
        sentences.extend(self.opening.map(|(members, stamp)| match stamp {
            Some(stamp) => {
                format!("By {}, {} had come together.", time(stamp), self.cluster.list(members))
            }
            None => format!("At first, {} were together.", self.cluster.list(members)),
        }));
        for Told { incident: Incident { what, sequel }, first, last, count } in &self.told {
            let when = match (first, last) {
                (Some(first), Some(last)) if first != last => {
                    format!("From {} to {},", time(first), time(last))
                }
                (Some(first), _) => format!("At {},", time(first)),
                _ => "Then".to_owned(),
            };
            let times = match count {
                1 => String::new(),
                2 => ", twice".to_owned(),
                _ => format!(", {count} times"),
            };
            sentences.push(format!("{when} {what}{times}.{sequel}"));
        }
        sentences.extend(
            (self.untold > 0)
                .then(|| format!("The figure shows the other changes: {} in all.", self.untold)),
        );
        sentences.extend(self.ending());
        sentences
    }
}
