//! The conditions of `expect`, `goal` and `until`.

use super::{Moment, Row, Seen};
use crate::model::{Guarantee, Label, LogEntry, MessageSet, Names, ProcessId, Step, Timed};
use crate::narration::{Naming, Sentence, Span, say};
use crate::syntax::{Condition, RowEntry, RowPattern, Status};

/// A row is quoted in a message with at most this many of its last entries.
const QUOTED_ENTRIES: usize = 40;

impl Moment<'_> {
    pub fn is_true(&self, condition: &Condition) -> bool {
        if let Some(history) = self.run.written() {
            return history.is_true(condition, self.run.names());
        }
        let world = &self.state.world;
        match condition {
            Condition::Row(RowPattern { process, status, entries }) => {
                log_matches(entries, self.log(*process), self.run.names())
                    && self.status(*process) == *status
            }
            Condition::Holds => self.breaches().is_empty(),
            Condition::Broken(guarantees) => guarantees.iter().all(|&name| self.is_broken(name)),
            Condition::Did(step) => self.played_at(step).is_some(),
            Condition::Can(step) => world.is_enabled(self.most_general(step)),
            Condition::Held(process, label) => self
                .message(label)
                .is_some_and(|m| world.process(*process).held.messages.contains(m)),
            Condition::Settled => world.is_settled(),
            Condition::Not(condition) => !self.is_true(condition),
        }
    }

    /// The facts that make `condition` true or false here.
    pub fn facts(&self, condition: &Condition) -> Sentence {
        if let Some(history) = self.run.written() {
            return history.facts(condition, self.run.names());
        }
        let scene = self.scene();
        let naming = scene.naming;
        match condition {
            Condition::Row(RowPattern { process, .. }) => {
                quoted_row(naming, *process, self.status(*process), self.log(*process))
            }
            Condition::Holds | Condition::Broken(_) => {
                let broken: Vec<&str> =
                    self.breaches().iter().map(|it| it.what.guarantee().name()).collect();
                say!(
                    naming,
                    if broken.is_empty() { "No guarantee is broken." } else { "Broken: {broken}." },
                    broken
                )
            }
            Condition::Did(step) => match self.played_at(step) {
                Some(at) => say!(naming, "That was played, as step {at}.", at),
                None => say!(naming, "That has not been played."),
            },
            Condition::Can(step) => scene.why(self.most_general(step)),
            Condition::Held(p, label) => match self.message(label) {
                Some(m) => say!(naming, "{place}.", place = scene.whereabouts(*p, m)),
                None => say!(naming, "That message has not been sent yet."),
            },
            Condition::Settled => match self.state.world.steps().first() {
                Some(&step) => {
                    say!(naming, "A step is enabled: {label}.", label = scene.label(step))
                }
                None => say!(naming, "No step is enabled."),
            },
            Condition::Not(condition) => self.facts(condition),
        }
    }

    fn is_broken(&self, guarantee: Guarantee) -> bool {
        self.breaches().iter().any(|breach| breach.what.guarantee() == guarantee)
    }

    fn played_at(&self, step: &Step<Label>) -> Option<usize> {
        self.run.first_played(self.resolve(step)).filter(|&at| at <= self.state.position)
    }

    /// In a condition, `evs-join` with no set stands for any.
    fn most_general(&self, step: &Step<Label>) -> Step {
        match self.resolve(step) {
            Step::Join { process, proposal: None, abort } => Step::Join {
                process,
                proposal: self.state.world.proposals_for(process).next(),
                abort,
            },
            step => step,
        }
    }
}

pub(super) fn quoted_row(
    naming: Naming<'_>,
    process: ProcessId,
    status: Status,
    log: &[Timed<LogEntry>],
) -> Sentence {
    let skipped = log.len().saturating_sub(QUOTED_ENTRIES);
    let entries = log[skipped..].iter().map(|entry| entry.what);
    let mut row = Row::new(naming.names, process, status, entries);
    if skipped > 0 {
        row.log.insert(0, Seen::Message("...".to_owned()));
    }
    say!(naming, "The row is “{row}”.", row = Span::Literal(row.to_string()))
}

/// The parts between `...` must appear in order, the first at the start of the log and the
/// last at its end. Taking the earliest place for each part in between loses no match.
pub(super) fn log_matches(pattern: &[RowEntry], log: &[Timed<LogEntry>], names: &Names) -> bool {
    let fits = |part: &[RowEntry], log: &[Timed<LogEntry>]| {
        part.len() == log.len()
            && part.iter().zip(log).all(|(wanted, seen)| entry_matches(wanted, seen.what, names))
    };
    // `settle until` asks at every step, so a pattern far longer than the log is not even read.
    if pattern.len() / 2 > log.len() {
        return false;
    }
    let mut parts = pattern.split(|entry| *entry == RowEntry::Any);
    let first = parts.next().unwrap_or_default();
    let matches = || {
        let Some(last) = parts.next_back() else { return fits(first, log).then_some(()) };
        let (head, rest) = log.split_at_checked(first.len())?;
        let (mut middle, tail) = rest.split_at(rest.len().checked_sub(last.len())?);
        (fits(first, head) && fits(last, tail)).then_some(())?;
        for part in parts.filter(|part| !part.is_empty()) {
            let start = middle.windows(part.len()).position(|window| fits(part, window))?;
            middle = &middle[start + part.len()..];
        }
        Some(())
    };
    matches().is_some()
}

fn entry_matches(wanted: &RowEntry, seen: LogEntry, names: &Names) -> bool {
    match (wanted, seen) {
        (RowEntry::Message(label), LogEntry::Message(m)) => names.messages[m.index()] == *label,
        (
            RowEntry::Regular(members) | RowEntry::Transitional(members),
            LogEntry::Configuration { configuration, .. },
        ) => {
            configuration.members == *members
                && configuration.is_transitional() == matches!(wanted, RowEntry::Transitional(_))
        }
        _ => false,
    }
}
