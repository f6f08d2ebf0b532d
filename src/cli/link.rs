//! `evs link`

use serde::Serialize;

use super::error::Result;
use super::input::Input;
use super::{Exit, Options, Output};
use crate::lesson::{for_students, has_secrets, is_for_a_class};
use crate::syntax::{Link, find_line};

pub(super) const DEFAULT_BASE: &str = "http://127.0.0.1:8080/";

/// Print a link that opens the scenario in the page
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where the page is served
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
    base: String,
    /// Leave out the comments, the solution, and any line that is played after the first goal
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
        let is_signed = find_line(&text, "student").is_some();
        if !self.student && !is_signed && has_secrets(&text) {
            source
                .error("This link may give the answer away. For a class, add --student.")
                .remark();
        }
        // The student copy may lack the branch that was asked for.
        let link = match self.student {
            true if is_for_a_class(&text) => Link { text: for_students(&text), ..Link::default() },
            true => Link { text: for_students(&text), shown: source.shown, ..Link::default() },
            false => Link { text, shown: source.shown, ..Link::default() },
        };
        let link = link.url(&self.base);
        if options.json {
            output.json(&Report { link })?;
        } else {
            output.line(link)?;
        }
        Ok(Exit::Fine)
    }
}
