//! The starts, installs and stops of all nodes, in one order.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::cluster::{Cluster, Install};
use super::prefix::Stamp;
use crate::model::{ProcessId, ProcessSet};

/// Something that one node did.
#[derive(Clone, Copy)]
pub(super) enum Milestone<'a> {
    Restart(Option<&'a Stamp>),
    Install { install: &'a Install, old: Option<&'a Install>, has_started: bool },
    Stop(Option<&'a Stamp>),
}

impl<'a> Milestone<'a> {
    pub(super) fn stamp(self) -> Option<&'a Stamp> {
        match self {
            Self::Restart(stamp) | Self::Stop(stamp) => stamp,
            Self::Install { install, .. } => install.stamp.as_ref(),
        }
    }

    fn id(self) -> Option<&'a str> {
        let Self::Install { install, .. } = self else { return None };
        Some(&install.id)
    }
}

/// The milestones of a node, each with the sequence number of the configuration nearest to it.
fn milestones(cluster: &Cluster, node: ProcessId) -> Vec<(Milestone<'_>, u64)> {
    let mut milestones = Vec::new();
    for (index, life) in cluster.lives[node.index()].iter().enumerate() {
        let sequence = |install: Option<&Install>| install.map_or(u64::MAX, |it| it.sequence);
        let start = life.start.iter().filter(|_| index > 0);
        milestones.extend(
            start.map(|it| (Milestone::Restart(it.0.as_ref()), sequence(life.installs.first()))),
        );
        let (mut old, has_started) = (None, life.start.is_some());
        for install in &life.installs {
            milestones.push((
                Milestone::Install { install, old: old.replace(install), has_started },
                install.sequence,
            ));
        }
        milestones
            .extend(life.stop.iter().map(|it| (Milestone::Stop(it.0.as_ref()), sequence(old))));
    }
    milestones
}

/// Everything in order, with the installs of one configuration together. The clocks decide only
/// what the configurations leave open, so they need not agree.
pub(super) fn chronicle(cluster: &Cluster) -> Vec<Vec<(ProcessId, Milestone<'_>)>> {
    let everyone = cluster.names.everyone();
    let rows: Vec<_> = everyone.iter().map(|node| milestones(cluster, node)).collect();
    let mut installers = FxHashMap::<&str, ProcessSet>::default();
    for (node, row) in everyone.iter().zip(&rows) {
        row.iter()
            .filter_map(|(milestone, _)| milestone.id())
            .for_each(|id| installers.entry(id).or_default().insert(node));
    }
    let (mut taken, mut chronicle) = (vec![0; rows.len()], Vec::new());
    loop {
        let head = |node: ProcessId| rows[node.index()].get(taken[node.index()]).copied();
        let company = |node, milestone: Milestone| match milestone.id() {
            Some(id) => installers[id]
                .filter(|it| head(it).is_some_and(|(theirs, _)| theirs.id() == Some(id))),
            None => ProcessSet::only(node),
        };
        let heads = everyone.iter().filter_map(|node| {
            let (milestone, sequence) = head(node)?;
            let company = company(node, milestone);
            Some((
                milestone.id().is_some_and(|id| installers[id] != company),
                milestone.stamp(),
                sequence,
                company,
            ))
        });
        let first = heads.min_by(|ours, theirs| {
            let by_clock = ours.1.zip(theirs.1).and_then(|(ours, theirs)| ours.order(theirs));
            ours.0
                .cmp(&theirs.0)
                .then(by_clock.unwrap_or(Ordering::Equal))
                .then(ours.2.cmp(&theirs.2))
        });
        let Some((.., company)) = first else { return chronicle };
        chronicle.push(company.iter().filter_map(|node| Some((node, head(node)?.0))).collect());
        company.iter().for_each(|node| taken[node.index()] += 1);
    }
}
