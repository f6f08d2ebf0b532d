//! Reads the entries that no guarantee depends on: packets, links, being primary, and notes.

use super::name_or_label;
use super::reader::RowReader;
use crate::model::{Label, PrimaryStatus, ProcessSet};
use crate::syntax::characters::is_blank;
use crate::syntax::error::{Fault, Parsed};
use crate::syntax::token::Token;

/// Of a packet's label or a note.
pub(super) const TEXT_CHARACTERS: usize = 80;

pub(super) const STATUSES: [(&str, PrimaryStatus); 4] = [
    ("primary", PrimaryStatus::Primary),
    ("not-primary", PrimaryStatus::NotPrimary),
    ("forced", PrimaryStatus::Forced),
    ("unknown", PrimaryStatus::Unknown),
];

/// What a log or a test sees of a process, and its application does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenObservation {
    /// A copy leaves for each of `to`. With no label, the id is shown.
    Packet {
        id: Label,
        to: ProcessSet,
        label: Option<String>,
    },
    Arrives(Label),
    Lost(Label),
    Reaches(ProcessSet),
    Is(PrimaryStatus),
    Note(String),
    LogEnds,
}

impl RowReader<'_> {
    /// What follows `verb` and its opening bracket, if it begins an observation.
    pub(super) fn observation(&mut self, verb: &Token) -> Parsed<Option<WrittenObservation>> {
        let (read, form) = match verb.text.to_ascii_lowercase().as_str() {
            "packet" => (self.packet()?, "packet(ID to NAME … [: LABEL])"),
            "arrives" => (self.packet_id()?.map(WrittenObservation::Arrives), "arrives(ID)"),
            "lost" => (self.packet_id()?.map(WrittenObservation::Lost), "lost(ID)"),
            "reaches" => (Some(WrittenObservation::Reaches(self.processes()?)), "reaches(NAME …)"),
            "is" => (self.primary_status(), "is(primary | not-primary | forced | unknown)"),
            "note" => (self.free_text()?.map(WrittenObservation::Note), "note(TEXT)"),
            "log" => {
                (self.scanner.takes("ends").then_some(WrittenObservation::LogEnds), "log(ends)")
            }
            _ => return Ok(None),
        };
        if read.is_some() && self.scanner.takes(")") {
            return Ok(read);
        }
        Err(Fault::new(verb.span.start..self.scanner.position, format!("The form is “{form}”.")))
    }

    fn packet_id(&mut self) -> Parsed<Option<Label>> {
        self.scanner.word().map(|word| name_or_label(&word)).transpose()
    }

    fn packet(&mut self) -> Parsed<Option<WrittenObservation>> {
        let Some(id) = self.packet_id()?.filter(|_| self.scanner.takes("to")) else {
            return Ok(None);
        };
        let to = self.processes()?;
        let label = if self.scanner.takes(":") { self.free_text()? } else { None };
        Ok((!to.is_empty()).then_some(WrittenObservation::Packet { id, to, label }))
    }

    fn primary_status(&mut self) -> Option<WrittenObservation> {
        let first = self.scanner.word()?;
        let is_spaced = first.is("not") && self.scanner.takes("primary");
        let word = if is_spaced { "not-primary" } else { &first.text };
        let (_, status) = STATUSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
        Some(WrittenObservation::Is(*status))
    }

    /// The text up to the bracket that closes the entry. It may have brackets of its own, in pairs.
    fn free_text(&mut self) -> Parsed<Option<String>> {
        let start = self.scanner.position;
        let rest = &self.scanner.text[start..];
        let Some(length) = closing_bracket(rest) else { return Ok(None) };
        self.scanner.position += length;
        let text = rest[..length].trim_matches(is_blank);
        if text.chars().count() > TEXT_CHARACTERS {
            let message = "This text is too long: the limit is 80 characters.";
            return Err(Fault::new(start..start + length, message));
        }
        Ok((!text.is_empty()).then(|| text.to_owned()))
    }
}

/// Where the first `)` stands that closes no `(` of the text.
pub(super) fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth < 0
    })
}
