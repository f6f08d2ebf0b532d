//! `evs why`

use std::ffi::OsString;

use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};

/// Say why an action, a step or a shorthand is, or is not, enabled after the last line
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The line, such as: deliver q m
    #[arg(required = true)]
    line: Vec<String>,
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
        let report = run.why(&typed).map_err(|it| Error::placed(it, &typed).in_file("<line>"))?;
        if options.json {
            output.json(&report)?;
        } else {
            let verdict = if report.enabled { "enabled" } else { "not enabled" };
            output.line(format!("“{}” is {verdict}. {}", report.line, report.reason))?;
        }
        Ok(Exit::Fine)
    }
}
