//! Where neighbouring lanes cannot reach each other.

use super::plan::{Plan, Span};
use crate::model::ProcessId;

#[derive(Clone, Copy)]
pub(super) struct Crack {
    /// The index of the row above it.
    pub(super) gap: usize,
    pub(super) is_one_way: bool,
    pub(super) span: Span,
}

/// A process that is down neither opens a crack nor heals one: its lane already tells of it.
pub(super) fn find(plan: &Plan, order: &[ProcessId]) -> Vec<Crack> {
    let mut cracks = Vec::<Crack>::new();
    let mut open: Vec<Option<usize>> = vec![None; order.len()];
    for network in &plan.networks {
        let reach = |row: usize| network.reach[order[row].index()];
        let alive = (0..order.len()).filter(|&row| !reach(row).is_empty());
        for (upper, lower) in alive.clone().zip(alive.skip(1)) {
            let ways = [reach(upper).contains(order[lower]), reach(lower).contains(order[upper])];
            // An observer does not know that the other way still works.
            let cut = (ways != [true; 2]).then_some(ways[0] != ways[1] && plan.covers.is_empty());
            let chosen = (upper..lower).find(|&gap| open[gap].is_some()).unwrap_or(upper);
            for (gap, open) in open.iter_mut().enumerate().take(lower).skip(upper) {
                let wanted = cut.filter(|_| gap == chosen);
                if open.map(|crack| cracks[crack].is_one_way) == wanted {
                    continue;
                }
                if let Some(healed) = open.take() {
                    cracks[healed].span.until = Some(network.from);
                }
                if let Some(is_one_way) = wanted {
                    *open = Some(cracks.len());
                    let span = Span { from: network.from, until: None };
                    cracks.push(Crack { gap, is_one_way, span });
                }
            }
        }
    }
    cracks
}
