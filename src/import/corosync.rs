//! Corosync's logs: `A new membership (1.15) was formed. Members joined: 2 3 left: 2 3`.

use rustc_hash::FxHashMap;

use super::ImportError;
use super::cluster::{Cluster, Install, Life, Predecessor, Source, Sources, Turn};
use super::prefix::{Prefix, Stamp};
use crate::model::{ProcessId, ProcessSet, limits};

/// An IPv6 address and a number fit, with room left to mark an id that is used again.
const ID_BYTES: usize = 56;

#[derive(Clone, Debug)]
struct Ring {
    id: String,
    sequence: u64,
    joined: ProcessSet,
    left: ProcessSet,
    members: Option<ProcessSet>,
    stamp: Option<Stamp>,
    /// Corosync says so only when it changes.
    becomes_primary: Option<bool>,
}

enum Said {
    Start,
    Stop,
    /// The members of the next ring.
    SyncMembers(ProcessSet),
    Ring(Ring),
    /// The members of the last ring.
    Members(ProcessSet),
    Primary(bool),
}

#[derive(Default)]
pub(super) struct Corosync {
    pub kept: usize,
    /// The nodes' numbers, in the order of their identifiers.
    numbers: Vec<u32>,
    sources: Sources<Life<Ring>>,
    /// For a source, the members of the ring that it is about to name.
    announced: FxHashMap<usize, ProcessSet>,
}

impl Corosync {
    pub(super) fn read(&mut self, file: usize, line: &str) -> Result<(), ImportError> {
        let Some(said) = self.said(line)? else { return Ok(()) };
        let Prefix { stamp, host } = Prefix::of(line);
        let known = self.sources.all.len();
        let source = self.sources.of(file, host);
        let is_kept = source == known || matches!(said, Said::Start | Said::Ring(_));
        self.kept += usize::from(is_kept);
        let lives = &mut self.sources.all[source].lives;
        let last_ring = lives.last_mut().and_then(|life| life.installs.last_mut());
        match (said, last_ring) {
            (Said::Start, _) => {
                self.announced.remove(&source);
                lives.push(Life::new(Some(Turn(stamp))));
            }
            (Said::SyncMembers(members), _) => _ = self.announced.insert(source, members),
            // A journal has each line twice if Corosync also writes to standard error.
            (Said::Ring(ring), Some(last)) if ring.id == last.id => {
                _ = self.announced.remove(&source)
            }
            (Said::Ring(ring), last) => {
                let goes_back = last.is_some_and(|last| ring.sequence <= last.sequence);
                if goes_back || lives.is_empty() {
                    lives.push(Life::new(None));
                }
                let members =
                    self.announced.remove(&source).filter(|&it| ring.joined.is_subset(it));
                let last = lives.len() - 1;
                lives[last].installs.push(Ring { members, stamp, ..ring });
            }
            (Said::Members(members), Some(ring)) if ring.joined.is_subset(members) => {
                ring.members.get_or_insert(members);
            }
            (Said::Primary(is_primary), Some(ring)) => ring.becomes_primary = Some(is_primary),
            (Said::Stop, Some(_)) => {
                let last = lives.len() - 1;
                lives[last].stop = Some(Turn(stamp));
            }
            _ => {}
        }
        Ok(())
    }

    fn said(&mut self, line: &str) -> Result<Option<Said>, ImportError> {
        // Most lines that come here are Galera's, and `contains` is far quicker than a split.
        if !["membership", "Cluster Engine", "[QUORUM]"].iter().any(|cue| line.contains(cue)) {
            return Ok(None);
        }
        if let Some((_, rest)) = line.split_once("A new membership (") {
            return Ok(self.ring(rest)?.map(Said::Ring));
        }
        if let Some((_, rest)) = line.split_once("Corosync Cluster Engine") {
            let has_started = rest.contains("starting up") || rest.contains("started and ready");
            return Ok(if has_started {
                Some(Said::Start)
            } else {
                rest.contains("exiting").then_some(Said::Stop)
            });
        }
        let Some((_, rest)) = line.split_once("[QUORUM]") else { return Ok(None) };
        Ok(if let Some((_, list)) = rest.split_once("Sync members[") {
            self.counted(list)?.map(Said::SyncMembers)
        } else if let Some((_, list)) = rest.split_once(" Members[") {
            self.counted(list)?.map(Said::Members)
        } else if rest.contains("within the primary component") {
            Some(Said::Primary(true))
        } else {
            rest.contains("within the non-primary component").then_some(Said::Primary(false))
        })
    }

    /// `1.15) was formed. Members joined: 2 3 left: 2 3`
    fn ring(&mut self, rest: &str) -> Result<Option<Ring>, ImportError> {
        let Some((id, lists)) = rest.split_once(") was formed. Members") else { return Ok(None) };
        let sequence = match id.rsplit_once(':') {
            Some((_, decimal)) => decimal.parse().ok(),
            None => id.rsplit_once('.').and_then(|(_, hex)| u64::from_str_radix(hex, 16).ok()),
        };
        let is_id = id.len() <= ID_BYTES
            && id.bytes().all(|it| it.is_ascii_hexdigit() || b".:".contains(&it));
        let Some(sequence) = sequence.filter(|_| is_id) else { return Ok(None) };
        let mut list = |name| self.nodes(lists.split_once(name).map_or("", |(_, list)| list));
        let (joined, left, id) = (list("joined:")?, list("left:")?, id.to_ascii_lowercase());
        Ok(Some(Ring {
            id,
            sequence,
            joined,
            left,
            members: None,
            stamp: None,
            becomes_primary: None,
        }))
    }

