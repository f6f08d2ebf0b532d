//! Which line may follow which.

use super::error::{Fault, Parsed};
use super::statement::{Line, Statement};
use crate::model::{Step, Update, limits};

/// What the lines so far have settled. Each place is an index into those lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub(super) title: Option<usize>,
    pub(super) processes: Option<usize>,
    pub(super) rules: Option<usize>,
    pub(super) replicate: Option<usize>,
    pub(super) policy: Option<usize>,
    pub(super) quorum: Option<usize>,
    first_play: Option<usize>,
    explore: Option<usize>,
    solution: Option<usize>,
    /// The steps that the lines spell out. Those of `settle` and `reconfigure` come on top.
    steps: usize,
    /// The opening balance and all deposits.
    money: u64,
}

fn spelled_steps(statement: &Statement) -> usize {
    match statement {
        Statement::Step(_) => 1,
        Statement::Partition(groups) => groups.iter().map(Vec::len).sum(),
        _ => 0,
    }
}

fn money_put_in(statement: &Statement) -> u64 {
    match *statement {
        Statement::Replicate(amount)
        | Statement::Step(Step::Send { update: Some(Update::Deposit(amount)), .. }) => {
            amount.into()
        }
        _ => 0,
    }
}

fn is_answer(statement: &Statement) -> bool {
    matches!(statement, Statement::Choice { .. } | Statement::Because(_))
}

/// If `lines` end with a question that has no right choice, its `ask` line and the fault.
pub(super) fn unanswerable(lines: &[Line]) -> Option<(&Line, Fault)> {
    let is_right = |line: &Line| matches!(line.statement, Statement::Choice { right: true, .. });
    let ask = lines.iter().rev().find(|line| is_right(line) || !is_answer(&line.statement))?;
    let message = "This question needs a “right” line among the choices that follow it.";
    matches!(ask.statement, Statement::Ask(_)).then(|| (ask, Fault::new(ask.span.clone(), message)))
}

impl Outline {
    /// Whether `line` ends the question, if any, that the lines before it ask.
    pub(super) fn ends_question(line: &Line) -> bool {
        !is_answer(&line.statement)
    }

    /// Takes `line` as the one after `before`, or changes nothing.
    pub(super) fn add(&mut self, before: &[Line], line: &Line) -> Parsed<()> {
        let refuse = |message: &str| Err(Fault::new(line.span.clone(), message));
        if let Some(objection) = self.objection(before.last(), &line.statement) {
            return refuse(objection);
        }
        let steps = self.steps + spelled_steps(&line.statement);
        if steps > limits::STEPS {
            return refuse("This is one step too many: the limit is 100,000 steps.");
        }
        let money = self.money + money_put_in(&line.statement);
        if money > u64::from(limits::MONEY) && line.statement.plays() {
            return refuse(
                "This deposit would overflow the account: the opening balance and all deposits \
                 together may be at most 1,000,000,000.",
            );
        }
        if let Some(place) = self.place_of(&line.statement) {
            match *place {
                Some(first) if !line.statement.plays() => {
                    let number = before[first].number;
                    return refuse(&format!("This may be said only once, and line {number} does."));
                }
                _ => _ = place.get_or_insert(before.len()),
            }
        }
        (self.steps, self.money) = (steps, money);
        Ok(())
    }

    /// Forgets the last line, which is at `index`.
    pub(super) fn remove(&mut self, index: usize, line: &Line) {
        self.steps -= spelled_steps(&line.statement);
        self.money -= money_put_in(&line.statement);
        if let Some(place) = self.place_of(&line.statement) {
            place.take_if(|first| *first == index);
        }
    }

    fn place_of(&mut self, statement: &Statement) -> Option<&mut Option<usize>> {
        match statement {
            Statement::Title(_) => Some(&mut self.title),
            Statement::Processes(_) => Some(&mut self.processes),
            Statement::Rules(_) => Some(&mut self.rules),
            Statement::Replicate(_) => Some(&mut self.replicate),
            Statement::Policy(_) => Some(&mut self.policy),
            Statement::Quorum(_) => Some(&mut self.quorum),
            Statement::Explore { .. } => Some(&mut self.explore),
            Statement::Solution => Some(&mut self.solution),
            _ => statement.plays().then_some(&mut self.first_play),
        }
    }

    fn objection(&self, previous: Option<&Line>, statement: &Statement) -> Option<&'static str> {
        use Statement::*;
        let previous = previous.map(|line| &line.statement);
        let fits_story = matches!(statement, Partition(_) | Reconfigure | Note(_))
            || matches!(statement, Step(step) if step.is_action());
        Some(match statement {
            _ if self.explore.is_some() && !fits_story => {
                "Only actions, “partition”, “reconfigure” and “note” may follow “explore”, because \
                 a story takes its steps in every order."
            }
            Title(_)
            | Rules(_)
            | Replicate(_)
            | Policy(_)
            | Quorum(_)
            | Goal(_)
            | Allow(_)
            | Hint(_)
            | Explore { .. }
                if self.solution.is_some() =>
            {
                "This line must come before “solution”: what follows that is one winning run."
            }
            Rules(_) if self.first_play.is_some() => {
                "The “rules” line must come before the first action or step."
            }
            Replicate(_) | Policy(_) | Quorum(_) if self.first_play.is_some() => {
                "“replicate”, “policy” and “quorum” must come before the first action or step."
            }
            Choice { .. } if !matches!(previous, Some(Ask(_) | Choice { .. } | Because(_))) => {
                "A choice must follow an “ask” line or another choice."
            }
            Because(_) if !matches!(previous, Some(Choice { .. })) => {
                "A “because” line must follow the “right” or “wrong” line that it explains."
            }
            _ => return None,
        })
    }
}
