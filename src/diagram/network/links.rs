//! The links between processes: working, one-way or cut.

use super::{Node, Point};
use crate::model::{ProcessId, ProcessSet};
use crate::protocol::World;

/// With more processes, the gap between two components stands for the cut links across it.
const MOST_WITH_EVERY_CUT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Working,
    /// The arrowhead points the way that packets can go: at the process that reaches the other.
    OneWay([Point; 3]),
    /// Where the cross is.
    Cut(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub between: [ProcessId; 2],
    pub ends: [Point; 2],
    pub state: LinkState,
}

impl Link {
    pub fn processes(&self) -> ProcessSet {
        self.between.into_iter().collect()
    }

    pub fn nearest(links: &[Self], point: Point) -> Option<Self> {
        links.iter().copied().min_by_key(|it| point.distance_to_segment(it.ends[0], it.ends[1]))
    }
}

pub(super) fn draw(world: &World, groups: &[ProcessSet], nodes: &[Node]) -> Vec<Link> {
    let mut links = Vec::new();
    for p in world.everyone().iter() {
        for q in world.everyone().iter().filter(|&q| q > p) {
            let discs = [p, q].map(|id| nodes[id.index()].disc);
            let ends = discs.map(|disc| disc.centre);
            let arrow = |to: usize| {
                let tip = discs[to].grown(2).edge_toward(ends[1 - to]);
                LinkState::OneWay(tip.arrowhead(ends[1 - to], 13))
            };
            let together = || groups.iter().any(|group| group.contains(p) && group.contains(q));
            let state = match (world.reaches(p, q), world.reaches(q, p)) {
                (true, true) => LinkState::Working,
                (true, false) => arrow(0),
                (false, true) => arrow(1),
                _ if nodes.len() > MOST_WITH_EVERY_CUT && !together() => continue,
                _ => LinkState::Cut(ends[0].toward(ends[1], 50)),
            };
            links.push(Link { between: [p, q], ends, state });
        }
    }
    links
}
