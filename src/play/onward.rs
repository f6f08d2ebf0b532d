//! Going on under `full`, from a run that other rules have played.

use super::{Moment, Run};
use crate::model::{RuleSet, Step};
use crate::narration::{Sentence, Span, say};
use crate::protocol::World;
use crate::syntax::{Script, Statement, step_line};

/// What `full` would make of a step that the rules of a run refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnderFull {
    Refused,
    Allowed,
    /// It allows such a step, but could not have come this far, for this reason.
    Unreachable(Sentence),
}

impl Moment<'_> {
    pub fn under_full(&self, step: Step) -> UnderFull {
        let world = &self.state.world;
        let phase = world.process(step.process()).phase;
        let is_fault = match step {
            Step::Fail(_) => phase.is_changing(),
            Step::Timeout(_) => phase.is_before_transitional(),
            _ => false,
        };
        if world.rules().is_full() || !(is_fault || matches!(step, Step::Resend(_))) {
            return UnderFull::Refused;
        }
        match self.world_under(RuleSet::Full) {
            Ok(world) if world.is_enabled(step) => UnderFull::Allowed,
            Err(at) if is_fault => UnderFull::Unreachable(say!(
                self.run.naming(),
                "But the full rules cannot replay this run: they refuse step {at}, “{line}”.",
                at,
                line = Span::Literal(step_line(&self.run.steps()[at - 1], self.run.names()))
            )),
            _ => UnderFull::Refused,
        }
    }

    /// The world that the steps so far lead to under `rules`, or the number of one that they refuse.
    /// The same steps give the same logs.
    pub(crate) fn world_under(&self, rules: RuleSet) -> Result<Box<World>, usize> {
        let mut world = Box::new(World::new(self.run.script().groups(), rules));
        world.set_transfers(self.run.script().account().is_some());
        for (&step, at) in self.run.steps()[..self.state.position].iter().zip(1usize..) {
            world.apply(step, &mut drop).map_err(|_| at)?;
        }
        Ok(world)
    }

    /// The steps so far, as a run under `full`. It keeps the script's lines, but for shorthands
    /// that might now stand for other steps.
    pub fn run_under_full(&self) -> Option<Run> {
        let own = self.run.prefix(self.state.position);
        let (run, parting) = own.under(RuleSet::Full).ok()?;
        let Some(parting) = parting else { return Some(run) };
        let text = own.written_out(|statement, positions| {
            matches!(statement, Statement::Settle(_) | Statement::Reconfigure)
                && positions.end >= parting.position
        });
        let script = Script::parse(&text).ok()?;
        let run = Run::play(script.with_rules(RuleSet::Full)).ok()?;
        (run.len() == own.len()).then_some(run)
    }
}
