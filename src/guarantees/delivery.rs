//! What is judged when a message is delivered: integrity, the three orders, and safe delivery.

use super::Breach;
use super::checker::{Checker, Message, Report};
use crate::model::{ConfigurationId, MessageId, MessageSet, Mode, ProcessId, ProcessSet};

impl<S: MessageSet> Checker<S> {
    pub(super) fn send(
        &mut self,
        sender: ProcessId,
        message: MessageId,
        mode: Mode,
        configuration: ConfigurationId,
    ) {
        self.messages.resize(self.messages.len().max(message.index() + 1), Message::default());
        let Some(regular) = self.find(Some(configuration)) else { return };
        let process = &mut self.processes[sender.index()];
        self.messages[message.index()] =
            Message { sender, mode, carries: process.known, ..Message::default() };
        process.sent.insert(message);
        process.known.insert(message);
        if mode >= Mode::Agreed {
            for earlier in (self.ledgers[regular].sent & self.ordered).iter() {
                let earlier = &mut self.messages[earlier.index()];
                if earlier.unexcused.contains(sender) {
                    earlier.overtook.insert(message);
                }
            }
            self.ordered.insert(message);
        }
        if mode == Mode::Safe {
            self.safe.insert(message);
        }
        self.ledgers[regular].sent.insert(message);
    }

    /// A delivery that breaks integrity counts for nothing else.
    pub(super) fn deliver(&mut self, process: ProcessId, message: MessageId, report: Report<'_>) {
        if message.index() >= self.messages.len() {
            return report(Breach::NeverSent { process, message });
        }
        let stay = &self.processes[process.index()];
        let regular = self.find(stay.regular);
        let Some(regular) = regular.filter(|&index| self.ledgers[index].sent.contains(message))
        else {
            return report(Breach::SentElsewhere { process, message });
        };
        if stay.delivered.contains(message) {
            return report(Breach::DeliveredTwice { process, message });
        }

        let everyone = ProcessSet::all(self.processes.len());
        let transitional = self.find(stay.transitional);
        let unexcused = transitional
            .map_or(everyone, |index| self.ledgers[index].members - self.ledgers[index].aborted);
        let own = if self.excuses_own_messages { stay.sent } else { S::default() };
        let excused = self.sent_by(everyone - unexcused) | own;
        let lacking = self.ledgers[regular].sent - stay.delivered - excused - S::only(message);

        self.judge_precedence(process, message, lacking, report);
        if self.ordered.contains(message) {
            self.judge_total_order(process, message, lacking, unexcused, report);
        }
        if self.safe.contains(message) {
            let ledger = &mut self.ledgers[transitional.unwrap_or(regular)];
            ledger.safe.insert(message);
            if ledger.safe_in_complete.is_some_and(|shared| !shared.contains(message)) {
                report(Breach::SafeMissing { configuration: ledger.id, message });
            }
        }

        let predecessors = self.predecessors(message);
        let stay = &mut self.processes[process.index()];
        stay.delivered.insert(message);
        stay.known = (stay.known | self.messages[message.index()].carries).with(message);
        stay.skipped = (stay.skipped | predecessors) - stay.delivered;
    }

    fn sent_by(&self, senders: ProcessSet) -> S {
        senders.iter().fold(S::default(), |all, sender| all | self.processes[sender.index()].sent)
    }

    /// The messages that precede `message`.
    fn predecessors(&self, message: MessageId) -> S {
        let Message { sender, mode, carries, .. } = &self.messages[message.index()];
        match mode {
            Mode::Reliable => S::default(),
            Mode::Fifo => *carries & self.processes[sender.index()].sent,
            _ => *carries,
        }
    }

    /// `fifo` and `causal`. A predecessor that is `lacking` comes either late or never, and both
    /// break the guarantee. An excused one breaks it only by coming after all.
    fn judge_precedence(
        &self,
        process: ProcessId,
        message: MessageId,
        lacking: S,
        report: Report<'_>,
    ) {
        let same_sender = self.processes[self.messages[message.index()].sender.index()].sent;
        let one_of_each_kind = |others: S| {
            let (fifo, causal) = ((others & same_sender).first(), (others - same_sender).first());
            fifo.into_iter().chain(causal).map(|other| (other, same_sender.contains(other)))
        };
        for (first, one_sender) in one_of_each_kind(self.predecessors(message) & lacking) {
            report(Breach::PredecessorMissing { process, first, second: message, one_sender });
        }
        let stay = &self.processes[process.index()];
        if stay.skipped.contains(message) {
            let follows = |&other: &MessageId| self.predecessors(other).contains(message);
            let early = S::of(stay.delivered.iter().filter(follows));
            for (second, one_sender) in one_of_each_kind(early) {
                report(Breach::PredecessorLate { process, first: message, second, one_sender });
            }
        }
    }

    fn judge_total_order(
        &mut self,
        process: ProcessId,
        message: MessageId,
        lacking: S,
        unexcused: ProcessSet,
        report: Report<'_>,
    ) {
        let earlier = self.processes[process.index()].delivered & self.ordered;
        let record = &self.messages[message.index()];
        // Only a new edge closes a cycle, and only through a message that was delivered before.
        let newly_earlier = earlier - record.follows;
        let delivered_before = !record.unexcused.is_empty();
        let cycle = if delivered_before { self.chain(message, newly_earlier) } else { None };
        let lacking = lacking & self.ordered;
        let gap = (record.follows & lacking) | (record.overtook & earlier);
        if let Some(messages) = cycle {
            report(Breach::OrderCycle { messages });
        } else if let Some(first) = gap.first() {
            report(Breach::OrderGap { first, second: message });
        }

        let record = &mut self.messages[message.index()];
        record.follows = record.follows | earlier;
        record.overtook = record.overtook | lacking;
        record.unexcused = record.unexcused | unexcused;
    }

    /// A shortest chain from `start` to one of `ends`, in which some stay delivered each message
    /// before the next.
    fn chain(&self, start: MessageId, ends: S) -> Option<Vec<MessageId>> {
        let follows = |message: MessageId| self.messages[message.index()].follows;
        let mut layers = smallvec::SmallVec::<[S; 4]>::new();
        let (mut layer, mut seen) = (ends, ends);
        while !layer.contains(start) {
            if layer.is_empty() {
                return None;
            }
            layers.push(layer);
            layer = layer.iter().fold(S::default(), |all, message| all | follows(message)) - seen;
            seen = seen | layer;
        }
        let mut chain = vec![start];
        for layer in layers.iter().rev() {
            let last = chain[chain.len() - 1];
            chain.extend(layer.iter().find(|&next| follows(next).contains(last)));
        }
        Some(chain)
    }
}
