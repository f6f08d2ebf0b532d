//! What `evs run` and `evs search` share for a scenario with an account.

use super::error::Result;
use super::input::Source;
use super::{Options, one_of};
use crate::model::{Account, Policy, Quorum};
use crate::play::{Moment, Run};

pub(super) const NO_ACCOUNT: &str =
    "This scenario has no account. Put a line such as “replicate account 100” after “processes”.";

/// A replica's row is shown with at most this many of its last updates.
const SHOWN_UPDATES: usize = 12;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct AccountFlags {
    /// Treat updates under this policy instead of the file's
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Policy::ALL, Policy::name))]
    policy: Option<Policy>,
    /// Count this quorum instead of the file's
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Quorum::ALL, Quorum::name))]
    quorum: Option<Quorum>,
}

impl AccountFlags {
    pub(super) fn is_given(&self) -> bool {
        self.policy.is_some() || self.quorum.is_some()
    }

    pub(super) fn over(&self, account: Account) -> Account {
        let policy = self.policy.unwrap_or(account.policy);
        Account { policy, quorum: self.quorum.unwrap_or(account.quorum), ..account }
    }

    /// The steps of `source`, under these flags.
    pub(super) fn play(&self, source: &Source, options: Options) -> Result<Run> {
        let run = source.play(options)?;
        match run.script().account() {
            _ if !self.is_given() => Ok(run),
            Some(own) => run.with_account(self.over(own)).map_err(|it| source.error(&it.message)),
            None => Err(source.error(NO_ACCOUNT)),
        }
    }
}

/// A line for each replica and one for the cash, if there is an account.
pub(super) fn summary(moment: Moment<'_>) -> Vec<String> {
    let (Some(bank), names) = (moment.bank(), moment.run.names()) else { return Vec::new() };
    let line = |id| {
        let replica = bank.replica(id);
        format!("replica {} | balance {}", replica.row(id, names, SHOWN_UPDATES), replica.balance)
    };
    let cash = format!("{} paid out of {}", bank.cash().paid, bank.cash().funds);
    names.everyone().iter().map(line).chain([cash]).collect()
}
