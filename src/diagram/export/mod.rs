//! A run as a file for another program.

mod json;
mod logs;
mod picture;
mod sheet;
mod shiviz;
mod tex;
mod tikz;

use serde::{Deserialize, Serialize};

pub use self::picture::{Picture, Subject};
use super::palette::Theme;
use super::svg;
use crate::play::{Moment, Run, report};
use crate::syntax::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Evs,
    Svg,
    Tikz,
    Shiviz,
    Json,
}

impl Format {
    pub const ALL: &[Self] = &[Self::Evs, Self::Svg, Self::Tikz, Self::Shiviz, Self::Json];

    pub fn name(self) -> &'static str {
        match self {
            Self::Evs => "evs",
            Self::Svg => "svg",
            Self::Tikz => "tikz",
            Self::Shiviz => "shiviz",
            Self::Json => "json",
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
        let title = run.script().title().unwrap_or("A run of extended virtual synchrony");
        Ok(match self.format {
            Format::Evs if earlier.is_some() => run.prefix(self.steps).script().text().to_owned(),
            Format::Evs => run.script().text().to_owned(),
            Format::Svg => svg::document(&self.picture.draw(moment), title, Theme::Light),
            Format::Tikz => {
                tikz::document(&self.picture.draw(moment)).ok_or(ExportError::TooLargeForTex)?
            }
            Format::Shiviz => shiviz::shiviz(run, moment.state.position),
            Format::Json => report::json(&json::RunJson::of(moment)),
        })
    }
}
