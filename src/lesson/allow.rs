//! Which of a learner's lines an `allow` line covers.

use crate::model::{Event, Label, Mode, Names, ProcessSet, Step, StepKind, Update};
use crate::play::Run;
use crate::syntax::{Allow, Statement, step_line};

/// An `allow` line.
#[derive(Clone, Debug)]
pub struct Permission {
    /// The words between `allow` and `max`, with the braces of a set put back.
    pub prefix: String,
    pub max: Option<usize>,
    /// The prefix without `abort`.
    words: Vec<Label>,
    abort: bool,
}

/// An action or shorthand line, in a form that does not depend on how its sets were spelled.
pub(super) struct Move {
    words: Vec<Label>,
    /// What follows the words: one set, or the groups of a `partition`.
    sets: Vec<ProcessSet>,
    abort: bool,
}

impl Move {
    /// The played line with that index, unless it is always allowed.
    pub(super) fn of(run: &Run, line: usize) -> Option<Self> {
        let (text, sets, abort) = match run.script().lines()[line].statement {
            Statement::Reconfigure => ("reconfigure".to_owned(), Vec::new(), false),
            Statement::Partition(ref groups) => {
                let sets = groups.iter().map(|group| group.iter().copied().collect());
                ("partition".to_owned(), sets.collect(), false)
            }
            Statement::Step(step) if step.is_action() => {
                let event = run.record().first_event(run.positions_of(line).end);
                let (set, abort) = match (step, event) {
                    (Step::Change { reachable, .. }, _) => (Some(reachable), false),
                    // The line names its proposal only if there are several.
                    (Step::Join { abort, .. }, Some(Event::Proposed { proposal, .. })) => {
                        (Some(proposal), abort)
                    }
                    (Step::Start { abort, .. }, _) => (None, abort),
                    _ => (None, false),
                };
                (step_line(&step, run.names()), set.into_iter().collect(), abort)
            }
            _ => return None,
        };
        let words = text.split(' ').take_while(|word| !word.starts_with('{') && *word != "abort");
        Some(Self { words: words.map(Label::new).collect(), sets, abort })
    }
}

impl Permission {
    pub(super) fn new(allow: &Allow) -> Self {
        let spelled: Vec<&str> = allow.prefix.iter().map(Label::as_str).collect();
        let mut words = allow.prefix.clone();
        words.retain(|word| word.folded() != "abort");
        let abort = words.len() < spelled.len();
        let prefix = match spelled[..] {
            ["change", process, ref set @ ..] if !set.is_empty() => {
                format!("change {process} {{{}}}", set.join(" "))
            }
            _ => spelled.join(" "),
        };
        Self { prefix, max: allow.max, words, abort }
    }

    /// The kind of the lines that it covers, unless they are shorthands.
    pub fn kind(&self) -> Option<StepKind> {
        StepKind::ALL.iter().copied().find(|kind| kind.keyword() == self.words[0].as_str())
    }

    /// The label that it asks of a message of that sender and mode, if it names one, and the update
    /// if it names that too.
    pub fn send(&self, sender: &Label, mode: Mode) -> Option<(&Label, Option<Update>)> {
        let [_, process, its_mode, label, rest @ ..] = &self.words[..] else { return None };
        let is_such = process == sender && its_mode.folded() == mode.name();
        let update = match rest {
            [kind, amount] => amount.as_str().parse().ok().map(match kind.folded() {
                "deposit" => Update::Deposit,
                _ => Update::Withdraw,
            }),
            _ => None,
        };
        (self.kind() == Some(StepKind::Send) && is_such).then_some((label, update))
    }

    /// False for steps and `settle`, which need no permission.
    pub fn matters(&self) -> bool {
        self.kind().map_or(self.words[0].as_str() != "settle", StepKind::is_action)
    }

    /// Whether some spelling of the line begins with the prefix. Members and groups have no order.
    pub(super) fn covers(&self, line: &Move, names: &Names) -> bool {
        let (words, rest) = self.words.split_at(self.words.len().min(line.words.len()));
        let mut unmatched = line.sets.clone();
        let mut groups = rest.split(|word| word.as_str() == "|").map(|group| set(group, names));
        let unfinished = groups.next_back().unwrap_or_default();
        let mut take = |group| {
            let index = unmatched.iter().position(|&set| set == group);
            index.map(|index| unmatched.remove(index)).is_some()
        };
        self.abort == line.abort
            && line.words.starts_with(words)
            && groups.all(&mut take)
            && (rest.is_empty() || unmatched.iter().any(|&set| unfinished.is_subset(set)))
    }
}

fn set(members: &[Label], names: &Names) -> ProcessSet {
    members.iter().filter_map(|name| names.find_process(name)).collect()
}
