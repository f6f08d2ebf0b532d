//! The rows of a CSV or TSV file, as a quiz or a form exports it.

use std::collections::BTreeMap;

use super::answer::looks_like_answer;
use super::{ClassError, MOST_FILES, Submission, Unreadable, Upload};
use crate::syntax::{is_fence, utf8_text};

/// Headings in lower case, the best first.
const IDS: [&str; 12] = [
    "id number",
    "student id",
    "student number",
    "sis user id",
    "sis_id",
    "sis login id",
    "id",
    "username",
    "identifier",
    "email address",
    "email",
    "e-mail",
];
const NAMES: [&str; 5] = ["name", "full name", "student", "student name", "your name"];
const GIVEN_NAMES: [&str; 2] = ["first name", "given name"];
const FAMILY_NAMES: [&str; 3] = ["last name", "surname", "family name"];
/// The rows that Canvas and Moodle put among the students'.
const SUMMARIES: [&str; 2] = ["points possible", "overall average"];

type Record = (u64, Vec<String>);

pub(super) fn rows(file: &Upload, id_column: Option<&str>) -> Result<Vec<Submission>, ClassError> {
    let text = utf8_text(&file.bytes).map_err(|it| ClassError::Table(file.path.clone(), it))?;
    let delimiter = [b',', b';', b'\t'].into_iter().max_by_key(|&it| evenness(text, it));
    let records: Vec<_> = records(text, delimiter.unwrap_or(b',')).take(MOST_FILES + 100).collect();
    let start = header_row(&records, id_column);
    let headings: Vec<_> =
        start.iter().flat_map(|&at| &records[at].1).map(|it| it.to_lowercase()).collect();
    let mut body: Vec<_> = records[start.map_or(0, |at| at + 1)..].iter().collect();
    body.retain(|(_, cells)| !SUMMARIES.iter().any(|it| cells[0].eq_ignore_ascii_case(it)));
    if body.len() > MOST_FILES {
        return Err(ClassError::TooMany(file.path.clone()));
    }
    let column = |wanted: &[&str]| {
        let mut found = wanted.iter().filter_map(|name| headings.iter().position(|it| it == name));
        found.find(|&at| body.iter().any(|(_, cells)| cell(cells, Some(at)).is_some()))
    };
    let id = match id_column {
        None => column(&IDS),
        Some(name) => Some(column(&[&name.trim().to_lowercase()]).ok_or_else(|| {
            ClassError::NoColumn(file.path.clone(), name.to_owned(), headings.join(", "))
        })?),
    };
    let name =
        column(&NAMES).map_or([column(&GIVEN_NAMES), column(&FAMILY_NAMES)], |it| [Some(it), None]);
    let attempt = column(&["attempt"]);
    // Moodle repeats the question in each row, with the teacher's link in it.
    let is_question = |at: usize| headings.get(at).is_some_and(|it| it.starts_with("question"));
    let has_responses = headings.iter().any(|it| it.starts_with("response"));
    let submission = |(line, cells): &Record| {
        let own = cells.iter().enumerate().filter(|&(at, _)| !(has_responses && is_question(at)));
        let answers: Vec<_> =
            own.map(|(_, it)| it.as_str()).filter(|it| looks_like_answer(it)).collect();
        let text =
            if answers.is_empty() { Err(Unreadable::EmptyRow) } else { Ok(answers.join("\n\n")) };
        let name: Vec<_> = name.iter().filter_map(|&at| cell(cells, at)).collect();
        Submission {
            name: (!name.is_empty()).then(|| name.join(" ")),
            id: cell(cells, id).map(str::to_owned),
            order: cell(cells, attempt).and_then(|it| it.parse().ok()).unwrap_or(*line),
            ..Submission::plain(&format!("{}, line {line}", file.path), text)
        }
    };
    Ok(body.into_iter().map(submission).collect())
}

fn cell(cells: &[String], column: Option<usize>) -> Option<&str> {
    cells.get(column?).map(String::as_str).filter(|cell| !cell.is_empty())
}

/// Those that are neither blank nor a code fence, each with the number of its line.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let records =
        reader.into_records().map(|record| record.expect("the text is UTF-8, of any shape"));
    let numbered = records.map(|record| {
        let line = record.position().map_or(0, csv::Position::line);
        (line, record.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>())
    });
    numbered.filter(|(_, cells)| match &cells[..] {
        [only] if is_fence(only) && !only.contains('\n') => false,
        _ => cells.iter().any(|cell| !cell.is_empty()),
    })
}

/// How many of the first rows that delimiter cuts into the same number of cells, and that number.
fn evenness(text: &str, delimiter: u8) -> Option<(usize, usize)> {
    let mut rows = BTreeMap::<usize, usize>::new();
    records(text, delimiter)
        .take(200)
        .for_each(|(_, cells)| *rows.entry(cells.len()).or_default() += 1);
    rows.into_iter().filter(|&(width, _)| width > 1).map(|(width, count)| (count, width)).max()
}

/// The first row with a heading that is known. Failing that, the first that is as wide as the first
/// answer's, and before it.
fn header_row(records: &[Record], id_column: Option<&str>) -> Option<usize> {
    let known =
        || IDS.iter().chain(&NAMES).chain(&FAMILY_NAMES).copied().chain(id_column.map(str::trim));
    let is_heading = |cell: &String| known().any(|it| it.to_lowercase() == cell.to_lowercase());
    records.iter().position(|(_, cells)| cells.iter().any(is_heading)).or_else(|| {
        let first =
            records.iter().position(|(_, cells)| cells.iter().any(|it| looks_like_answer(it)))?;
        records[..first].iter().position(|(_, cells)| cells.len() == records[first].1.len())
    })
}
