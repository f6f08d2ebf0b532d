//! `evs why`

use std::ffi::OsString;

use serde::Serialize;

use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};
use crate::syntax::labelled_step_line;

/// Say why an action or a step is, or is not, enabled after the last line
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The action or step, such as: deliver q m
    #[arg(required = true)]
    line: Vec<String>,
}

#[derive(Serialize)]
struct Report {
    line: String,
    enabled: bool,
    reason: String,
}

/// The process's arguments, in which a name such as `-x` after `why` no longer looks like a flag.
/// Clap can allow such values only by taking a later `--json` for one too.
pub(super) fn unflagged(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut is_after_why = false;
    let unflag = |argument: OsString| {
        is_after_why |= argument == "why";
        match argument.as_encoded_bytes() {
            [b'-', b'h' | b'V'] | [b'-', b'-', ..] => argument,
            [b'-', _, ..] if is_after_why => format!(" {}", argument.display()).into(),
            _ => argument,
        }
    };
    arguments.map(unflag).collect()
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let run = self.input.read()?.play(options)?;
        let typed = self.line.join(" ");
        let parsed = run.script().parse_step(&typed);
        let labelled = parsed.map_err(|error| Error::placed(error, &typed).in_file("<line>"))?;
        let step = run.end().resolve(&labelled);
        let report = Report {
            line: labelled_step_line(&labelled, run.names()),
            enabled: run.world().is_enabled(step),
            reason: run.end().scene().why(step).to_string(),
        };
        if options.json {
            output.json(&report)?;
        } else {
            let verdict = if report.enabled { "enabled" } else { "not enabled" };
            output.line(format!("“{}” is {verdict}. {}", report.line, report.reason))?;
        }
        Ok(Exit::Fine)
    }
}
