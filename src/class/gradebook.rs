//! The marks of a class, and the same as CSV.

use serde::{Deserialize, Serialize};

use crate::syntax::visible;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gradebook {
    pub goals: Vec<String>,
    pub answers: Vec<StudentRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudentRow {
    pub file: String,
    /// As the platform has them.
    pub name: Option<String>,
    pub id: Option<String>,
    /// The name with which the answer is signed.
    pub student: Option<String>,
    pub won: bool,
    #[serde(rename = "standing")]
    pub grade: Grade,
    /// For each goal, whether it is met, if that can be told.
    pub goals: Vec<Option<bool>>,
    pub reason: Option<String>,
    pub notes: Vec<String>,
    /// What the teacher should know of how the row came about.
    pub remarks: Vec<String>,
    /// The same for all who took the same steps, if several did.
    pub group: Option<usize>,
    /// What follows the `#` of a link that replays the answer.
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Won,
    Lost,
    /// There is no run to judge.
    Unreadable,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "not won",
            Self::Unreadable => "unreadable",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    /// For answers that are named one by one, of which one that cannot be read is not won.
    Plain,
    Class,
}

impl StudentRow {
    pub fn result(&self, columns: Columns) -> &'static str {
        let is_lost = columns == Columns::Plain && !self.won;
        if is_lost { Grade::Lost.name() } else { self.grade.name() }
    }

    pub fn results(&self) -> impl Iterator<Item = &'static str> {
        self.goals.iter().map(|goal| match goal {
            Some(true) => "met",
            Some(false) => "unmet",
            None => "unknown",
        })
    }
}

impl Gradebook {
    pub fn count(&self, grade: Grade) -> usize {
        self.answers.iter().filter(|row| row.grade == grade).count()
    }

    /// How many answers leave each goal unmet.
    pub fn stopped(&self) -> impl Iterator<Item = (&str, usize)> {
        let count =
            |goal: usize| self.answers.iter().filter(|it| it.goals[goal] == Some(false)).count();
        self.goals.iter().enumerate().map(move |(goal, text)| (text.as_str(), count(goal)))
    }

    /// The size of each group of identical runs, from the first.
    pub fn groups(&self) -> Vec<usize> {
        let size = |group| self.answers.iter().filter(|row| row.group == Some(group)).count();
        (1..).map(size).take_while(|&size| size > 0).collect()
    }

    /// Excel takes a file for UTF-8 only if it has a byte-order mark.
    pub fn for_excel(&self) -> String {
        format!("\u{feff}{}", self.written(Columns::Class, csv::Terminator::CRLF))
    }

    pub fn csv(&self, columns: Columns) -> String {
        self.written(columns, csv::Terminator::Any(b'\n'))
    }

    fn written(&self, columns: Columns, terminator: csv::Terminator) -> String {
        // Quotes keep a cell whole in a spreadsheet that splits lines at semicolons.
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder
            .quote_style(csv::QuoteStyle::Always)
            .terminator(terminator)
            .from_writer(Vec::new());
        let mut write = |[plain, class]: [&[&str]; 2]| {
            let cells = plain.iter().chain(class.iter().filter(|_| columns == Columns::Class));
            writer.write_record(cells.map(|it| cell(it))).expect("rows are as wide as the header");
        };
        let goals: Vec<String> = self.goals.iter().map(|goal| format!("goal {goal}")).collect();
        let goals: Vec<&str> = goals.iter().map(String::as_str).collect();
        let plain = [&["file", "student", "result"], &goals[..], &["reason", "notes"]].concat();
        write([&plain, &["name", "id", "same run", "remarks"]]);
        for row in &self.answers {
            let [student, reason, name, id] = [&row.student, &row.reason, &row.name, &row.id]
                .map(|it| it.as_deref().unwrap_or_default());
            let (who, notes) =
                ([row.file.as_str(), student, row.result(columns)], row.notes.join(" | "));
            let plain = [&who[..], &row.results().collect::<Vec<_>>(), &[reason, &notes]].concat();
            let group = row.group.map(|group| group.to_string()).unwrap_or_default();
            write([&plain, &[name, id, &group, &row.remarks.join(" ")]]);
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
