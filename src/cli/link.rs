//! `evs link`

use serde::Serialize;

use super::error::Result;
use super::input::Input;
use super::{Exit, Options, Output};
use crate::lesson::for_students;
use crate::syntax::Link;

/// Print a link that opens the scenario in the page
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where the page is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    base: String,
    /// Leave out the solution, and any line that is played after the first goal
    #[arg(long)]
    student: bool,
}

#[derive(Serialize)]
struct Report {
    link: String,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        // Playing it first spares the reader a link that opens on an error.
        let source = self.input.read()?;
        let text = source.rewritten(options)?;
        let text = if self.student { for_students(&text) } else { text };
        let link = Link { text, shown: source.shown, ..Link::default() }.url(&self.base);
        if options.json {
            output.json(&Report { link })?;
        } else {
            output.line(link)?;
        }
        Ok(Exit::Fine)
    }
}
