//! `evs endings`

use std::num::NonZeroUsize;

use serde::Serialize;

use super::effort::{Effort, Extent, story};
use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};
use crate::explore::Aim;

/// Print every way in which a story can end
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print a scenario that reaches the Nth ending instead, counting from 1
    #[arg(long, value_name = "N")]
    witness: Option<NonZeroUsize>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    extent: &'a Extent,
    endings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let story = story(&self.input.read()?.play(options)?)?;
        let (search, extent) = self.effort.spend(story, Aim::Endings);
        let endings = search.endings();
        // Which ending is the Nth is known only when all are.
        let witness = match self.witness.filter(|_| extent.complete) {
            None => None,
            Some(number) => {
                Some(search.witness(endings.get(number.get() - 1).ok_or_else(|| {
                    Error::new(format!(
                        "There is no ending {number}: the story has {}.",
                        endings.len()
                    ))
                })?))
            }
        };
        let lines: Vec<String> = endings.iter().map(ToString::to_string).collect();
        if options.json {
            output.json(&Report {
                extent: &extent,
                endings: &lines,
                witness: witness.as_deref(),
            })?;
        } else if self.witness.is_some() {
            output.document(&witness.unwrap_or_default())?;
        } else {
            lines.iter().try_for_each(|line| output.line(line))?;
        }
        output.flush()?;
        Ok(extent.exit(match self.witness {
            None => "The story may have other endings.",
            Some(_) => "The endings cannot be numbered until all are known.",
        }))
    }
}