    /// `3]: 1 2 3`, unless the line is cut short.
    fn counted(&mut self, list: &str) -> Result<Option<ProcessSet>, ImportError> {
        let Some((count, list)) = list.split_once("]:") else { return Ok(None) };
        let nodes = self.nodes(list)?;
        Ok((!nodes.is_empty() && count.parse() == Ok(nodes.len())).then_some(nodes))
    }

    /// The numbers with which `list` begins. JSON or CSV may put a quote straight after the last.
    fn nodes(&mut self, list: &str) -> Result<ProcessSet, ImportError> {
        let end = list.find(|found: char| !found.is_ascii_digit() && !found.is_whitespace());
        let numbers = list[..end.unwrap_or(list.len())].split_whitespace();
        let mut node = |number| {
            let index = self.numbers.iter().position(|&known| known == number);
            if index.is_none() {
                self.numbers.push(number);
            }
            let index = index.unwrap_or(self.numbers.len() - 1);
            if index < limits::PROCESSES {
                Ok(ProcessId(index as u8))
            } else {
                Err(ImportError::TooManyNodes)
            }
        };
        numbers.map_while(|word| word.parse().ok()).map(&mut node).collect()
    }

    /// The file of each ring.
    pub(super) fn files(&self) -> Vec<usize> {
        self.sources.files(|life| life.installs.len())
    }

    pub(super) fn cluster(self, files: &[&str]) -> Result<Cluster, ImportError> {
        let mut sources = self.sources.all;
        // What one log lacks, another may tell: first each by itself, then with what all know.
        let (mut members, mut primaries) = (FxHashMap::default(), FxHashMap::default());
        for _ in 0..2 {
            for life in sources.iter_mut().flat_map(|source| &mut source.lives) {
                complete_members(life, &mut members);
                let ids = life.installs.iter().map(|ring| ring.id.clone());
                let known = primary_of_each(life, &primaries);
                primaries
                    .extend(ids.zip(known).filter_map(|(id, is_primary)| Some((id, is_primary?))));
            }
        }
        if members.is_empty() {
            return Err(ImportError::NoMembers);
        }
        let has_quorum = primaries.values().any(|&is_primary| is_primary);
        primaries.retain(|_, _| has_quorum);
        let convert = |Source { file, host, lives }: Source<Life<Ring>>| {
            let lives = lives.into_iter().map(|life| installs_of(life, &primaries)).collect();
            Source { file, host, lives }
        };
        let given: Vec<_> =
            self.numbers.iter().map(|number| (None, format!("node{number}"))).collect();
        Ok(Cluster::new(sources.into_iter().map(convert).collect(), files, &given))
    }
}

/// Works forwards and backwards from the rings whose members are known.
fn complete_members(life: &mut Life<Ring>, known: &mut FxHashMap<String, ProcessSet>) {
    let mut old = life.start.as_ref().map(|_| ProcessSet::EMPTY);
    for ring in &mut life.installs {
        let computed =
            old.map(|old| (old - ring.left) | ring.joined).filter(|members| !members.is_empty());
        ring.members = ring.members.or(computed).or_else(|| known.get(&ring.id).copied());
        old = ring.members;
    }
    let mut old = None;
    for ring in life.installs.iter_mut().rev() {
        ring.members = ring.members.or(old).filter(|members| !members.is_empty());
        old = ring.members.map(|members| (members - ring.joined) | ring.left);
        known.extend(ring.members.map(|members| (ring.id.clone(), members)));
    }
}

/// A node starts outside the primary component, and says when that changes. So before the first
/// such line, it was the opposite.
fn primary_of_each(life: &Life<Ring>, known: &FxHashMap<String, bool>) -> Vec<Option<bool>> {
    let mut state = (life.start.as_ref().map(|_| false))
        .or_else(|| life.installs.iter().find_map(|ring| ring.becomes_primary.map(|it| !it)))
        .or_else(|| life.installs.iter().find_map(|ring| known.get(&ring.id).copied()));
    let states = life.installs.iter().map(|ring| {
        state = ring.becomes_primary.or(state);
        state
    });
    states.collect()
}

/// Also gives the nodes whose life it may be: a node neither joins nor leaves itself.
fn installs_of(life: Life<Ring>, primaries: &FxHashMap<String, bool>) -> (Life, ProcessSet) {
    let Life { mut start, installs: rings, stop, .. } = life;
    let (mut installs, mut candidates) = (Vec::new(), ProcessSet::all(limits::PROCESSES));
    for Ring { id, sequence, joined, left, members, stamp, becomes_primary } in rings {
        let Some(members) = members else { continue };
        let stayed = members - joined;
        if stayed.is_empty() && installs.is_empty() {
            start.get_or_insert(Turn(stamp.clone()));
        }
        let narrowed = candidates & if stayed.is_empty() { members } else { stayed };
        candidates = if narrowed.is_empty() { candidates } else { narrowed };
        let is_primary = primaries.get(&id).copied();
        let was_primary = becomes_primary.map(|it| !it).or(is_primary);
        let before = Predecessor { members: stayed | left, is_primary: was_primary, is_sure: true };
        let (transitional, before) = (Some(stayed), Some(before).filter(|_| !stayed.is_empty()));
        installs.push(Install { id, sequence, members, transitional, before, stamp, is_primary });
    }
    (Life { start, installs, parting: None, stop }, candidates)
}
