//! `evs mark`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::{Error, Result};
use super::input::Source;
use super::output::visible;
use super::{Exit, Options, Output};
use crate::lesson::{Exercise, Mark};
use crate::syntax::is_link;

/// Mark students' answers to an exercise
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The teacher's file or link
    exercise: PathBuf,
    /// Each a path, - for standard input, a link in quotes, or a file that holds a link
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// Print the rows as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

#[derive(Serialize)]
struct Report {
    goals: Vec<String>,
    answers: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    file: String,
    student: Option<String>,
    won: bool,
    /// For each goal, whether it is met, if that can be told.
    goals: Vec<Option<bool>>,
    reason: Option<String>,
    notes: Vec<String>,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        if self.csv && options.json {
            return Err(Error::new("Give --csv or --json, not both."));
        }
        let source = Source::read(&self.exercise)?;
        let run = source.open(options)?;
        let exercise = Exercise::of(&run).ok_or_else(|| {
            source
                .error("The exercise has no “goal” line. Give it first, and the answers after it.")
        })?;
        let row = |(index, path): (usize, &PathBuf)| {
            let mark = match Source::read(path) {
                Ok(answer) => exercise.mark(&answer.branch_text(), options.rules),
                Err(error) => Mark { fault: Some(error.to_string()), ..Mark::default() },
            };
            Row {
                file: name(path, index + 1),
                student: mark.student,
                won: mark.fault.is_none(),
                goals: (0..exercise.goals.len())
                    .map(|goal| mark.goals.get(goal).copied())
                    .collect(),
                reason: mark.fault,
                notes: mark.notes,
            }
        };
        let report = Report {
            goals: exercise.goals.iter().map(|goal| goal.text(run.naming())).collect(),
            answers: self.answers.iter().enumerate().map(row).collect(),
        };
        let won = report.answers.iter().filter(|row| row.won).count();
        if options.json {
            output.json(&report)?;
        } else if self.csv {
            output.document(&report.csv())?;
        } else {
            report.answers.iter().try_for_each(|row| output.line(row.text()))?;
        }
        Ok(if won == report.answers.len() { Exit::Fine } else { Exit::Found })
    }
}

/// A link is too long for a row, so it goes by its place among the answers.
fn name(path: &Path, place: usize) -> String {
    let argument = path.to_string_lossy();
    if is_link(&argument) && !path.exists() { format!("<link {place}>") } else { argument.into() }
}

impl Row {
    fn verdict(&self) -> &'static str {
        if self.won { "won" } else { "not won" }
    }

    fn results(&self) -> impl Iterator<Item = &'static str> {
        self.goals.iter().map(|goal| match goal {
            Some(true) => "met",
            Some(false) => "unmet",
            None => "unknown",
        })
    }

    /// The verdict comes first, where nothing that a student writes can imitate it.
    fn text(&self) -> String {
        let student = self.student.as_deref().unwrap_or("no name");
        let goals = self.results().collect::<Vec<_>>().join(", ");
        let mut parts = vec![format!("{}: {student} ({})", self.verdict(), self.file)];
        parts.push(format!("goals: {goals}"));
        parts.extend(self.reason.clone());
        parts.extend(self.notes.iter().map(|note| format!("note: {note}")));
        parts.join(" | ")
    }
}

impl Report {
    fn csv(&self) -> String {
        // Quotes keep a cell whole in a spreadsheet that splits lines at semicolons.
        let mut writer =
            csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        let mut write = |cells: &[&str]| {
            let cells = cells.iter().map(|text| cell(text));
            writer.write_record(cells).expect("every row has as many cells as the header");
        };
        let goals: Vec<String> = self.goals.iter().map(|goal| format!("goal {goal}")).collect();
        let goals: Vec<&str> = goals.iter().map(String::as_str).collect();
        write(&[&["file", "student", "result"], &goals[..], &["reason", "notes"]].concat());
        for row in &self.answers {
            let who = [&row.file, row.student.as_deref().unwrap_or_default(), row.verdict()];
            let why = [row.reason.as_deref().unwrap_or_default(), &row.notes.join(" | ")];
            write(&[&who[..], &row.results().collect::<Vec<_>>(), &why].concat());
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into()
    }
}

/// An apostrophe tells a spreadsheet that what looks like a formula is text.
fn cell(text: &str) -> String {
    let text = visible(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
