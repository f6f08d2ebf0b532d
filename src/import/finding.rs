//! One thing that happened to a cluster, and the log lines that prove it.

use serde::{Deserialize, Serialize};

use crate::record::Time;
use crate::syntax::{FindingKind, FindingLine, Line, Script, Statement};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// Whether it is planned work that did no harm, such as a rolling restart.
    #[serde(rename = "routine")]
    pub is_routine: bool,
    pub nodes: Vec<String>,
    /// On the clock of the history's rows. Logs that give no year are put in the years from 0001 on.
    #[serde(with = "time_as_text")]
    pub from: Option<Time>,
    /// `None` if it is unknown, or the finding still holds where the logs end.
    #[serde(with = "time_as_text")]
    pub to: Option<Time>,
    /// “Split brain for 41 s”
    pub title: String,
    /// Whole sentences, which begin with the time.
    pub text: String,
    /// In the order of time. A history does not keep it.
    pub evidence: Vec<LogLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    pub text: String,
}

impl Finding {
    /// The `finding` line and the `note` line with which a history keeps it.
    pub fn lines(&self) -> String {
        let Self { kind, is_routine, nodes, from, to, title, text, .. } = self.clone();
        format!("{}note {text}\n", FindingLine { kind, is_routine, from, to, nodes, title }.text())
    }
}

/// The findings of a history, in the order written, and without their evidence.
pub fn findings_in(script: &Script) -> Vec<Finding> {
    let finding = |(index, line): (usize, &Line)| {
        let Statement::Finding(line) = &line.statement else { return None };
        let FindingLine { kind, is_routine, from, to, nodes, title } = (**line).clone();
        let text = match script.lines().get(index + 1).map(|next| &next.statement) {
            Some(Statement::Note(text)) => text.clone(),
            _ => String::new(),
        };
        Some(Finding { kind, is_routine, nodes, from, to, title, text, evidence: Vec::new() })
    };
    script.lines().iter().enumerate().filter_map(finding).collect()
}

mod time_as_text {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::record::Time;

    pub(super) fn serialize<S: Serializer>(time: &Option<Time>, to: S) -> Result<S::Ok, S::Error> {
        time.map(Time::text).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Time>, D::Error> {
        Ok(Option::<String>::deserialize(from)?.and_then(|text| Time::parse(&text)))
    }
}
