//! One search for the Explore panel, and its answers in words.

use super::{MOST_PROCESSES, Reply, SearchQuery, Severity, WorkDone};
use crate::explore::{Aim, Ending, Halt, Limits, Reductions, Search, SearchProgress, Story};
use crate::model::{Guarantee, limits};
use crate::play::Run;

/// What a tab can count on, even on a phone.
const MEGABYTES: u64 = 512;

pub(super) struct Exploration {
    search: Search,
    aim: Aim,
    /// Once the search is over, as they were reported.
    endings: Option<Vec<Ending>>,
}

impl Exploration {
    pub(super) fn new(query: &SearchQuery) -> Result<Self, String> {
        let run = Run::parse(&query.scenario).map_err(|error| error.to_string())?;
        let story = match query.bounds {
            None => Story::from_run(&run, query.opening),
            Some(bounds) if !(1..=MOST_PROCESSES).contains(&bounds.processes) => {
                return Err(format!("A search takes 1 to {MOST_PROCESSES} processes."));
            }
            Some(bounds) if usize::from(bounds.messages) > limits::MESSAGES => {
                return Err(format!(
                    "A search takes at most {} messages.",
                    grouped(limits::MESSAGES)
                ));
            }
            Some(bounds) => match (run.script().rules(), run.script().account()) {
                (rules, Some(account)) => {
                    Story::of_withdrawals(bounds, rules, account, query.updates)
                }
                (rules, None) => Story::within(bounds, rules),
            },
        };
        let limits = Limits { bytes: MEGABYTES << 20, ..Limits::NONE };
        let search = Search::new(story, query.aim, Reductions::ALL, limits);
        Ok(Self { search, aim: query.aim, endings: None })
    }

    pub(super) fn resume(&mut self, mut has_time: impl FnMut() -> bool) -> Option<Reply> {
        self.endings.is_none().then(|| match self.search.run(|_| has_time()) {
            Halt::Stopped => self.progress(),
            halt => self.answer(halt),
        })
    }

    pub(super) fn stop(&mut self) -> Option<Reply> {
        self.endings.is_none().then(|| self.answer(Halt::Stopped))
    }

    pub(super) fn witness(&self, index: usize) -> Option<Reply> {
        Some(Reply::Witness { scenario: self.search.witness(self.endings.as_ref()?.get(index)?) })
    }

    fn progress(&self) -> Reply {
        let SearchProgress { states, waiting, endings, .. } = self.search.progress();
        let explored = states - waiting;
        let mut text =
            format!("Explored {} of {} so far", grouped(explored), counted(states, "state"));
        if endings > 0 {
            text += &format!(", with {}", counted(endings, "ending"));
        }
        Reply::Progress(WorkDone { text: text + ".", done: explored, total: states })
    }

    fn answer(&mut self, halt: Halt) -> Reply {
        let (states, scope) = (self.search.progress().states, self.search.story().scope());
        let (endings, found) = (self.search.endings(), self.search.counterexample());
        let (visited, count) = (counted(states, "state"), counted(endings.len(), "ending"));
        let cut_short = match halt {
            Halt::Exhausted | Halt::Found => None,
            Halt::Deadline | Halt::Stopped => Some(format!("Incomplete: stopped after {visited}.")),
            Halt::States | Halt::Memory => {
                Some(format!("Incomplete: the search filled its {MEGABYTES} MB after {visited}."))
            }
        };
        let every_schedule = format!("Every schedule was tried ({visited}).");
        let (severity, text) = match (self.aim, &found, cut_short) {
            (_, Some(found), _) => {
                let (steps, broken) = (counted(found.steps, "step"), found.guarantee);
                (Severity::Bad, format!("This run of {steps} breaks {broken} {scope}."))
            }
            (Aim::Endings, _, None) => {
                (Severity::Info, format!("{count} {scope}. {every_schedule}"))
            }
            (Aim::Endings, _, Some(why)) => {
                (Severity::Warning, format!("{why} It found {count}, and there may be others."))
            }
            (Aim::Break(sought), _, None) => {
                let sought = sought.map_or("any guarantee", Guarantee::name);
                (Severity::Good, format!("No run breaks {sought} {scope}. {every_schedule}"))
            }
            (Aim::Break(_), _, Some(why)) => {
                (Severity::Warning, format!("{why} It found no run, but there may be one {scope}."))
            }
        };
        let endings = self.endings.insert(endings).clone();
        Reply::Answer { text, severity, states, endings, scenario: found.map(|it| it.scenario) }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1,234,567`
fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
