//! A run as a file for another program.

mod json;
mod shiviz;
mod svg;

use serde::{Deserialize, Serialize};

use crate::play::{Moment, Run, report};
use crate::syntax::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Evs,
    Svg,
    Shiviz,
    Json,
}

impl Format {
    pub const ALL: &[Self] = &[Self::Evs, Self::Svg, Self::Shiviz, Self::Json];

    pub fn name(self) -> &'static str {
        match self {
            Self::Evs => "evs",
            Self::Svg => "svg",
            Self::Shiviz => "shiviz",
            Self::Json => "json",
        }
    }
}

/// How much of a run a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub acks: bool,
    pub fold: bool,
}

/// What to write of a run, and how. Only a picture has `options` and things pointed out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    pub format: Format,
    /// How many of the run's steps to include.
    pub steps: usize,
    pub options: Options,
    /// Leaves out the title, the legend and the notes.
    pub bare: bool,
    /// The index of a message.
    pub highlighted: Option<u16>,
    /// The positions of the steps that show a broken guarantee.
    pub evidence: Vec<usize>,
}

impl Export {
    /// All of `run`, with nothing folded or pointed out.
    pub fn whole(run: &Run, format: Format) -> Self {
        let options = Options::default();
        Self {
            format,
            steps: run.len(),
            options,
            bare: false,
            highlighted: None,
            evidence: Vec::new(),
        }
    }

    /// Plays `text` first, and its solution too if the steps reach into that.
    pub fn write_scenario(&self, text: &str) -> Result<String, SyntaxError> {
        let run = Run::parse(text)?;
        Ok(self.write(&if self.steps > run.len() { run.with_solution()? } else { run }))
    }

    pub fn write(&self, run: &Run) -> String {
        let earlier = (self.steps < run.len()).then(|| run.state_at(self.steps));
        let moment = earlier.as_ref().map_or(run.end(), |state| Moment { run, state });
        match self.format {
            Format::Evs if earlier.is_some() => run.prefix(self.steps).script().text().to_owned(),
            Format::Evs => run.script().text().to_owned(),
            Format::Svg => svg::Picture { moment, export: self }.svg(),
            Format::Shiviz => shiviz::shiviz(run, moment.state.position),
            Format::Json => report::json(&json::RunJson::of(moment)),
        }
    }
}
