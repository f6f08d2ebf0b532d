//! Marks a whole class, from what a learning platform exports. The page and `evs mark` share it.

mod answer;
mod archive;
mod gradebook;
mod marker;
mod markup;
mod platform;
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::answer::Unreadable;
pub use self::gradebook::{Columns, Grade, Gradebook, StudentRow};
pub use self::marker::Marker;
use crate::lesson::{PersonalError, student_id};
use crate::syntax::{FileError, SyntaxError};

/// Of all that is handed over together, and of what an archive unpacks to.
pub const MOST_BYTES: usize = 64 << 20;
/// In a folder, an archive or a table.
pub const MOST_FILES: usize = 10_000;

/// A file as the teacher hands it over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// From the folder that was chosen, with `/` between the parts.
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Upload {
    fn has_extension(&self, wanted: &[&str]) -> bool {
        let extension = self.path.rsplit_once('.').map_or("", |(_, extension)| extension);
        wanted.iter().any(|it| extension.eq_ignore_ascii_case(it))
    }

    /// Whether it holds the answers of many.
    pub fn is_collection(&self) -> bool {
        self.has_extension(&["zip", "csv", "tsv"])
    }
}

/// Why nobody can be marked.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("The exercise does not play: {0}")]
    Exercise(#[from] SyntaxError),
    #[error("The exercise has no “goal” line. Give it first, and the answers after it.")]
    NoGoal,
    #[error(transparent)]
    Personal(#[from] PersonalError),
    #[error("“{0}” is too large: the limit is 64 MiB, packed or unpacked.")]
    TooLarge(String),
    #[error("“{0}” has too many answers: the limit is 10,000.")]
    TooMany(String),
    #[error("“{0}” cannot be read as a zip archive: {1}.")]
    Archive(String, zip::result::ZipError),
    #[error("“{0}” cannot be read. {1} In Excel, save it as CSV UTF-8.")]
    Table(String, FileError),
    #[error("“{0}” has no column “{1}”. Its columns are: {2}.")]
    NoColumn(String, String, String),
    #[error("There is no answer in “{0}”.")]
    Nobody(String),
}

/// One thing that was handed in.
#[derive(Clone, Debug)]
pub struct Submission {
    /// The file, or the table and its row.
    pub source: String,
    /// As the platform has them.
    pub name: Option<String>,
    pub id: Option<String>,
    /// Of a student's submissions, the one with the greatest is the latest.
    pub order: u64,
    pub is_late: bool,
    pub text: Result<String, Unreadable>,
}

impl Submission {
    /// One that no platform has put a name to.
    pub fn plain(source: &str, text: Result<String, Unreadable>) -> Self {
        Self { source: source.to_owned(), name: None, id: None, order: 0, is_late: false, text }
    }

    pub fn of_file(source: &str, bytes: &[u8]) -> Self {
        Self::plain(source, answer::text_of(source, bytes))
    }
}

/// What each student has handed in, earliest first. `files` are those of a folder, or a selection.
pub fn gather(
    files: Vec<Upload>,
    id_column: Option<&str>,
) -> Result<Vec<Vec<Submission>>, ClassError> {
    let (mut submissions, mut loose) = (Vec::new(), Vec::new());
    for file in files.into_iter().filter(|file| !platform::is_litter(&file.path)) {
        // In a student's name or folder, it is something that one student has handed in.
        if !file.is_collection() || !platform::is_nobodys(&file.path) {
            loose.push(Submission::of_file(&file.path, &file.bytes));
            continue;
        }
        let found = if file.bytes.len() > MOST_BYTES {
            return Err(ClassError::TooLarge(file.path));
        } else if file.has_extension(&["zip"]) {
            platform::named(archive::unpack(&file)?)
        } else {
            table::rows(&file, id_column)?
        };
        if found.is_empty() {
            return Err(ClassError::Nobody(file.path));
        }
        submissions.extend(found);
    }
    submissions.extend(platform::named(loose));
    Ok(by_student(submissions))
}

/// In the order in which each student first comes. Only an id joins submissions, since two
/// students may have one name.
fn by_student(submissions: Vec<Submission>) -> Vec<Vec<Submission>> {
    let (mut students, mut places) = (Vec::<Vec<Submission>>::new(), BTreeMap::new());
    for submission in submissions {
        let place = match submission.id.as_deref().map(student_id) {
            None => students.len(),
            Some(id) => *places.entry(id).or_insert(students.len()),
        };
        students.resize_with(students.len().max(place + 1), Vec::new);
        students[place].push(submission);
    }
    let in_order = |mut own: Vec<Submission>| {
        own.sort_by(|a, b| (a.is_late, a.order, &a.source).cmp(&(b.is_late, b.order, &b.source)));
        own
    };
    students.into_iter().map(in_order).collect()
}
