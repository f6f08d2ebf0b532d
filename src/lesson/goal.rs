//! A `goal` line, and what it asks for in plain words.

use crate::history::Outcome;
use crate::model::{Label, ProcessId, Step};
use crate::narration::{Naming, Sentence, Span, say};
use crate::replicas::{Title, UpdateState};
use crate::syntax::{
    Condition, ReplicaEntry, ReplicaPattern, RowEntry, RowPattern, Status, condition_text,
    labelled_step_line,
};

#[derive(Clone, Debug)]
pub struct Goal {
    /// An index into the exercise's lines.
    pub line: usize,
    pub condition: Condition,
}

impl Goal {
    /// As it would follow `goal`.
    pub fn text(&self, naming: Naming<'_>) -> String {
        condition_text(&self.condition, naming.names)
    }

    pub fn sentence(&self, naming: Naming<'_>) -> Sentence {
        describe(&self.condition, true, naming)
    }
}

fn describe(condition: &Condition, wanted: bool, naming: Naming<'_>) -> Sentence {
    let either = |yes, no| if wanted { yes } else { no };
    let about = |template, p: ProcessId, label: &Label| {
        say!(naming, template, p, m = Span::Literal(label.as_str().to_owned()))
    };
    let quoting = |template, step| {
        say!(naming, template, line = Span::Literal(labelled_step_line(step, naming.names)))
    };
    match condition {
        Condition::Not(inner) => describe(inner, !wanted, naming),
        Condition::Row(row) if wanted => describe_row(row, naming),
        Condition::Row(row) => say!(naming, "not so: {row}", row = describe_row(row, naming)),
        Condition::Holds => say!(naming, either("no guarantee is broken", "a guarantee is broken")),
        Condition::Broken(guarantees) => {
            let names: Vec<&str> = guarantees.iter().map(|guarantee| guarantee.name()).collect();
            let template = match names.len() {
                1 => either("{names} is broken", "{names} is not broken"),
                _ => either("{names} are broken", "{names} are not all broken"),
            };
            say!(naming, template, names)
        }
        Condition::Did(Step::Deliver { process, message }) => {
            about(either("{p} has delivered {m}", "{p} never delivers {m}"), *process, message)
        }
        Condition::Did(Step::Receive(packet)) => {
            let m = Span::Literal(packet.message.as_str().to_owned());
            let it = match packet.acker {
                Some(acker) => say!(naming, "{acker}’s ack of {m}", acker, m),
                None => say!(naming, "{m}", m),
            };
            let template = either("{p} has received {it}", "{p} never receives {it}");
            say!(naming, template, p = packet.to, it)
        }
        Condition::Did(step) => {
            quoting(either("“{line}” has been played", "“{line}” is never played"), step)
        }
        Condition::Can(Step::Deliver { process, message }) => {
            about(either("{p} can deliver {m}", "{p} cannot deliver {m}"), *process, message)
        }
        Condition::Can(step) => {
            quoting(either("“{line}” is possible", "“{line}” is not possible"), step)
        }
        Condition::Held(process, label) => {
            about(either("{p} holds {m}", "{p} does not hold {m}"), *process, label)
        }
        Condition::Replica(replica) if wanted => describe_replica(replica, naming),
        Condition::Replica(replica) => {
            say!(naming, "not so: {replica}", replica = describe_replica(replica, naming))
        }
        Condition::Balance(p, n) => {
            say!(naming, either("{p}’s balance is {n}", "{p}’s balance is not {n}"), p, n)
        }
        Condition::Paid(n) => {
            say!(naming, either("{n} has been paid out", "the cash paid out is not {n}"), n)
        }
        Condition::Settled => say!(naming, either("no step is left", "a step is left")),
    }
}

fn describe_row(row: &RowPattern, naming: Naming<'_>) -> Sentence {
    let word = |entry: &RowEntry| match entry {
        RowEntry::Any => "…".to_owned(),
        RowEntry::Message(label) => label.as_str().to_owned(),
        RowEntry::Regular(members) => format!("R{}", naming.names.set(*members)),
        RowEntry::Transitional(members) => format!("T{}", naming.names.set(*members)),
    };
    let log = Span::Literal(row.entries.iter().map(word).collect::<Vec<_>>().join(" "));
    let status = match row.status {
        Status::Operational => "is operational",
        Status::Failed => "has failed",
        Status::Changing => "is changing configuration",
        Status::Blocked => "is blocked",
    };
    let template = match (&row.entries[..], row.status) {
        ([RowEntry::Any], _) => "{p} {status}",
        ([], Status::Operational) => "{p}’s log is empty",
        ([], _) => "{p} {status}, and its log is empty",
        (_, Status::Operational) => "{p}’s log reads {log}",
        _ => "{p} {status}, and its log reads {log}",
    };
    say!(naming, template, p = row.process, status, log)
}

fn describe_replica(replica: &ReplicaPattern, naming: Naming<'_>) -> Sentence {
    let title = replica.title.map_or("not primary", Title::name);
    let mut clauses = vec![say!(naming, "{p} is {title}", p = replica.process, title)];
    for (state, template) in [
        (UpdateState::Applied, "has applied {updates}"),
        (UpdateState::Doubtful, "keeps {updates} as doubtful"),
        (UpdateState::Waiting, "keeps {updates} waiting"),
    ] {
        let labels = replica.entries.iter().filter_map(|entry| match entry {
            ReplicaEntry::Update(its, label) if *its == state => Some(label.as_str()),
            _ => None,
        });
        let updates = Span::Literal(labels.collect::<Vec<_>>().join(", then "));
        clauses.extend((!updates.text().is_empty()).then(|| say!(naming, template, updates)));
    }
    clauses.extend(replica.entries.is_empty().then(|| "keeps no update".into()));
    say!(naming, "{clauses}", clauses)
}

/// The `goal` lines that ask for exactly that outcome.
pub(super) fn ending_goals(outcome: &Outcome) -> String {
    outcome.rows.iter().map(|row| format!("goal {row}\n")).collect()
}
