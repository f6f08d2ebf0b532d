//! The canonical spelling of steps and conditions.

use super::statement::{Condition, ReplicaEntry, ReplicaPattern, RowEntry, RowPattern, Status};
use super::step::spell;
use crate::model::{Label, Names, ProcessSet, Step};

/// The line that plays `step`.
pub fn step_line(step: &Step, names: &Names) -> String {
    spell(step, step.message().map(|&message| names.message(message)), names)
}

/// The same for a step whose message need not have been sent.
pub fn labelled_step_line(step: &Step<Label>, names: &Names) -> String {
    spell(step, step.message().map(|label| first_spelling(label, names)), names)
}

fn first_spelling<'a>(label: &'a Label, names: &'a Names) -> &'a str {
    names.find_message(label).map_or(label.as_str(), |message| names.message(message))
}

/// The condition as it would follow `expect`.
pub fn condition_text(condition: &Condition, names: &Names) -> String {
    match condition {
        Condition::Row(row) => row_text(row, names),
        Condition::Holds => "holds".to_owned(),
        Condition::Broken(guarantees) => {
            let broken: Vec<&str> = guarantees.iter().map(|guarantee| guarantee.name()).collect();
            format!("broken {}", broken.join(" "))
        }
        Condition::Did(step) => format!("did {}", labelled_step_line(step, names)),
        Condition::Can(step) => format!("can {}", labelled_step_line(step, names)),
        Condition::Held(process, label) => {
            format!("held {} {}", names.process(*process), first_spelling(label, names))
        }
        Condition::Replica(replica) => replica_text(replica, names),
        Condition::Balance(process, n) => format!("balance {} {n}", names.process(*process)),
        Condition::Paid(amount) => format!("paid {amount}"),
        Condition::Settled => "settled".to_owned(),
        Condition::Not(inner) => format!("not {}", condition_text(inner, names)),
    }
}

fn row_text(row: &RowPattern, names: &Names) -> String {
    let mut text = names.process(row.process).to_owned();
    if row.status != Status::Operational {
        text.extend([" ", row.status.name()]);
    }
    text.push(':');
    for entry in &row.entries {
        match entry {
            RowEntry::Any => text.push_str(" ..."),
            RowEntry::Message(label) => text.extend([" ", first_spelling(label, names)]),
            RowEntry::Regular(members) => text.extend([" R", &names.set(*members)]),
            RowEntry::Transitional(members) => text.extend([" T", &names.set(*members)]),
        }
    }
    text
}

fn replica_text(replica: &ReplicaPattern, names: &Names) -> String {
    let mut text = format!("replica {}", names.process(replica.process));
    text.extend(replica.title.iter().flat_map(|title| [" ", title.name()]));
    text.push(':');
    for entry in &replica.entries {
        match entry {
            ReplicaEntry::Any => text.push_str(" ..."),
            ReplicaEntry::Update(state, label) => {
                text.extend([" ", &state.marked(first_spelling(label, names))]);
            }
        }
    }
    text
}

pub fn partition_line(groups: &[ProcessSet], names: &Names) -> String {
    format!("partition {}", names.groups(groups))
}
