//! What a class is given of a teacher's file. The page and the command both ask here.

use super::exercise::first_goal;
use crate::syntax::{
    Branch, Line, Script, Statement, find_branch, find_line, join_branches, split_branches,
    written_lines,
};

/// What to tell an author of the [`first_move`].
pub const GIVES_AWAY: &str = "is played after the first goal, so a student link leaves it out. \
                              Put “solution” before it, or move it above the goal.";

/// Whether the text has a lesson, an exercise or a personal story. It may have mistakes.
pub fn is_for_a_class(text: &str) -> bool {
    ["ask", "goal", "solution", "personal"].iter().any(|it| find_line(text, it).is_some())
}

/// Whether the text is for a class, and has anything that [`for_students`] leaves out.
pub fn has_secrets(text: &str) -> bool {
    let lines_of_branches = |text: &str| -> Vec<Vec<String>> {
        let lines = |branch: Branch| written_lines(&branch.text).map(str::to_owned).collect();
        split_branches(text).into_iter().map(lines).collect()
    };
    is_for_a_class(text) && lines_of_branches(text) != lines_of_branches(&for_students(text))
}

/// The lesson without its comments, its solution, the lines that are played after its first goal,
/// and the branches that no card names. A branch that cannot be read is left out too.
pub fn for_students(text: &str) -> String {
    let branches = split_branches(text);
    let lesson = branches.iter().position(|branch| is_for_a_class(&branch.text));
    let Ok(script) = Script::parse(&branches[lesson.unwrap_or(0)].text) else {
        return String::new();
    };
    let named = |line: &Line| match &line.statement {
        Statement::Compare(name) | Statement::Try(name) => find_branch(&branches, name),
        _ => None,
    };
    let is_named = |index| script.lines().iter().any(|line| named(line) == Some(index));
    let others = (0..branches.len()).filter(|&index| Some(index) != lesson);
    let others = others.filter(|&index| lesson.is_none() || is_named(index));
    let given: Vec<usize> = lesson.into_iter().chain(others).collect();
    let copy = |&index: &usize| {
        let script = Script::parse(&branches[index].text).ok()?;
        let written = |line: &Line| {
            let source = script.source(line);
            // A branch that is named by its number has another number in the copy.
            let place = named(line).and_then(|index| given.iter().position(|&it| it == index));
            match source.split_once(char::is_whitespace).zip(place) {
                Some(((keyword, name), place)) if name.trim().parse() == Ok(given[place] + 1) => {
                    format!("{keyword} {}\n", place + 1)
                }
                _ => format!("{source}\n"),
            }
        };
        let text = given_lines(&script).map(written).collect();
        Some(Branch { name: branches[index].name.clone(), text })
    };
    join_branches(&given.iter().filter_map(copy).collect::<Vec<_>>())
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

fn given_lines(script: &Script) -> impl Iterator<Item = &Line> {
    let end = solution_line(script).unwrap_or(script.lines().len());
    let (opening, later) = script.lines()[..end].split_at(first_move(script).unwrap_or(end));
    let sets_task = |line: &&Line| {
        use Statement::{Allow, ForbidExplore, Goal, Hint, Title};
        matches!(line.statement, Goal(_) | Allow(_) | Hint(_) | Title(_) | ForbidExplore)
    };
    let unsigned = opening.iter().filter(|line| !matches!(line.statement, Statement::Student(_)));
    unsigned.chain(later.iter().filter(sets_task))
}
