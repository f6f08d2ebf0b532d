//! `evs task`

use serde::Serialize;

use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};
use crate::lesson::Personal;

/// Print a student's task in a personal exercise, or how many different tasks it has
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The student's id
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    id: Option<String>,
    /// Add a winning run
    #[arg(long, requires = "id")]
    solution: bool,
}

#[derive(Serialize)]
struct Report {
    tasks: usize,
    ending: Option<String>,
    exercise: Option<String>,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        if options.rules.is_some() {
            return Err(Error::new(
                "Students get the rules of the file. Write a “rules” line there.",
            ));
        }
        let source = self.input.read()?;
        let personal =
            Personal::of(&source.play(options)?).map_err(|it| source.error(&it.to_string()))?;
        let id = self.id.as_deref();
        let report = Report {
            tasks: personal.tasks(),
            ending: id.map(|id| personal.ending(id).to_string()),
            exercise: id
                .map(|id| if self.solution { personal.solved(id) } else { personal.task(id) }),
        };
        match &report.exercise {
            _ if options.json => output.json(&report)?,
            Some(exercise) => output.document(exercise)?,
            None => output.line(format!("tasks: {}", report.tasks))?,
        }
        Ok(Exit::Fine)
    }
}
