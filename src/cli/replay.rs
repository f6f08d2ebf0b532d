//! `evs replay`

use serde::Serialize;

use super::error::Result;
use super::input::Input;
use super::{Exit, Options, Output};
use crate::import::replay;

/// Print a run under the rules full that has the configurations of a history
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Report {
    scenario: String,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let source = self.input.read()?;
        let run = source.open(options)?;
        let history = run.written().ok_or_else(|| {
            source.error("This is a run already. Give a history, such as “evs import” prints.")
        })?;
        let scenario = replay(run.script(), history).map_err(|error| source.blame(error))?;
        if options.json {
            output.json(&Report { scenario })?;
        } else {
            output.document(&scenario)?;
        }
        Ok(Exit::Fine)
    }
}
