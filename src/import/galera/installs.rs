//! From the views that were read to the configurations that each node installed.

use rustc_hash::FxHashMap;

use super::nodes::NodeId;
use super::{Galera, Incarnation, View};
use crate::import::ImportError;
use crate::import::cluster::{Cluster, Install, Life, Predecessor, Source};
use crate::model::{ProcessSet, limits};

impl Galera {
    pub(in crate::import) fn cluster(self, files: &[&str]) -> Result<Cluster, ImportError> {
        let sources = self.sources.all;
        let incarnations = || sources.iter().flat_map(|source| &source.lives);
        let successions =
            sources.iter().flat_map(|source| source.lives.windows(2)).filter_map(|pair| {
                let (old, new) = (pair[0].own?, pair[1].own?);
                let has =
                    |view: Option<&View>, id| view.is_some_and(|view| view.members.contains(&id));
                let have_met = has(pair[0].life.installs.last(), new)
                    || has(pair[1].life.installs.first(), old);
                (!have_met).then_some((old, new))
            });
        let mut regular = FxHashMap::<&str, &View>::default();
        let mut members = Vec::new();
        for Incarnation { life, .. } in incarnations() {
            for (index, view) in life.installs.iter().enumerate() {
                members.extend(&view.members);
                if view.is_primary || index > 0 || life.start.is_some() {
                    regular.entry(&view.id).or_insert(view);
                } else {
                    members.extend(&view.partitioned);
                }
            }
        }
        let nodes = self.ids.nodes(successions, &members)?;
        let convert = |source: &Source<Incarnation>| {
            let lives =
                source.lives.iter().map(|it| installs_of(it, &regular, &|ids| nodes.set(ids)));
            Source { file: source.file, host: source.host.clone(), lives: lives.collect() }
        };
        Ok(Cluster::new(sources.iter().map(convert).collect(), files, &nodes.given))
    }
}

/// Also gives the nodes whose life it may be. `regular` has the views that are surely regular.
fn installs_of(
    Incarnation { life, own }: &Incarnation,
    regular: &FxHashMap<&str, &View>,
    set: &dyn Fn(&[NodeId]) -> ProcessSet,
) -> (Life, ProcessSet) {
    let mut installs: Vec<Install> = Vec::new();
    let (mut old, mut ending): (Option<&View>, Option<&View>) = (None, None);
    let mut candidates = ProcessSet::all(limits::PROCESSES);
    for (index, view) in life.installs.iter().enumerate() {
        let members = set(&view.members);
        candidates = Some(candidates & members).filter(|it| !it.is_empty()).unwrap_or(candidates);
        if let (Some(old), Some(last)) = (old, installs.last_mut())
            && old.id == view.id
        {
            if view.is_primary {
                last.is_primary = Some(true);
            } else if old.is_primary || old.members != view.members {
                ending = Some(view);
            }
            continue;
        }
        let mut install = Install {
            id: view.id.clone(),
            sequence: view.sequence,
            members,
            stamp: view.stamp.clone(),
            is_primary: Some(view.is_primary),
            ..Install::default()
        };
        if !view.partitioned.is_empty() {
            let members = members | set(&view.partitioned);
            install.before = Some(Predecessor { members, is_primary: None, is_sure: false });
        }
        // A log may start with the transitional view, which has the id of the one that it ends.
        if index == 0 && life.start.is_none() && !view.is_primary {
            let next = life.installs.get(1);
            let ended = match regular.get(view.id.as_str()) {
                Some(known) if known.is_primary || known.members != view.members => {
                    Some((set(&known.members), Some(known.is_primary)))
                }
                None if next.is_none_or(|next| next.members == view.members) => {
                    Some((members | set(&view.partitioned), None))
                }
                _ => None,
            };
            if let Some((members, is_primary)) = ended {
                install = Install { members, is_primary, stamp: None, before: None, ..install };
                ending = Some(view);
            }
        } else if let Some(old) = old {
            let in_both: Vec<NodeId> =
                view.members.iter().copied().filter(|id| old.members.contains(id)).collect();
            install.transitional =
                Some(set(ending.take().map_or(&in_both, |ending| &ending.members)));
        }
        installs.push(install);
        old = Some(view);
    }
    let parting = ending.map(|ending| set(&ending.members));
    let own = Some(set(own.as_slice()) & candidates).filter(|own| !own.is_empty());
    (
        Life { start: life.start.clone(), installs, parting, stop: life.stop.clone() },
        own.unwrap_or(candidates),
    )
}
