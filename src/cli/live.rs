//! `evs live`

use serde::Serialize;

use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};
use crate::live::{Scheduler, Settings, Stop, goes_on_under_full};
use crate::play::Run;

/// Let a scenario run on by itself, as Live does in the page, and print the longer scenario
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How much time to simulate
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    /// The same seed gives the same run
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long a process has cause for a change before it acts
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().timeout / 1000,
        value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Send no new messages
    #[arg(long)]
    no_traffic: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    content: &'a str,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let source = self.input.read()?;
        let given = source.play(options)?;
        let own = given.prefix(given.len());
        let mut run = match goes_on_under_full(own.end()) {
            Some(run) => {
                source.error("The run goes on under the full rules.").remark();
                run
            }
            // The text must name its rules, which may have come from --rules.
            None => Run::play(own.script().with_rules(own.script().rules())).map_err(Error::new)?,
        };
        let settings = Settings { timeout: self.timeout * 1000, has_traffic: !self.no_traffic };
        let mut scheduler = Scheduler::new(run.end(), self.seed, settings);
        scheduler.play(&mut run, u64::from(self.seconds) * 1000).map_err(Error::new)?;
        let content = run.script().text();
        if options.json {
            output.json(&Report { content })?;
        } else {
            output.document(content)?;
        }
        let stop = scheduler.stop(run.end()).inspect(|stop| Error::new(stop).remark());
        Ok(if matches!(stop, Some(Stop::Near(_))) { Exit::Incomplete } else { Exit::Fine })
    }
}
