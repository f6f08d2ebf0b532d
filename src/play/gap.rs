//! Traces a broken guarantee to a known gap of the rules.
//!
//! A gap is named only if it let a delivery of the evidence through, or kept a missing one from
//! being made. Whatever the arguments below do not cover gets no cause.

use super::Run;
use crate::guarantees::{Breach, Cause, Stay, Stays};
use crate::model::{Configuration, Gap, MessageId, MessageSet, ProcessId, RuleSet, Step};
use crate::protocol::{Refusal, World};

impl Run {
    /// The cause of one of [`Run::breaches`], if it is certain. This may replay the run.
    pub fn cause(&self, breach: &Breach) -> Option<Cause> {
        if self.world().rules().follows_papers() {
            return None;
        }
        let evidence = breach.evidence(self.record());
        let stays = Stays::around(self.record(), *evidence.messages.first()?);
        let offender = stays.by(evidence.offender)?;
        match *breach {
            Breach::PredecessorMissing { first, second, .. }
            | Breach::PredecessorLate { first, second, .. } => {
                self.why_overtaken(&offender, first, second)
            }
            Breach::OrderCycle { .. } | Breach::OrderGap { .. } => {
                let witnesses = evidence.witnesses.iter().filter_map(|&process| stays.by(process));
                self.why_disordered(witnesses.collect(), offender, &evidence.messages)
            }
            Breach::DifferentSets { message, complete: false, .. } => {
                self.why_undelivered(offender.process, message, offender.transitional?.at)
            }
            Breach::OwnMessageMissing { message, .. }
            | Breach::DifferentSets { message, .. }
            | Breach::SafeMissing { message, .. } => {
                self.why_undelivered(offender.process, message, offender.completed?)
            }
            _ => None,
        }
    }

    /// `co-satisfied` overlooks a predecessor for just two reasons.
    fn why_overtaken(&self, stay: &Stay<'_>, first: MessageId, second: MessageId) -> Option<Cause> {
        let place = self.place_of_delivery(stay, second)?;
        let gap = if !place.members.contains(self.record().message(first).sender) {
            Gap::DepartedSender
        } else if !self.world().catalog().constrained.contains(first) {
            Gap::FirstMessage
        } else {
            return None;
        };
        Some(Cause { gap, process: stay.process, message: first, configuration: place.id })
    }

    /// The `n`th witness delivered the `n`th message before the next. Either one of them went
    /// against the order of its own configuration, which `to-consistent` allows only by ignoring a
    /// departed sender, or each kept to its order and the orders themselves disagree.
    fn why_disordered(
        &self,
        witnesses: Vec<Stay<'_>>,
        offender: Stay<'_>,
        messages: &[MessageId],
    ) -> Option<Cause> {
        let mut sibling = None;
        for (index, stay) in witnesses.iter().enumerate() {
            let (first, message) = (messages[index], messages[(index + 1) % messages.len()]);
            let place = self.place_of_delivery(stay, message)?;
            let order = self.end().order(place.id);
            let cause =
                |gap| Cause { gap, process: stay.process, message, configuration: place.id };
            if order.place(message)? < order.place(first)? {
                return Some(cause(Gap::DepartedSender));
            }
            if order.place(message)? >= order.copied.len() && place.is_transitional() {
                sibling = Some(cause(Gap::SiblingOrder));
            }
        }
        sibling.or_else(|| {
            let (process, message) = (offender.process, messages[1]);
            let configuration = self.place_of_delivery(&offender, message)?;
            let cause =
                Cause { gap: Gap::SiblingOrder, process, message, configuration: configuration.id };
            configuration.is_transitional().then_some(cause)
        })
    }

    /// Follows what `message` waited for when `process` closed its configuration for the install at
    /// `installed`. Every member was still in the change then.
    fn why_undelivered(
        &self,
        process: ProcessId,
        mut message: MessageId,
        installed: usize,
    ) -> Option<Cause> {
        let steps = &self.steps()[..installed];
        let close = steps.iter().rposition(|&step| step == Step::Close(process))?;
        let world = &*self.state_at(close).world;
        let configuration = world.process(process).configuration.id;
        let mut unvisited = world.pending(process);
        let gap = loop {
            if !world.pending(process).contains(message) {
                break why_not_pooled(world, process, message)?;
            }
            if !unvisited.contains(message) {
                return None;
            }
            unvisited.remove(message);
            match world.check_deliverable(process, message).err()? {
                Refusal::Predecessor(next) | Refusal::EarlierInOrder(next) => message = next,
                Refusal::Overtaken(_) => break Gap::SchultzBars,
                _ => return None,
            }
        };
        Some(Cause { gap, process, message, configuration })
    }

    fn place_of_delivery(&self, stay: &Stay<'_>, message: MessageId) -> Option<Configuration> {
        let regular = self.record().configuration(self.record().message(message).configuration);
        Some(stay.transitional_at(stay.delivery(message)?).unwrap_or(regular))
    }
}

/// Why the exchange did not bring `process` a message that it waits for.
fn why_not_pooled(world: &World, process: ProcessId, message: MessageId) -> Option<Gap> {
    let id = world.catalog().get(message).sender;
    if !world.process(process).change.transitional_set.contains(id) {
        return (world.rules() == RuleSet::Amir).then_some(Gap::AmirWaits);
    }
    let sender = world.process(id);
    match (sender.change.abort, sender.inbound.messages.contains(message)) {
        (true, false) => Some(Gap::AbortWithholds),
        (false, true) => Some(Gap::JoinWithOwnPacket),
        // Mending either gap alone would not bring the message.
        _ => None,
    }
}
