//! `evs practice`

use serde::Serialize;

use super::error::{Error, Result};
use super::{Exit, Options, Output};
use crate::diagram::export::{MOST_QUESTIONS, worksheet};
use crate::lesson::practice;
use crate::syntax::Drill;

/// Print the practice question of a seed, or a sheet of them with its key
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(value_parser = Drill::seed)]
    seed: u32,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(Drill::LEVELS)))]
    level: u8,
    /// Print this many questions, from that seed on, as an HTML page
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_QUESTIONS)))]
    sheet: Option<u32>,
}

#[derive(Serialize)]
struct Report {
    /// What follows the `#` of the page's address.
    fragment: String,
    content: String,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        if options.rules.is_some() {
            return Err(Error::new("Practice is under the rules strict. Leave --rules out."));
        }
        let drill = Drill { seed: self.seed, level: self.level };
        let content = self.sheet.map_or_else(|| practice(drill), |count| worksheet(drill, count));
        if options.json {
            output.json(&Report { fragment: drill.fragment(), content })?;
        } else {
            output.document(&content)?;
        }
        Ok(Exit::Fine)
    }
}
