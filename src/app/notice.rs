//! A message that stays until it is dismissed or the run moves.

use super::Action;
use crate::model::ProcessId;
use crate::narration::Sentence;
use crate::worker::Severity;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub severity: Severity,
    pub sentence: Sentence,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Box<Action>)>,
    /// The notice goes when another process than this one is selected.
    pub subject: Option<ProcessId>,
}

impl Notice {
    pub fn info(sentence: impl Into<Sentence>) -> Self {
        Self { severity: Severity::Info, sentence: sentence.into(), offer: None, subject: None }
    }

    /// Why something cannot be done now.
    pub fn refusal(sentence: impl Into<Sentence>) -> Self {
        Self { severity: Severity::Warning, ..Self::info(sentence) }
    }

    pub fn error(sentence: impl Into<Sentence>) -> Self {
        Self { severity: Severity::Bad, ..Self::info(sentence) }
    }

    pub fn offering(self, label: &'static str, action: impl Into<Action>) -> Self {
        Self { offer: Some((label, Box::new(action.into()))), ..self }
    }

    pub fn about(self, process: ProcessId) -> Self {
        Self { subject: Some(process), ..self }
    }

    pub(super) fn is_about(&self, selected: ProcessId) -> bool {
        self.subject.is_none_or(|subject| subject == selected)
    }
}
