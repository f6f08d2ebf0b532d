//! `evs search`

use std::path::PathBuf;

use clap::builder::ArgPredicate::{Equals, IsPresent};
use clap::value_parser;
use indicatif::HumanCount;
use serde::Serialize;

use super::account::{AccountFlags, NO_ACCOUNT};
use super::effort::{Effort, Extent, remark, story};
use super::error::Result;
use super::input::BranchFlag;
use super::{Exit, Options, Output, one_of};
use crate::explore::{Aim, Bounds, Counterexample, Story};
use crate::model::{Account, Guarantee, Mode, limits};

/// Print a short scenario that breaks a guarantee, or nothing if there is none
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A story to search within. Without one, every action is tried, within the bounds
    #[arg(conflicts_with = "bounds")]
    file: Option<PathBuf>,
    #[command(flatten)]
    branch: BranchFlag,
    /// The guarantee to break [default: any]
    #[arg(long = "break", value_name = "NAME", ignore_case = true,
        value_parser = one_of(Guarantee::ALL, Guarantee::name))]
    sought: Option<Guarantee>,
    #[command(flatten)]
    account: AccountFlags,
    #[command(flatten)]
    bounds: BoundFlags,
    #[command(flatten)]
    effort: Effort,
}

#[derive(clap::Args)]
#[group(id = "bounds")]
#[command(next_help_heading = "Bounds, without FILE")]
struct BoundFlags {
    /// Exactly this many processes, in one configuration. With an account, the default is 3
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.processes,
        default_value_ifs = [
            ("sought", Equals("consistency".into()), "3"),
            ("policy", IsPresent, "3"),
            ("quorum", IsPresent, "3"),
            ("updates", IsPresent, "3"),
        ],
        value_parser = value_parser!(u16).range(1..=limits::PROCESSES as i64))]
    processes: u16,
    /// Sends, by anyone in any mode
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.messages,
        value_parser = value_parser!(u16).range(..=limits::MESSAGES as i64))]
    messages: u16,
    /// Partitions of the processes that have not failed, merges included
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.partitions)]
    partitions: u16,
    /// Failures, each with an optional recovery
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.crashes)]
    crashes: u16,
    /// evs-start or evs-join actions of each process
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.changes)]
    changes: u16,
    /// Of those, in all, with abort
    #[arg(long, value_name = "N", default_value_t = Bounds::DEFAULT.aborts)]
    aborts: u16,
    /// With an account of 100, every message is a withdrawal in this mode [default: safe]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = one_of(Mode::ALL, Mode::name))]
    updates: Option<Mode>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    extent: &'a Extent,
    #[serde(rename = "break")]
    sought: Option<Guarantee>,
    bounds: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    account: Option<Account>,
    counterexample: Option<&'a Counterexample>,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let Self { file, branch, sought, account, effort, bounds } = self;
        let BoundFlags { processes, messages, partitions, crashes, changes, aborts, updates } =
            bounds;
        let needs_account = sought == Some(Guarantee::Consistency);
        let story = match file {
            Some(file) => {
                let source = branch.read(&file)?;
                let story = story(&account.play(&source, options)?)?;
                if needs_account && story.account().is_none() {
                    return Err(source.error(NO_ACCOUNT));
                }
                story
            }
            None => {
                let bounds = Bounds { processes, messages, partitions, crashes, changes, aborts };
                let rules = options.rules.unwrap_or_default();
                if needs_account || account.is_given() || updates.is_some() {
                    let (account, mode) =
                        (account.over(Account::USUAL), updates.unwrap_or(Mode::Safe));
                    Story::of_withdrawals(bounds, rules, account, mode)
                } else {
                    Story::within(bounds, rules)
                }
            }
        };
        let (bounds, account, scope) = (story.bounds(), story.account(), story.scope());
        let (search, extent) = effort.spend(story, Aim::Break(sought));
        let found = search.counterexample();
        if options.json {
            let counterexample = found.as_ref();
            output.json(&Report { extent: &extent, sought, bounds, account, counterexample })?;
        } else if let Some(Counterexample { guarantee, scenario, steps }) = &found {
            output.document(scenario)?;
            output.flush()?;
            remark(&format!("This run of {steps} steps breaks {guarantee} {scope}."));
        } else if extent.complete {
            let sought = sought.map_or("any guarantee", Guarantee::name);
            let states = HumanCount(extent.states as u64);
            remark(&format!("No run breaks {sought} {scope} ({states} states)."));
        }
        output.flush()?;
        let unknown = format!("No run was found so far, but there may be one {scope}.");
        Ok(if found.is_some() { Exit::Found } else { extent.exit(&unknown) })
    }
}
