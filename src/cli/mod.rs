//! The `evs` command: a file for each subcommand, and what they share.

mod account;
mod built_in;
mod check;
mod effort;
mod endings;
mod error;
mod exit;
mod export;
mod import;
mod input;
mod link;
mod live;
mod mark;
mod output;
mod practice;
mod replay;
mod run;
mod search;
mod steps;
mod task;
mod test;
mod why;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use self::error::Result;
use self::exit::Exit;
use self::output::Output;
use crate::model::RuleSet;

const CONVENTIONS: &str = "\
FILE is a path, - for standard input, a link in quotes, or a file that holds a link.

Exit status: 0 fine; 1 check, mark or test found a failure, or search found a run;
2 bad input or usage; 3 a limit was reached, so the answer is incomplete.";

/// Play, check and share scenarios of extended virtual synchrony
#[derive(Parser)]
#[command(name = "evs", version, after_help = CONVENTIONS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// What every subcommand accepts.
#[derive(Args, Clone, Copy)]
#[command(about = None, long_about = None)]
struct Options {
    /// Play under these rules instead of the file's
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, display_order = 100,
        value_parser = one_of(RuleSet::ALL, RuleSet::name))]
    rules: Option<RuleSet>,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 101)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Steps(steps::Arguments),
    Why(why::Arguments),
    Live(live::Arguments),
    Check(check::Arguments),
    Mark(mark::Arguments),
    Task(task::Arguments),
    Practice(practice::Arguments),
    Endings(endings::Arguments),
    Search(search::Arguments),
    Link(link::Arguments),
    Export(export::Arguments),
    Import(import::Arguments),
    Replay(replay::Arguments),
    Test(test::Arguments),
}

impl Command {
    fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        match self {
            Self::Run(command) => command.execute(options, output),
            Self::Steps(command) => command.execute(options, output),
            Self::Why(command) => command.execute(options, output),
            Self::Live(command) => command.execute(options, output),
            Self::Check(command) => command.execute(options, output),
            Self::Mark(command) => command.execute(options, output),
            Self::Task(command) => command.execute(options, output),
            Self::Practice(command) => command.execute(options, output),
            Self::Endings(command) => command.execute(options, output),
            Self::Search(command) => command.execute(options, output),
            Self::Link(command) => command.execute(options, output),
            Self::Export(command) => command.execute(options, output),
            Self::Import(command) => command.execute(options, output),
            Self::Replay(command) => command.execute(options, output),
            Self::Test(command) => command.execute(options, output),
        }
    }
}

/// Reads one of a closed list of words, which `--help` then lists.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(move |&value| name(value))).map(move |word| {
        let found = all.iter().find(|&&value| name(value).eq_ignore_ascii_case(&word));
        *found.expect("clap has checked the word")
    })
}

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse_from(why::unflagged(std::env::args_os()));
    let mut output = Output::default();
    let result = command.execute(options, &mut output);
    let exit = output.flush().and(result).unwrap_or_else(|error| error.report());
    ExitCode::from(exit as u8)
}
