//! `evs export`

use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output, one_of};
use crate::diagram::export::{Export, Format};
use crate::play::Run;
use crate::syntax::Script;

/// Print the run as a scenario, a picture, a ShiViz log or JSON
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// What to print
    #[arg(long, ignore_case = true, required_unless_present = "json",
        value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Stop after this many actions and steps
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Leave acks out of the picture
    #[arg(long)]
    no_acks: bool,
    /// Shrink the picture's quiet stretches
    #[arg(long)]
    fold: bool,
    /// Leave the title, legend and notes out of the picture
    #[arg(long)]
    bare: bool,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let format = self.format.unwrap_or(Format::Json);
        if options.json && format != Format::Json {
            let name = format.name();
            return Err(Error::new(format!("--json and --format {name} ask for two formats.")));
        }
        if (self.no_acks || self.fold || self.bare) && format != Format::Svg {
            return Err(Error::new("--no-acks, --fold and --bare change only --format svg."));
        }
        let source = self.input.read()?;
        let mut run = source.play(options)?;
        if format == Format::Evs {
            if self.input.branch.name.is_none() && self.steps.is_none() {
                output.document(&source.rewritten(options, |run| run.script().clone())?)?;
                return Ok(Exit::Fine);
            }
            let alone = Script::parse(&source.branch_text()).map_err(Error::new)?;
            let alone = options.rules.map(|rules| alone.with_rules(rules)).unwrap_or(alone);
            run = Run::play(alone).map_err(Error::new)?;
        }
        let mut export = Export::whole(&run, format);
        export.steps = self.steps.unwrap_or(run.len());
        if export.steps > run.len() {
            let (asked, last) = (export.steps, run.len());
            return Err(Error::new(format!(
                "--steps {asked} is past the run’s last step, {last}."
            )));
        }
        (export.options.acks, export.options.fold) = (!self.no_acks, self.fold);
        export.bare = self.bare;
        output.document(&export.write(&run))?;
        Ok(Exit::Fine)
    }
}
