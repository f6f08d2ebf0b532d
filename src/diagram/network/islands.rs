//! The groups of processes that working links connect, and the partitions that rearrange them.

use crate::model::{ProcessId, ProcessSet};
use crate::protocol::{Phase, World};

/// The processes that have not failed, grouped by chains of links that work both ways.
pub fn islands(world: &World) -> Vec<ProcessSet> {
    let alive = world.everyone() - world.in_phase(Phase::Failed);
    let (mut islands, mut left) = (Vec::new(), alive);
    while let Some(first) = left.first() {
        let (mut island, mut visited) = (ProcessSet::only(first), ProcessSet::EMPTY);
        while let Some(member) = (island - visited).first() {
            visited.insert(member);
            island = island | (world.linked_to(member) & alive);
        }
        islands.push(island);
        left = left - island;
    }
    islands
}

/// The islands, with everyone on one. A crash is no crack, so a failed process stays with the
/// first island on which someone still reaches it.
pub(super) fn islands_with_failed(world: &World) -> Vec<ProcessSet> {
    let alive = islands(world);
    let mut all = alive.clone();
    for failed in world.in_phase(Phase::Failed).iter() {
        match alive.iter().position(|island| island.iter().any(|id| world.reaches(id, failed))) {
            Some(index) => all[index].insert(failed),
            None => all.push(ProcessSet::only(failed)),
        }
    }
    all.sort_by_key(|island| island.first());
    all
}

/// The groups of the `partition` that puts `process` with `company`, unless it is there already.
pub fn regrouped(
    world: &World,
    process: ProcessId,
    company: ProcessSet,
) -> Option<Vec<ProcessSet>> {
    let old = islands(world).into_iter().find(|island| island.contains(process))?;
    let joined = company.with(process);
    let mut groups = vec![joined, old - joined];
    groups.retain(|group| !group.is_empty());
    groups.sort_by_key(|group| group.first());
    (joined != old).then_some(groups)
}
