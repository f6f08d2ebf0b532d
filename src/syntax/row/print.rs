//! Writes a row so that it is read back as the same entries.

use super::observation::{STATUSES, TEXT_CHARACTERS, closing_bracket};
use super::{CRASHES, WrittenEntry, WrittenObservation, is_numbered_view};
use crate::model::{Label, Mode, Names, PrimaryStatus, ProcessId};
use crate::syntax::characters::{is_blank, is_line_break};
use crate::syntax::keyword::Keyword;

/// The line of one row. A time that is already in force is left out, and so is an unchanged date.
pub fn row_text(
    names: &Names,
    process: ProcessId,
    entries: &[WrittenEntry],
    goes_on: bool,
) -> String {
    let name = names.process(process);
    let mut text = format!("{}{name}:", if Keyword::find(name).is_some() { "| " } else { "" });
    let mut now = None;
    for entry in entries {
        let word = match entry {
            WrittenEntry::Time(time) if now.is_some() && time.after(now) == now => continue,
            WrittenEntry::Time(time) => {
                let short = time.shortened(now);
                now = time.after(now);
                format!("@{}", short.text())
            }
            WrittenEntry::Send(label, Mode::Safe) => format!("send({})", label.as_str()),
            WrittenEntry::Send(label, mode) => format!("send({} {mode})", label.as_str()),
            WrittenEntry::Receive(label) => format!("receive({})", label.as_str()),
            WrittenEntry::Deliver(label) => delivery(label.as_str()),
            WrittenEntry::Regular { id, members } => {
                format!("R{}{}", id.as_ref().map_or("", Label::as_str), names.set(*members))
            }
            WrittenEntry::Transitional(members) => format!("T{}", names.set(*members)),
            WrittenEntry::Crash => "crash".to_owned(),
            WrittenEntry::Stop => "stop()".to_owned(),
            WrittenEntry::Observed(observation) => observed(names, observation),
        };
        text.extend([" ", &word]);
    }
    text + if goes_on { " ...\n" } else { "\n" }
}

/// The word that `is(…)` takes.
pub fn primary_keyword(status: PrimaryStatus) -> &'static str {
    STATUSES.iter().find(|(_, it)| *it == status).map_or("", |(keyword, _)| keyword)
}

/// No label may be taken for another kind of entry.
fn delivery(label: &str) -> String {
    let mut words = ["send", "deliver"].iter().chain(&CRASHES);
    let is_taken = words.any(|word| word.eq_ignore_ascii_case(label)) || is_numbered_view(label);
    if is_taken { format!("deliver({label})") } else { label.to_owned() }
}

fn observed(names: &Names, observation: &WrittenObservation) -> String {
    match observation {
        WrittenObservation::Packet { id, to, label } => {
            let label = label.as_ref().map(|label| format!(": {}", free_text(label)));
            format!("packet({} to {}{})", id.as_str(), names.spaced(*to), label.unwrap_or_default())
        }
        WrittenObservation::Arrives(id) => format!("arrives({})", id.as_str()),
        WrittenObservation::Lost(id) => format!("lost({})", id.as_str()),
        WrittenObservation::Reaches(others) => format!("reaches({})", names.spaced(*others)),
        WrittenObservation::Is(status) => format!("is({})", primary_keyword(*status)),
        WrittenObservation::Note(text) => format!("note({})", free_text(text)),
        WrittenObservation::LogEnds => "log(ends)".to_owned(),
    }
}

/// A program's text may be anything. It is cut to the limit and put on one line, and brackets that
/// are not in pairs become square ones.
fn free_text(text: &str) -> String {
    let text: String = text.chars().take(TEXT_CHARACTERS).collect();
    let text = text.replace(|found: char| is_line_break(found) || found.is_control(), " ");
    match text.trim_matches(is_blank) {
        "" => "?".to_owned(),
        text if closing_bracket(&format!("{text})")) == Some(text.len()) => text.to_owned(),
        text => text.replace('(', "[").replace(')', "]"),
    }
}
