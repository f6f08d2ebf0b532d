//! What is explored: an opening, and the actions that may follow it.

use super::Bounds;
use crate::model::{Label, Names, ProcessSet, RuleSet, Step};
use crate::play::{Run, partition_steps};
use crate::syntax::Statement;

#[derive(Clone, Debug)]
pub struct Story {
    pub(super) names: Names,
    pub(super) groups: Vec<ProcessSet>,
    pub(super) rules: RuleSet,
    pub(super) opening: Vec<Step>,
    /// The lines with which every witness begins. They play the opening.
    pub(super) preamble: String,
    pub(super) plot: Plot,
}

#[derive(Clone, Debug)]
pub(super) enum Plot {
    /// These actions, in this order.
    Written(Vec<Step>),
    /// Any actions.
    Within(Bounds),
}

impl Story {
    /// The run as far as `position` is the opening. Its later actions follow, and then those after
    /// its `explore` line, if it has one.
    pub fn from_run(run: &Run, position: usize) -> Self {
        let (opening, later) = run.history().steps().split_at(position.min(run.len()));
        let mut actions: Vec<Step> = later.iter().copied().filter(Step::is_action).collect();
        if run.is_story() {
            for line in run.unplayed() {
                match &line.statement {
                    Statement::Step(action) => actions.push(*action),
                    Statement::Partition(groups) => actions.extend(partition_steps(groups)),
                    _ => {}
                }
            }
        }
        Self {
            names: run.names().clone(),
            groups: run.script().groups().to_vec(),
            rules: run.script().rules(),
            opening: opening
                .iter()
                .copied()
                .filter(|it| !matches!(it, Step::Transfer(_)))
                .collect(),
            preamble: preamble(run, opening.len()),
            plot: Plot::Written(actions),
        }
    }

    /// Every story within `bounds`, with the processes in one configuration at the start.
    pub fn within(bounds: Bounds, rules: RuleSet) -> Self {
        let names = Names {
            processes: labels(bounds.processes, "pqrstuvwxyz", 'p'),
            messages: labels(bounds.messages, "abcdefghijklmno", 'm'),
        };
        let processes: Vec<&str> = names.processes.iter().map(Label::as_str).collect();
        Self {
            preamble: format!("processes {}\nrules {rules}\n", processes.join(" ")),
            groups: vec![names.everyone()],
            names,
            rules,
            opening: Vec::new(),
            plot: Plot::Within(bounds),
        }
    }

    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self.plot {
            Plot::Written(_) => None,
            Plot::Within(bounds) => Some(bounds),
        }
    }

    /// How far an answer reaches: “under spec, with the given actions”.
    pub fn scope(&self) -> String {
        match self.plot {
            Plot::Written(_) => format!("under {}, with the given actions", self.rules),
            Plot::Within(bounds) => format!("under {}, with {bounds}", self.rules),
        }
    }

    pub fn opening(&self) -> &[Step] {
        &self.opening
    }

    /// The actions after the opening. Within bounds, none is written down.
    pub fn actions(&self) -> &[Step] {
        match &self.plot {
            Plot::Written(actions) => actions,
            Plot::Within(_) => &[],
        }
    }
}

/// The author's own lines for the first `position` steps, without those of a lesson: a witness is
/// a run to watch, and the lesson's claims were made of another.
fn preamble(run: &Run, position: usize) -> String {
    let opening = run.prefix(position);
    let script = opening.script();
    let mut text = String::new();
    for line in script.lines() {
        let source = script.source(line);
        match &line.statement {
            Statement::Processes(_) => text += &format!("{source}\nrules {}\n", script.rules()),
            Statement::Title(_)
            | Statement::Replicate(_)
            | Statement::Policy(_)
            | Statement::Quorum(_) => text.extend([source, "\n"]),
            statement if statement.plays() => text.extend([source, "\n"]),
            _ => {}
        }
    }
    text
}

/// `count` of the `letters`, or numbered names if there are too few.
fn labels(count: u16, letters: &str, stem: char) -> Vec<Label> {
    match letters.get(..count.into()) {
        Some(letters) => letters.chars().map(|letter| Label::new(&letter.to_string())).collect(),
        None => (1..=count).map(|number| Label::new(&format!("{stem}{number}"))).collect(),
    }
}
