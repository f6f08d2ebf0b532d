//! What a process does once its countdown has run out.

use crate::advice::{alive, cliques};
use crate::model::{Phase, ProcessId, Step};
use crate::play::detector_step;
use crate::protocol::World;

/// The next step of the failure detector of `id`, if it has cause for one.
pub(super) fn next_step(world: &World, id: ProcessId) -> Option<Step> {
    detector_step(world, id).or_else(|| narrowing(world, id))
}

/// Where links are not transitive, proposals differ for good. As in real systems, a process that
/// waits in vain then gives up on some, until those who are left all reach each other.
pub(super) fn narrowing(world: &World, id: ProcessId) -> Option<Step> {
    let process = world.process(id);
    if !world.rules().is_full() || process.phase != Phase::Gathering {
        return None;
    }
    let reachable = cliques(world, alive(world)).into_iter().find(|it| it.contains(id))?;
    (reachable != process.reachable).then_some(Step::Change { process: id, reachable })
}

/// Whether the members of the configuration of `id` are operational in it, and reach just each other.
pub(super) fn is_stable(world: &World, id: ProcessId) -> bool {
    let configuration = world.process(id).configuration;
    configuration.members.iter().map(|member| world.process(member)).all(|member| {
        (member.phase, member.configuration, member.reachable)
            == (Phase::Operational, configuration, configuration.members)
    })
}
