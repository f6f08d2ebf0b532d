//! With headers on show: what a send carries, and what a process has counted after a delivery.

use super::Plotter;
use crate::diagram::palette::Colour;
use crate::diagram::timeline::caption::Caption;
use crate::diagram::trace::Trace;
use crate::model::{MessageId, Mode, ProcessId};
use crate::narration::Naming;
use crate::record::Header;

impl Plotter<'_> {
    /// The words of a send, followed by its header.
    pub(super) fn with_header(&self, words: String, message: MessageId) -> String {
        match self.trace.header(message) {
            Some(header) => format!("{words} {header}"),
            None => words,
        }
    }

    /// Why `lane` holds the second of these, which it has just received, until it has the first.
    pub(super) fn comparison(&self, lane: ProcessId, messages: [MessageId; 2]) -> Option<String> {
        let Trace { names, record, numbering, shows_headers, .. } = self.trace;
        let comparison = shows_headers
            .then(|| record.comparison(lane, messages, self.plan.end, numbering))??;
        Some(Naming { names, record }.comparison(lane, messages[1], &comparison).to_string())
    }

    /// The vector of `lane` after a causal message, or the place that an ordered one has just taken.
    pub(super) fn count_after(&self, lane: ProcessId, message: MessageId) -> Option<Caption> {
        let (record, at) = (self.trace.record, self.plan.end);
        let Header::Vector(_) = self.trace.header(message)? else { return None };
        let count = match record.message(message).mode {
            Mode::Causal => Header::Vector(record.vector_of(lane, at)?),
            _ => Header::Place(record.place_at_delivery(at)?),
        };
        Some(Caption::above(&count.to_string()).coloured(Colour::Ink))
    }
}
