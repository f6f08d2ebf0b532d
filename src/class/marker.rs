//! Gives each student one row, whatever they have handed in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::answer::answer_in;
use super::{ClassError, Grade, Gradebook, StudentRow, Submission};
use crate::lesson::{Exercise, Mark, Personal, student_id};
use crate::model::RuleSet;
use crate::play::Run;
use crate::syntax::{Link, Script, Statement};

enum Task {
    Same(Box<Exercise>),
    Personal(Box<Personal>),
}

pub struct Marker {
    task: Task,
    /// Every answer is played under these, if any are given.
    rules: Option<RuleSet>,
    goals: Vec<String>,
    rows: Vec<StudentRow>,
    /// What each row's student played.
    moves: Vec<Option<u64>>,
}

impl Marker {
    pub fn new(run: &Run, rules: Option<RuleSet>) -> Result<Self, ClassError> {
        let (task, goals) = if Personal::is_in(run) {
            let logs = run.names().processes.iter().map(|name| format!("{}’s log", name.as_str()));
            let goals = logs.chain(["settled".to_owned()]).collect();
            (Task::Personal(Box::new(Personal::of(run)?)), goals)
        } else {
            let exercise = Exercise::of(run).ok_or(ClassError::NoGoal)?;
            let goals = exercise.goals.iter().map(|goal| goal.text(run.naming())).collect();
            (Task::Same(Box::new(exercise)), goals)
        };
        Ok(Self { task, rules, goals, rows: Vec::new(), moves: Vec::new() })
    }

    /// Marks one student, on the latest of their submissions that can be read.
    pub fn mark(&mut self, submissions: &[Submission]) {
        let mut marked: Vec<_> = submissions.iter().map(|it| self.row(it)).collect();
        let is_readable = |(row, _): &(StudentRow, _)| row.grade != Grade::Unreadable;
        let Some(latest) = marked.iter().rposition(is_readable).or(marked.len().checked_sub(1))
        else {
            return;
        };
        let (mut row, moves) = marked.remove(latest);
        let others = marked.iter().map(|(other, _)| {
            format!("Also handed in, and not counted: {} ({}).", other.file, other.grade.name())
        });
        row.remarks.extend(others);
        self.rows.push(row);
        self.moves.push(moves);
    }

    fn row(&self, submission: &Submission) -> (StudentRow, Option<u64>) {
        let mut remarks = Vec::from_iter(submission.is_late.then(|| "Late.".to_owned()));
        let found = submission.text.clone().and_then(|text| answer_in(&text));
        let (mark, link) = match found {
            Err(why) => (Mark { fault: Some(why.to_string()), ..Mark::default() }, None),
            Ok((text, has_others)) => {
                remarks.extend(has_others.then(|| "Of its links, the signed one counts.".into()));
                let mark = self.judge(&text, submission.id.as_deref(), &mut remarks);
                let at = mark.steps;
                (mark, Some(Link { text, at, ..Link::default() }.fragment()))
            }
        };
        let grade = match (&mark.fault, mark.is_scenario) {
            (None, _) => Grade::Won,
            (Some(_), true) => Grade::Lost,
            (Some(_), false) => Grade::Unreadable,
        };
        let row = StudentRow {
            file: submission.source.clone(),
            name: submission.name.clone(),
            id: submission.id.clone(),
            student: mark.student,
            won: grade == Grade::Won,
            grade,
            goals: (0..self.goals.len()).map(|goal| mark.goals.get(goal).copied()).collect(),
            reason: mark.fault,
            notes: mark.notes,
            remarks,
            group: None,
            link,
        };
        (row, mark.moves)
    }

    fn judge(&self, text: &str, id: Option<&str>, remarks: &mut Vec<String>) -> Mark {
        let personal = match &self.task {
            Task::Same(exercise) => return exercise.mark(text, self.rules),
            Task::Personal(personal) => personal,
        };
        let claimed = claimed_id(text);
        remarks.extend(match (id, &claimed) {
            (Some(id), Some(claimed)) if student_id(id) != student_id(claimed) => {
                Some(format!("It was made for the id {claimed}, and is marked for {id}."))
            }
            (None, _) => Some("No platform gave its id, so it is marked for the one in it.".into()),
            _ => None,
        });
        let task = personal.task(id.or(claimed.as_deref()).unwrap_or("nobody"));
        match Run::parse(&task) {
            Ok(run) => Exercise::of(&run).expect("a task has goals").mark(text, self.rules),
            Err(error) => {
                let fault = format!("No task can be made for its id. {}", error.message);
                Mark { fault: Some(fault), ..Mark::default() }
            }
        }
    }

    /// Numbers the runs that several students share, from the most shared.
    pub fn finish(mut self) -> Gradebook {
        let mut sharers = BTreeMap::<u64, Vec<usize>>::new();
        for (row, moves) in self.moves.iter().enumerate() {
            moves.iter().for_each(|&moves| sharers.entry(moves).or_default().push(row));
        }
        let mut groups: Vec<_> = sharers.into_values().filter(|rows| rows.len() > 1).collect();
        groups.sort_by_key(|rows| (Reverse(rows.len()), rows[0]));
        for (number, rows) in (1..).zip(groups) {
            rows.into_iter().for_each(|row| self.rows[row].group = Some(number));
        }
        Gradebook { goals: self.goals, answers: self.rows }
    }
}

fn claimed_id(answer: &str) -> Option<String> {
    Script::parse(answer).ok()?.lines().iter().find_map(|line| match &line.statement {
        Statement::Personal(id) => id.clone(),
        _ => None,
    })
}
