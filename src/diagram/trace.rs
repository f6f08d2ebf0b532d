//! What a timeline draws: a run that was played, or a history that was only written down.

use crate::model::{ConfigurationId, History, Names, ProcessId, RuleSet, Timed};
use crate::play::Run;

#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub names: &'a Names,
    pub history: &'a History,
    /// The rules under which its steps were played. A written history has none, and only its events
    /// are read. Its lanes begin at their first installs, a configuration may follow any other, a
    /// lane may stay empty, and a message need not have been sent.
    pub rules: Option<RuleSet>,
    /// In order of position.
    pub remarks: &'a [Timed<Remark>],
}

impl<'a> Trace<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self { rules: Some(run.script().rules()), ..Self::written(run.names(), run.history()) }
    }

    pub fn written(names: &'a Names, history: &'a History) -> Self {
        Self { names, history, rules: None, remarks: &[] }
    }

    pub(super) fn remarks_at(&self, position: usize) -> impl Iterator<Item = &'a Remark> + Clone {
        let so_far = Timed::until(self.remarks, position);
        so_far[so_far.partition_point(|remark| remark.at < position)..].iter().map(|it| &it.what)
    }
}

/// What an application makes of the step at a position. The layout leaves room for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// Stands in the place of the label and mode of the message that the step sends.
    Send(String),
    /// On the delivery that the step makes. `text` may be empty.
    Delivery { fate: Fate, text: String },
    /// A diamond on the lane, with `text` under it. Those of one step stand in one column.
    Event { process: ProcessId, text: String },
    /// Follows the configuration's label from this position on.
    Configuration { id: ConfigurationId, text: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    Accepted,
    /// Ringed in amber.
    Doubtful,
    /// Struck out.
    Dropped,
}
