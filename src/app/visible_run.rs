//! What may be told of a run even while a question is open.

use crate::diagram::trace::{Frame, Trace};
use crate::model::{Label, MessageId, Messages, Names, Packet, ProcessId, ProcessSet, Step};
use crate::narration::{Naming, Sentence};
use crate::play::{Moment, Run};
use crate::protocol::Process;
use crate::record::{Record, State};
use crate::replicas::Bank;
use crate::syntax::Script;

/// It keeps the state machine private. So it cannot tell what is enabled, why anything waits, or
/// whether a guarantee holds: [`Sight::unconcealed`](super::Sight::unconcealed) does that.
#[derive(Clone, Copy)]
pub struct VisibleRun<'a>(Moment<'a>);

impl<'a> VisibleRun<'a> {
    pub(super) fn new(moment: Moment<'a>) -> Self {
        Self(moment)
    }

    pub fn position(&self) -> usize {
        self.0.state.position
    }

    pub fn step_count(&self) -> usize {
        self.0.run.len()
    }

    pub fn script(&self) -> &'a Script {
        self.0.run.script()
    }

    pub fn names(&self) -> &'a Names {
        self.0.run.names()
    }

    pub fn naming(&self) -> Naming<'a> {
        self.0.run.naming()
    }

    pub fn record(&self) -> &'a Record {
        self.0.run.record()
    }

    pub fn bank(&self) -> Option<Bank<'a>> {
        self.0.bank()
    }

    pub(super) fn trace(&self) -> Trace<'a> {
        Trace::of(self.0.run)
    }

    pub(super) fn frame(&self) -> Frame<'a> {
        Frame { bank: self.bank(), waits: None, ..Frame::new(self.trace(), self.position()) }
    }

    pub(super) fn state(&self) -> State {
        self.0.narrator().recorded()
    }

    pub(super) fn everyone(&self) -> ProcessSet {
        self.names().everyone()
    }

    pub(super) fn process(&self, id: ProcessId) -> &'a Process {
        self.0.state.world.process(id)
    }

    pub(super) fn obligations(&self, id: ProcessId) -> Messages {
        self.0.state.world.obligations(id)
    }

    /// The changes that others have proposed to the process.
    pub(super) fn proposals_for(&self, id: ProcessId) -> Vec<ProcessSet> {
        self.0.state.world.proposals_for(id).collect()
    }

    pub(super) fn sent_count(&self) -> usize {
        self.0.state.world.catalog().len()
    }

    pub(super) fn message(&self, label: &Label) -> Option<MessageId> {
        self.0.message(label)
    }

    pub(super) fn last_step(&self) -> Option<Step> {
        self.0.run.steps()[..self.position()].last().copied()
    }

    pub(super) fn shared_steps(&self, other: &Run) -> usize {
        self.0.run.shared_steps(other)
    }

    pub(super) fn notes_at(&self, position: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.0.run.notes_at(position)
    }

    /// The run so far, as the rows of a history.
    pub(super) fn history_text(&self) -> String {
        self.0.run.history_text(self.position())
    }

    pub(super) fn narration(&self) -> Sentence {
        self.0.narration()
    }

    pub(super) fn activity(&self, id: ProcessId) -> &'static str {
        self.0.narrator().activity(id)
    }

    pub(super) fn packet(&self, packet: Packet) -> Sentence {
        self.0.narrator().packet(packet)
    }

    pub(super) fn replica(&self, id: ProcessId) -> Option<Sentence> {
        self.0.narrator().replica(id)
    }

    pub(super) fn label(&self, step: Step) -> Sentence {
        self.0.narrator().label(step)
    }
}
