//! What a class is given of a teacher's file.

use super::exercise::first_goal;
use crate::syntax::{Branch, Line, Script, Statement, find_branch, join_branches, split_branches};

/// What to tell an author of the [`first_move`].
pub const GIVES_AWAY: &str = "is played after the first goal, so a student link leaves it out. \
                              Put “solution” before it, or move it above the goal.";

/// The lesson without its solution, without any line that is played after its first goal, and
/// without the branches that no card names. A branch that cannot be read is left out too.
pub fn for_students(text: &str) -> String {
    let branches = split_branches(text);
    let Ok(lesson) = Script::parse(&branches[0].text) else { return String::new() };
    let is_named = |index: usize| {
        lesson.lines().iter().any(|line| match &line.statement {
            Statement::Compare(name) | Statement::Try(name) => {
                find_branch(&branches, name) == Some(index)
            }
            _ => false,
        })
    };
    let is_given = |index: usize| index == 0 || first_goal(&lesson).is_none() || is_named(index);
    let copy = |(index, Branch { name, text }): (usize, &Branch)| {
        let script = Script::parse(text).ok().filter(|_| is_given(index))?;
        Some(Branch { name: name.clone(), text: unsolved(&script).text().to_owned() })
    };
    join_branches(&branches.iter().enumerate().filter_map(copy).collect::<Vec<_>>())
}

pub(super) fn solution_line(script: &Script) -> Option<usize> {
    script.lines().iter().position(|line| line.statement == Statement::Solution)
}

/// The index of the first line that is played after the first goal and before any solution. In
/// an answer that is the student's first move, and in a teacher's file it gives one away.
pub fn first_move(script: &Script) -> Option<usize> {
    let end = solution_line(script).unwrap_or(script.lines().len());
    let is_move =
        |it: &Statement| it.plays() || matches!(it, Statement::History | Statement::Rows(_));
    (first_goal(script)?..end).find(|&index| is_move(&script.lines()[index].statement))
}

fn unsolved(script: &Script) -> Script {
    let end = solution_line(script).unwrap_or(script.lines().len());
    let cut = first_move(script).unwrap_or(end);
    let mut copy = script.clone();
    copy.truncate(cut);
    let sets_task = |line: &&Line| {
        use Statement::{Allow, ForbidExplore, Goal, Hint, Title};
        matches!(line.statement, Goal(_) | Allow(_) | Hint(_) | Title(_) | ForbidExplore)
    };
    for line in script.lines()[cut..end].iter().filter(sets_task) {
        copy.push_line(script.source(line)).expect("these lines need none that was played");
    }
    copy
}
