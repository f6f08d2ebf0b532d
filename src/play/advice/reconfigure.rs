//! Whether `reconfigure` would do what the user hopes.

use super::links::{cliques, clusters, missing_links, tangles};
use super::rehearsal::{Rehearsal, alive, changing};
use super::{Advice, Move, Prospect, WayOut};
use crate::model::{ProcessId, ProcessSet, Step};
use crate::narration::{Scene, Sentence, agreeing, say};
use crate::play::{Moment, needs_reconfiguring};

impl Moment<'_> {
    pub fn reconfiguring(&self) -> Prospect {
        let world = &self.state.world;
        if !needs_reconfiguring(world) {
            return Prospect::Idle(Sentence::from(if changing(world).is_empty() {
                "Every configuration matches the network. Split it, heal it or FAIL a process first."
            } else {
                "A change is under way, and nobody has cause to start another."
            }));
        }
        let now = Rehearsal::of(world);
        let Some(then) = now.after(&[Move::Reconfigure]).map(Rehearsal::settled) else {
            return Prospect::Works;
        };
        let already = now.stuck();
        let blocked = changing(&then.world) - already;
        let (sentence, ways) = match (self.undone_in(&then), blocked.first()) {
            (Some((id, dropped)), _) => self.undoing(id, dropped),
            (None, Some(id)) => self.blocking(id, &then),
            (None, None) => return Prospect::Works,
        };
        let checked = |(label, mut moves): (Sentence, Vec<Move>)| {
            if needs_reconfiguring(&now.after(&moves)?.world) {
                moves.push(Move::Reconfigure);
            }
            let is_safe = now.after(&moves)?.stuck().is_subset(already);
            is_safe.then(|| WayOut::play(label, moves))
        };
        Prospect::Risky(Advice { sentence, ways: ways.into_iter().filter_map(checked).collect() })
    }

    /// A process that would no longer reach some whom the user has made it reach, and those.
    fn undone_in(&self, then: &Rehearsal) -> Option<(ProcessId, ProcessSet)> {
        let world = &self.state.world;
        alive(world).iter().find_map(|id| {
            let dropped = world.process(id).reachable - then.world.process(id).reachable;
            let undone = if dropped.is_empty() { dropped } else { dropped & self.unanswered(id) };
            (!undone.is_empty()).then_some((id, undone))
        })
    }

    fn undoing(&self, p: ProcessId, dropped: ProcessSet) -> (Sentence, Vec<(Sentence, Vec<Move>)>) {
        let (naming, world) = (self.run.naming(), &self.state.world);
        let failed = dropped - alive(world);
        let (silent, cause) = if failed.is_empty() {
            (dropped, agreeing(dropped, "{silent} does not reach {p}", "{silent} do not reach {p}"))
        } else {
            (failed, agreeing(failed, "{silent} has failed", "{silent} have failed"))
        };
        let sentence = say!(
            naming,
            "{cause}, so Reconfigure would make {p} drop {silent} again.",
            cause = say!(naming, cause, silent, p),
            p,
            silent
        );
        // Whoever is linked to either side comes along, or their proposals would differ.
        let near = |id| world.linked_to(id) | self.unanswered(id);
        let wanted = alive(world).iter().fold(alive(world), |all, id| all | self.unanswered(id));
        let mut groups =
            clusters(
                wanted,
                |id| if alive(world).contains(id) { near(id) } else { ProcessSet::EMPTY },
            );
        groups.retain(|&group| {
            !group.is_subset(alive(world)) || !missing_links(world, group).is_empty()
        });
        let merged = groups.iter().find(|group| group.contains(p)).copied().unwrap_or_default();
        let down = wanted - alive(world);
        let label = if down.is_empty() { "Merge {merged}" } else { "RECOVER {down}, and merge" };
        let recoveries = down.iter().map(|id| Move::Step(Step::Recover(id)));
        let moves = recoveries.chain([Move::Partition(groups)]).collect();
        (sentence, vec![(say!(naming, label, merged, down), moves)])
    }

    fn blocking(&self, p: ProcessId, then: &Rehearsal) -> (Sentence, Vec<(Sentence, Vec<Move>)>) {
        let (naming, world) = (self.run.naming(), &self.state.world);
        let mut ways = Vec::new();
        if !changing(world).is_empty() && !world.is_settled() {
            ways.push((Sentence::from("Settle first"), vec![Move::Settle]));
        }
        let tangled = tangles(world);
        let Some(&tangle) = tangled.iter().find(|tangle| tangle.contains(p)) else {
            let cause = Scene { world: &then.world, ..self.scene() }.holdup(p);
            let sentence = say!(naming, "After Reconfigure, {p} would wait: {cause}.", p, cause);
            return (sentence, ways);
        };
        let parts: Vec<_> = tangled.iter().flat_map(|&tangle| cliques(world, tangle)).collect();
        let sets: Vec<_> = parts.iter().map(|&part| naming.set(part)).collect();
        ways.push((say!(naming, "Split into {sets}", sets), vec![Move::Partition(parts)]));
        let missing: Vec<_> = tangled.iter().flat_map(|&it| missing_links(world, it)).collect();
        let mend = match missing[..] {
            [pair] => say!(naming, "Mend the link between {pair}", pair),
            _ => say!(naming, "Mend the {count} cut links", count = missing.len()),
        };
        ways.push((mend, vec![Move::Partition(tangled)]));
        // A part that hangs together but is no clique has two members with a common neighbour.
        let bridged = |pair: ProcessSet| {
            Some((pair, tangle.iter().find(|&id| pair.is_subset(world.linked_to(id)))?))
        };
        let (pair, bridge) = missing.into_iter().find_map(bridged).unwrap_or((tangle, p));
        let template = "Reconfigure would block: {bridge} reaches both {pair}, but the link between \
            them is cut, so their proposals would differ.";
        (say!(naming, template, bridge, pair), ways)
    }
}
