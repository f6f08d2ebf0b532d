//! What every application has seen, as the one line that `evs run` prints.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::{LogEntry, Names, ProcessId};
use crate::syntax::Status;

/// A row for each process, in the order of the `processes` line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub process: String,
    pub status: Status,
    pub log: Vec<Seen>,
}

/// An entry of a log, by its name: a label, or a configuration such as `T{p,q}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seen {
    Message(String),
    Regular(String),
    Transitional(String),
}

impl Seen {
    pub fn text(&self) -> &str {
        let (Self::Message(text) | Self::Regular(text) | Self::Transitional(text)) = self;
        text
    }
}

impl Row {
    pub fn new(
        names: &Names,
        process: ProcessId,
        status: Status,
        log: impl Iterator<Item = LogEntry>,
    ) -> Self {
        let word = |entry| match entry {
            LogEntry::Message(message) => Seen::Message(names.message(message).to_owned()),
            LogEntry::Configuration { configuration, .. } if configuration.is_transitional() => {
                Seen::Transitional(names.configuration(&configuration))
            }
            LogEntry::Configuration { configuration, .. } => {
                Seen::Regular(names.configuration(&configuration))
            }
        };
        Self { process: names.process(process).to_owned(), status, log: log.map(word).collect() }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Operational => write!(formatter, "{}:", self.process)?,
            status => write!(formatter, "{} {}:", self.process, status.name())?,
        }
        self.log.iter().try_for_each(|entry| write!(formatter, " {}", entry.text()))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().enumerate().try_for_each(|(index, row)| {
            write!(formatter, "{}{row}", if index == 0 { "" } else { " | " })
        })
    }
}
