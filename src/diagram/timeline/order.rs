//! The order of the lanes, in which members of a configuration are neighbours where they can be.

use super::plan::Plan;
use crate::model::{ProcessId, ProcessSet, limits};

/// Only the first configurations and networks count, so that a long run's lanes stay put.
const MOST_COUNTED: usize = 48;

/// How often each two processes belong together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Affinity([[i32; limits::PROCESSES]; limits::PROCESSES]);

impl Affinity {
    pub(super) fn of<'a>(plans: impl Iterator<Item = &'a Plan>) -> Self {
        let mut affinity = Self::default();
        for plan in plans {
            for region in plan.regions.iter().take(MOST_COUNTED) {
                affinity.add(region.configuration.members, 4);
            }
            let networks = &plan.networks[..plan.networks.len().min(MOST_COUNTED)];
            let place = |index: usize| networks.get(index).map(|it| it.place);
            for (index, network) in networks.iter().enumerate() {
                let is_island =
                    |set: &ProcessSet| set.iter().all(|id| network.reach[id.index()] == *set);
                // Those that last no time are the middle of a `partition`.
                if place(index) != place(index + 1) {
                    let firsts = (0..)
                        .zip(network.reach)
                        .filter(|&(id, set)| set.first() == Some(ProcessId(id)));
                    firsts
                        .map(|(_, set)| set)
                        .filter(is_island)
                        .for_each(|set| affinity.add(set, 1));
                }
            }
        }
        affinity
    }

    fn add(&mut self, together: ProcessSet, weight: i32) {
        for first in together.iter() {
            together.iter().for_each(|second| self.0[first.index()][second.index()] += weight);
        }
    }

    /// A set falls into one piece fewer for each two of its members that are neighbours. So this
    /// looks for the heaviest path through all lanes, by moving and turning stretches of the
    /// declared order for as long as that helps.
    pub(super) fn order(&self, lanes: usize) -> Vec<ProcessId> {
        let weight = |order: &[ProcessId]| -> i32 {
            order.windows(2).map(|pair| self.0[pair[0].index()][pair[1].index()]).sum()
        };
        let mut best: Vec<_> = ProcessSet::all(lanes).iter().collect();
        loop {
            let (start, mut score) = (best.clone(), (weight(&best), -inversions(&best)));
            let mut consider = |order: &[ProcessId]| {
                if weight(order) >= score.0 && (weight(order), -inversions(order)) > score {
                    score = (weight(order), -inversions(order));
                    best.copy_from_slice(order);
                }
            };
            for (from, to) in
                (0..lanes).flat_map(|from| (from + 2..=lanes).map(move |to| (from, to)))
            {
                let mut order = start.clone();
                for _ in from..to {
                    order[from..to].rotate_left(1);
                    consider(&order);
                }
                order[from..to].reverse();
                consider(&order);
            }
            if best == start {
                return best;
            }
        }
    }
}

/// How many pairs are not as declared.
fn inversions(order: &[ProcessId]) -> i32 {
    let later_and_lower = |(row, id)| order[row..].iter().filter(|&other| other < id).count();
    order.iter().enumerate().map(later_and_lower).sum::<usize>() as i32
}
