//! `evs mark`

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::input::Source;
use super::{Exit, Options, Output};
use crate::class::{
    ClassError, Grade, Gradebook, HandedIn, MOST_BYTES, MOST_FILES, Marker, Spreadsheet,
    StudentRow, Submission, Unreadable, Upload,
};
use crate::syntax::is_link;

/// Mark students' answers to an exercise
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The teacher's file or link
    exercise: PathBuf,
    /// Each one answer (a path, - for standard input, or a link in quotes) or a class: a folder, a
    /// .zip, a .csv or a .tsv
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// Print the rows as CSV
    #[arg(long)]
    csv: bool,
    /// Print the rows as CSV that Excel opens rightly
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    excel: bool,
    /// Print the scores as the CSV that this platform's gradebook imports
    #[arg(long = "for", value_name = "PLATFORM", conflicts_with_all = ["csv", "excel", "json"])]
    platform: Option<Platform>,
    /// The heading of the column with the students' ids, if it is not found by itself
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Platform {
    Canvas,
    Moodle,
}

impl Arguments {
    fn spreadsheet(&self) -> Option<Spreadsheet> {
        match self.platform {
            Some(Platform::Canvas) => Some(Spreadsheet::Canvas),
            Some(Platform::Moodle) => Some(Spreadsheet::Moodle),
            None if self.excel => Some(Spreadsheet::Excel),
            None => self.csv.then_some(Spreadsheet::Csv),
        }
    }

    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        if self.csv && options.json {
            return Err(Error::new("Give --csv or --json, not both."));
        }
        let source = Source::read(&self.exercise)?;
        let exercise = source.open(options)?;
        let handed_in = (1..).zip(&self.answers).map(|(place, path)| {
            Ok(match class_at(path)? {
                Some(files) => HandedIn::Files(path.display().to_string(), files),
                None => HandedIn::One(Box::new(one_answer(path, place))),
            })
        });
        let handed_in = handed_in.collect::<Result<_>>()?;
        let marker = Marker::new(&exercise, options.rules, handed_in, self.id_column.as_deref());
        let blame = |error: ClassError| match error {
            ClassError::NoGoal | ClassError::OneTask | ClassError::Personal(_) => {
                source.error(&error.to_string())
            }
            _ => Error::new(error),
        };
        let book = marker.map_err(blame)?.finish();
        if options.json {
            output.json(&book)?;
        } else if let Some(spreadsheet) = self.spreadsheet() {
            output.document(&book.written(spreadsheet))?;
            let left = book.left_to_teacher(spreadsheet);
            book.remarks.iter().chain(&left).for_each(|remark| Error::new(remark).remark());
        } else {
            let mut lines = book.answers.iter().map(line).chain(summary(&book));
            lines.try_for_each(|line| output.line(line))?;
        }
        Ok(if book.count(Grade::Won) == book.answers.len() { Exit::Fine } else { Exit::Found })
    }
}

/// No more is read than any limit lets through.
fn read(opened: io::Result<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    opened?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn one_answer(path: &Path, place: usize) -> Submission {
    let argument = path.to_string_lossy();
    if is_link(&argument) && !path.exists() {
        // A link is too long for a row, so it goes by its place among the answers.
        return Submission::new(&format!("<link {place}>"), Ok(argument.into_owned()));
    }
    match if argument == "-" { read(Ok(io::stdin())) } else { read(File::open(path)) } {
        Ok(bytes) => Submission::of_file(&argument, &bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Submission::new(&argument, Err(Unreadable::NotRead("there is no such file".to_owned())))
        }
        Err(error) => Submission::new(&argument, Err(Unreadable::NotRead(error.to_string()))),
    }
}

/// The files of a folder, or an archive or a table. `None` for a single answer.
fn class_at(path: &Path) -> Result<Option<Vec<Upload>>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (mut files, whole) = (Vec::new(), Upload { path: name, bytes: Vec::new() });
    if path.is_dir() {
        add_folder(path, "", &mut files, &mut 0)?;
    } else if whole.is_collection() {
        files.push(Upload { bytes: read(File::open(path)).map_err(unread(path))?, ..whole });
    } else {
        return Ok(None);
    }
    Ok(Some(files))
}

fn unread(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(format!("“{}” cannot be read: {error}.", path.display()))
}

fn add_folder(
    folder: &Path,
    prefix: &str,
    files: &mut Vec<Upload>,
    total: &mut usize,
) -> Result<()> {
    for entry in fs::read_dir(folder).map_err(unread(folder))? {
        let entry = entry.map_err(unread(folder))?;
        let (file, path) =
            (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            files.push(Upload { path: format!("{path}/"), bytes: Vec::new() });
            add_folder(&file, &format!("{path}/"), files, total)?;
        } else {
            let bytes = read(File::open(&file)).map_err(unread(&file))?;
            *total += bytes.len();
            files.push(Upload { path, bytes });
        }
        if *total > MOST_BYTES {
            return Err(Error::new(ClassError::TooLarge(folder.display().to_string())));
        } else if files.len() > MOST_FILES {
            return Err(Error::new(ClassError::TooMany(folder.display().to_string())));
        }
    }
    Ok(())
}

/// The verdict comes first, where nothing that a student writes can imitate it.
fn line(row: &StudentRow) -> String {
    let name = row.who().unwrap_or("no name");
    let id = row.id.as_ref().map(|id| format!(" [{id}]")).unwrap_or_default();
    let mut parts = vec![format!("{}: {name}{id} ({})", row.grade.name(), row.file)];
    parts.push(format!("goals: {}", row.results().collect::<Vec<_>>().join(", ")));
    parts.extend(row.reason.iter().chain(&row.remarks).cloned());
    parts.extend(row.group.map(|it| format!("same run: {it}")));
    parts.extend(row.notes.iter().map(|note| format!("note: {note}")));
    parts.join(" | ")
}

fn summary(book: &Gradebook) -> Vec<String> {
    let grades = [Grade::Won, Grade::Lost, Grade::Unreadable].into_iter();
    let grades = grades.chain(Some(Grade::SetAside).filter(|&it| book.count(it) > 0));
    let counts: Vec<_> = grades.map(|it| format!("{} {}", book.count(it), it.name())).collect();
    let remarks = book.remarks.iter().map(|remark| format!("remark: {remark}"));
    let stopped = book.stopped().filter(|&(_, count)| count > 0);
    let stopped = stopped.map(|(goal, count)| format!("stopped {count}: {goal}"));
    let groups =
        (1..).zip(book.groups()).map(|(number, size)| format!("same run {number}: {size} answers"));
    [format!("total: {}", counts.join(", "))]
        .into_iter()
        .chain(remarks)
        .chain(stopped)
        .chain(groups)
        .collect()
}
