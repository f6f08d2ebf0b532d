//! Deliveries that skip a lost message, and are excused for it.

use crate::guarantees::Hole;
use crate::model::{Configuration, Gap, MessageSet, Step};
use crate::protocol::World;

/// The hole that `step`, which led to `world`, skipped with an excuse.
pub(super) fn excused_hole(world: &World, step: Step) -> Option<Hole> {
    let Step::Deliver { process, message: delivered } = step else { return None };
    let Configuration { id: transitional, members, ends } = world.process(process).configuration;
    ends?;
    let companions = members.filter(|member| !world.process(member).change.abort);
    let lost = (world.holes(process, delivered) - world.sent_by(companions)).first()?;
    let has_left = !members.contains(world.catalog().get(delivered).sender);
    let is_gap = has_left && !world.obligations(process).contains(delivered);
    Some(Hole { process, lost, delivered, transitional, gap: is_gap.then_some(Gap::Hole) })
}
