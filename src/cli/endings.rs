//! `evs endings`

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::effort::{Effort, Extent, remark, story};
use super::error::{Error, Result};
use super::input::Input;
use super::{Exit, Options, Output};
use crate::explore::{Aim, Ending, Flaw, Search};
use crate::model::{Gap, Guarantee};

/// Judging an ending costs far more than finding it, so only this many are judged.
const MOST_JUDGED: usize = 1000;
/// A remark numbers this many endings, and counts the rest.
const MOST_NUMBERED: usize = 8;

/// Print every way in which a story can end
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print a scenario that reaches the Nth ending instead, counting from 1
    #[arg(long, value_name = "N")]
    witness: Option<NonZeroUsize>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    extent: &'a Extent,
    endings: &'a [String],
    /// How many of the first endings were judged.
    judged: usize,
    broken: &'a [Broken],
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
}

/// The endings whose witnesses break one guarantee through one gap.
#[derive(Serialize)]
struct Broken {
    guarantee: Guarantee,
    gap: Option<&'static str>,
    /// Counting from 1.
    endings: Vec<usize>,
}

impl Broken {
    fn among(search: &Search, endings: &[Ending]) -> Vec<Self> {
        let mut numbers = BTreeMap::<_, Vec<usize>>::new();
        for (ending, number) in endings.iter().zip(1..) {
            for Flaw { guarantee, gap } in search.flaws(ending) {
                numbers.entry((guarantee, gap.map(Gap::name))).or_default().push(number);
            }
        }
        let broken = |((guarantee, gap), endings)| Self { guarantee, gap, endings };
        numbers.into_iter().map(broken).collect()
    }

    fn sentence(&self) -> String {
        let Self { guarantee, gap, endings } = self;
        let mut numbers: Vec<_> =
            endings.iter().take(MOST_NUMBERED).map(usize::to_string).collect();
        if endings.len() > MOST_NUMBERED {
            numbers.push(format!("{} more", endings.len() - MOST_NUMBERED));
        }
        let gap = gap.map_or(String::new(), |gap| format!(", through the gap {gap}"));
        match numbers.split_last() {
            Some((last, first @ [_, ..])) => {
                format!(
                    "The runs to endings {} and {last} break {guarantee}{gap}.",
                    first.join(", ")
                )
            }
            _ => format!("The run to ending {} breaks {guarantee}{gap}.", numbers.concat()),
        }
    }
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let story = story(&self.input.read()?.play(options)?)?;
        let (search, extent) = self.effort.spend(story, Aim::Endings);
        let endings = search.endings();
        // Which ending is the Nth is known only when all are.
        let witness = match self.witness.filter(|_| extent.complete) {
            None => None,
            Some(number) => {
                Some(search.witness(endings.get(number.get() - 1).ok_or_else(|| {
                    Error::new(format!(
                        "There is no ending {number}: the story has {}.",
                        endings.len()
                    ))
                })?))
            }
        };
        let lines: Vec<String> = endings.iter().map(ToString::to_string).collect();
        let is_judging = options.json || self.witness.is_none();
        let judged = if is_judging { endings.len().min(MOST_JUDGED) } else { 0 };
        let broken = Broken::among(&search, &endings[..judged]);
        if options.json {
            output.json(&Report {
                extent: &extent,
                endings: &lines,
                judged,
                broken: &broken,
                witness: witness.as_deref(),
            })?;
        } else if self.witness.is_some() {
            output.document(&witness.unwrap_or_default())?;
        } else {
            lines.iter().try_for_each(|line| output.line(line))?;
        }
        output.flush()?;
        if is_judging && !options.json {
            broken.iter().for_each(|broken| remark(&broken.sentence()));
            if judged < endings.len() {
                remark(&format!("Only the first {judged} endings were judged."));
            }
        }
        Ok(extent.exit(match self.witness {
            None => "The story may have other endings.",
            Some(_) => "The endings cannot be numbered until all are known.",
        }))
    }
}
