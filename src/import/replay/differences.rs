//! Says where a replay has more than the rows that it was made from.

use crate::history::{Act, WrittenHistory};
use crate::model::{Configuration, Event, ProcessId};
use crate::play::Run;

/// A note names no more of one process's additions.
const MOST_NAMED: usize = 4;

/// A `note` line for each process of which `run` tells more than its row.
pub(super) fn notes(history: &WrittenHistory, run: &Run) -> String {
    let everyone = history.names.everyone().iter();
    everyone
        .filter_map(|id| difference(history, run, id))
        .map(|it| format!("note {it}\n"))
        .collect()
}

fn difference(history: &WrittenHistory, run: &Run, id: ProcessId) -> Option<String> {
    let name = history.names.process(id);
    if history.rows[id.index()].is_empty() {
        return Some(format!("{name} has no row, so all that it does here is made up."));
    }
    let added = additions(history, run, id);
    let mut sentences = Vec::new();
    if !added.is_empty() {
        let named = added[..added.len().min(MOST_NAMED)].join(", ");
        let rest = added.len().saturating_sub(MOST_NAMED);
        let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
        sentences.push(format!("To fit the model, {name} has what its row lacks: {named}{more}."));
    }
    if is_left_behind(history, id) {
        sentences.push(format!(
            "The row of {name} ends before the others go on without it. It may have stopped, but \
             this run keeps it running."
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// The installs and crashes of `id` in the run, less those of its row, which come in the same order.
fn additions(history: &WrittenHistory, run: &Run, id: ProcessId) -> Vec<String> {
    let label = |it: Option<Configuration>| {
        it.map_or("a crash".to_owned(), |it| run.names().configuration(&it))
    };
    let written = history.rows[id.index()].iter().filter_map(|entry| match entry.what {
        Act::Install(configuration) => Some(label(Some(configuration))),
        Act::Crash => Some(label(None)),
        _ => None,
    });
    let played = run.record().events().iter().filter_map(|event| match event.what {
        Event::Installed { process, configuration, .. }
        | Event::Recovered { process, configuration } => {
            (process == id).then(|| label(Some(configuration)))
        }
        Event::Failed { process } => (process == id).then(|| label(None)),
        _ => None,
    });
    let (start, mut written) =
        (label(Some(run.record().starting_configuration(id))), written.peekable());
    [start].into_iter().chain(played).filter(|it| written.next_if_eq(it).is_none()).collect()
}

/// Whether the row of `id` ends in a configuration that another member leaves without it.
fn is_left_behind(history: &WrittenHistory, id: ProcessId) -> bool {
    let end = history.record.end();
    let Some(last) = history.rows[id.index()].last().and_then(|it| it.regular()) else {
        return false;
    };
    last.members
        .iter()
        .any(|other| end.process(other).configuration.is_some_and(|it| !it.members.contains(id)))
}
