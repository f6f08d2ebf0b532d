//! A student's answer: signing it, and marking it.

use xxhash_rust::xxh3::xxh3_64;

use super::exercise::{Exercise, Objection};
use crate::model::RuleSet;
use crate::play::Run;
use crate::syntax::{Script, Statement, SyntaxError, is_line_break, step_line};

/// What a teacher learns from one answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub student: Option<String>,
    /// Whether each goal is met. Empty if the answer does not play, or has other processes.
    pub goals: Vec<bool>,
    /// Why the answer does not win. `None` if it does.
    pub fault: Option<String>,
    /// The notes that are not the teacher's.
    pub notes: Vec<String>,
    /// Whether its lines can be read, even if they do not play.
    pub is_scenario: bool,
    /// The length of its run, if it plays.
    pub steps: Option<usize>,
    /// The same for all who took the same steps, however they spelled them. `None` if it has none.
    pub moves: Option<u64>,
}

/// The run's text, up to any solution, with the student's name and remarks after it.
pub fn signed(run: &Run, student: &str, remarks: &str) -> Result<String, SyntaxError> {
    let mut script = run.script().clone();
    script.truncate(run.lines_played_by(run.len()));
    let remarks = remarks.split(is_line_break).map(|remark| ("note", remark));
    for (keyword, text) in remarks.chain([("student", student)]) {
        if !text.trim().is_empty() {
            script.push_line(&format!("{keyword} {}", text.trim()))?;
        }
    }
    Ok(script.text().to_owned())
}

impl Exercise {
    /// Marks any text at all. With `rules`, the answer is played under those instead of its own.
    pub fn mark(&self, answer: &str, rules: Option<RuleSet>) -> Mark {
        let mut mark = self.signature(answer);
        mark.fault = self.play(answer, rules, &mut mark).err();
        mark
    }

    /// Reads line by line, so that even a broken answer has its author.
    fn signature(&self, answer: &str) -> Mark {
        let teachers = self.copy.script().lines();
        let mut mark = Mark::default();
        let may_be_students = |line: &&str| {
            let line = line.to_lowercase();
            ["student", "note", "solution"].iter().any(|keyword| line.contains(keyword))
        };
        for line in answer.split(is_line_break).filter(may_be_students) {
            let Ok(script) = Script::parse(&format!("processes p\n{line}")) else { continue };
            match script.lines().get(1).map(|line| &line.statement) {
                Some(Statement::Student(name)) => mark.student = Some(name.clone()),
                Some(Statement::Solution) => break,
                Some(note @ Statement::Note(text))
                    if teachers.iter().all(|line| line.statement != *note) =>
                {
                    mark.notes.push(text.clone());
                }
                _ => {}
            }
        }
        mark
    }

    fn moves(&self, run: &Run) -> Option<u64> {
        let script = run.script();
        let rows = run.written().into_iter().flat_map(|history| &history.rows);
        let rows = rows
            .map(|row| row.iter().flat_map(|it| [&script.text()[it.span.clone()], " "]).collect());
        let steps = run.steps().iter().skip(self.start).map(|it| step_line(it, run.names()));
        let lines: Vec<String> = rows.chain(steps).collect();
        (!lines.is_empty()).then(|| xxh3_64(lines.join("\n").as_bytes()))
    }

    fn play(&self, text: &str, rules: Option<RuleSet>, mark: &mut Mark) -> Result<(), String> {
        let broken = |error: SyntaxError| format!("It does not play: {error}");
        let mut script = Script::parse(text).map_err(broken)?;
        mark.is_scenario = true;
        script.override_rules(rules.unwrap_or(script.rules()));
        let other_setting = self.other_setting(&script);
        let run = Run::play(script).map_err(|error| other_setting.unwrap_or(broken(error)))?;
        let verdict = self.judge(&run);
        (mark.goals, mark.steps, mark.moves) = (verdict.goals, Some(run.len()), self.moves(&run));
        match verdict.objection {
            Some(Objection::OtherExercise(reason)) => Err(reason),
            Some(Objection::Forbidden(line, reason)) => {
                Err(format!("Line {}: {reason}", run.script().lines()[line].number))
            }
            None => {
                let unmet = mark.goals.iter().position(|&met| !met);
                let Some(goal) = unmet.map(|index| &self.goals[index]) else { return Ok(()) };
                let (text, facts) = (goal.text(self.copy.naming()), self.facts(goal, &run));
                let ignored = run.unplayed().first().map(|line| {
                    format!(" Lines after “{}” do not count.", run.script().source(line))
                });
                Err(format!("The goal “{text}” is not met. {facts}{}", ignored.unwrap_or_default()))
            }
        }
    }
}
