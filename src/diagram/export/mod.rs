//! A run as a file for another program.

mod incident;
mod json;
mod logs;
mod picture;
mod sheet;
mod shiviz;
mod tex;
mod tikz;
mod worksheet;
mod written;

use serde::{Deserialize, Serialize};

pub use self::picture::{Picture, Subject};
pub use self::worksheet::{MOST_QUESTIONS, worksheet};
use super::palette::Theme;
use super::svg;
use super::trace::Trace;
use crate::play::{Moment, Run, report};
use crate::syntax::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Evs,
    Svg,
    Tikz,
    Shiviz,
    Json,
    /// What the applications saw, as rows.
    History,
}

impl Format {
    pub const ALL: &[Self] =
        &[Self::Evs, Self::Svg, Self::Tikz, Self::Shiviz, Self::Json, Self::History];

    pub fn name(self) -> &'static str {
        match self {
            Self::Evs => "evs",
            Self::Svg => "svg",
            Self::Tikz => "tikz",
            Self::Shiviz => "shiviz",
            Self::Json => "json",
            Self::History => "history",
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Tikz)
    }
}

/// What to write of a run, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    pub format: Format,
    /// How many of the run's steps to include.
    pub steps: usize,
    /// For a format that is one.
    pub picture: Picture,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Scenario(#[from] SyntaxError),
    #[error("This picture is too large for TeX. Choose fewer steps, or export it as SVG.")]
    TooLargeForTex,
    #[error("A history has no steps, which a ShiViz log is made of.")]
    NoSteps,
}

impl Export {
    /// All of `run`, with nothing pointed out.
    pub fn whole(run: &Run, format: Format) -> Self {
        Self { format, steps: run.len(), picture: Picture::default() }
    }

    /// Plays `text` first, and its solution too if the steps reach into that.
    pub fn write_scenario(&self, text: &str) -> Result<String, ExportError> {
        let run = Run::parse(text)?;
        self.write(&if self.steps > run.len() { run.with_solution()? } else { run })
    }

    pub fn write(&self, run: &Run) -> Result<String, ExportError> {
        let earlier = (self.steps < run.len()).then(|| run.state_at(self.steps));
        let moment = earlier.as_ref().map_or(run.end(), |state| Moment { run, state });
        let untitled = if run.written().is_some() {
            "A history"
        } else {
            "A run of extended virtual synchrony"
        };
        let title = run.script().title().unwrap_or(untitled);
        Ok(match self.format {
            Format::Evs if earlier.is_some() => run.prefix(self.steps).script().text().to_owned(),
            Format::Evs => run.script().text().to_owned(),
            Format::Svg => svg::document(&self.picture.draw(moment), title, Theme::Light),
            Format::Tikz => {
                tikz::document(&self.picture.draw(moment)).ok_or(ExportError::TooLargeForTex)?
            }
            Format::History if run.written().is_some() => run.script().text().to_owned(),
            Format::History => run.history_text(self.steps),
            Format::Shiviz if run.written().is_some() => return Err(ExportError::NoSteps),
            Format::Json if let Some(history) = run.written() => {
                report::json(&written::HistoryJson::of(run.script(), history))
            }
            Format::Shiviz => shiviz::shiviz(Trace::of(run), moment.state.position),
            Format::Json => report::json(&json::RunJson::of(moment)),
        })
    }
}
