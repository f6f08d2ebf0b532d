//! `evs run`

use serde::Serialize;

use super::account::{AccountFlags, summary};
use super::error::Result;
use super::input::Input;
use super::{Exit, Options, Output};
use crate::play::Run;
use crate::play::report::RunReport;
use crate::syntax::step_line;

/// Print what every process has delivered after the last step
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// First narrate each step
    #[arg(long)]
    trace: bool,
    /// Then print each replica of the account, as --policy and --quorum do too
    #[arg(long)]
    replicas: bool,
    #[command(flatten)]
    account: AccountFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    run: RunReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<Narrated>>,
}

#[derive(Serialize)]
struct Narrated {
    line: String,
    narration: String,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let run = self.account.play(&self.input.read()?, options)?;
        if options.json {
            let trace = self.trace.then(|| narrated(&run));
            output.json(&Report { run: RunReport::of(run.end()), trace })?;
        } else {
            if self.trace {
                print_trace(&run, output)?;
            }
            output.line(run.end().outcome())?;
            if self.replicas || self.account.is_given() {
                summary(run.end()).iter().try_for_each(|line| output.line(line))?;
            }
        }
        Ok(Exit::Fine)
    }
}

fn narrated(run: &Run) -> Vec<Narrated> {
    let mut steps = Vec::with_capacity(run.len());
    let Ok(()) = run.trace::<std::convert::Infallible>(|step, moment| {
        let narration = moment.narrator().last_step().to_string();
        steps.push(Narrated { line: step_line(&step, run.names()), narration });
        Ok(())
    });
    steps
}

fn print_trace(run: &Run, output: &mut Output) -> Result<()> {
    let width = run.len().to_string().len();
    let print_notes = |position, output: &mut Output| {
        run.notes_at(position)
            .try_for_each(|note| output.line(format!("{:width$}  note {note}", "")))
    };
    print_notes(0, output)?;
    run.trace(|step, moment| {
        let (position, line) = (moment.state.position, step_line(&step, run.names()));
        output.line(format!("{position:width$}. {line}: {}", moment.narrator().last_step()))?;
        print_notes(position, output)
    })
}
