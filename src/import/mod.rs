//! From the logs of a real cluster to its history, and from a history to a run of the model.
//!
//! Logs pass through in pieces of any size. Only the lines about membership are kept.

mod chronicle;
mod cluster;
mod corosync;
mod finding;
mod galera;
mod identity;
mod lines;
mod prefix;
mod print;
mod replay;
mod story;

use serde::{Deserialize, Serialize};

use self::corosync::Corosync;
pub use self::finding::{Finding, LogLine, findings_in};
use self::galera::Galera;
use self::lines::{LineReader, Lines};
pub use self::replay::replay;
use crate::model::limits;
use crate::play::Run;
pub use crate::syntax::FindingKind;
use crate::syntax::steers;

/// Lines about membership, in all the logs together.
const KEPT_LINES: usize = 200_000;
const FILES: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Corosync,
    Galera,
}

impl System {
    pub const ALL: &[Self] = &[Self::Corosync, Self::Galera];

    pub fn name(self) -> &'static str {
        match self {
            Self::Corosync => "corosync",
            Self::Galera => "galera",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Corosync => "Corosync",
            Self::Galera => "Galera",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("{0} Corosync writes “A new membership (…) was formed”, and Galera “view(view_id(…”.")]
    NoMembership(String),
    #[error(
        "The logs say who joined and left, but never who the members are. Include a “starting up” \
         line, or the “[QUORUM] Members” lines."
    )]
    NoMembers,
    #[error("The logs name too many nodes: the limit is 16.")]
    TooManyNodes,
    #[error("There are too many files: the limit is 1,000.")]
    TooManyFiles,
    #[error(
        "The logs have too many lines about membership: the limit is 200,000. Cut out the hours that matter."
    )]
    TooManyLines,
    #[error(
        "The history would be too long: the limits are 20,000 configurations, 100,000 entries and \
         2 MiB of text. Cut out the hours that matter."
    )]
    TooLong,
    #[error("The logs contradict one another, as those of two clusters would. {0}")]
    Contradictory(String),
}

/// What the logs say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub system: System,
    /// The history, with the story and the remarks as its notes.
    pub history: String,
    pub nodes: Vec<String>,
    /// The worst first, and the routine ones last.
    pub findings: Vec<Finding>,
    pub story: Vec<String>,
    /// What is missing from the logs, or was left out or guessed.
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct Importer {
    lines: Lines,
    readers: Readers,
}

struct File {
    name: String,
    /// Its first bytes, by which to tell why it has no membership line.
    head: Vec<u8>,
}

#[derive(Default)]
struct Readers {
    files: Vec<File>,
    corosync: Corosync,
    galera: Galera,
    /// Only that system's lines count. Without it, those of the system that has most.
    only: Option<System>,
}

impl LineReader for Readers {
    fn wants_every_line(&self) -> bool {
        self.galera.is_in_block()
    }

    fn read(&mut self, line: &str) -> Result<(), ImportError> {
        let file = self.files.len() - 1;
        if self.only != Some(System::Galera) {
            self.corosync.read(file, line)?;
        }
        if self.only != Some(System::Corosync) {
            self.galera.read(file, line)?;
        }
        if self.corosync.kept + self.galera.kept > KEPT_LINES {
            return Err(ImportError::TooManyLines);
        }
        Ok(())
    }
}

impl Importer {
    pub fn new(system: Option<System>) -> Self {
        Self { readers: Readers { only: system, ..Readers::default() }, ..Self::default() }
    }

    /// Begins the next log. Its name, which may be empty, names the node if its lines do not.
    pub fn begin(&mut self, name: &str) -> Result<(), ImportError> {
        self.end_file()?;
        if self.readers.files.len() == FILES {
            return Err(ImportError::TooManyFiles);
        }
        self.readers.files.push(File { name: name.to_owned(), head: Vec::new() });
        Ok(())
    }

    /// Reads on in the log that was begun last.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), ImportError> {
        let Some(file) = self.readers.files.last_mut() else { return Ok(()) };
        file.head.extend(bytes.iter().take(4 - file.head.len()));
        self.lines.feed(bytes, &mut self.readers)
    }

    fn end_file(&mut self) -> Result<(), ImportError> {
        self.lines.finish(&mut self.readers)?;
        self.readers.galera.end_file();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Imported, ImportError> {
        self.end_file()?;
        let Readers { files, corosync, galera, only } = self.readers;
        let (rings, views) = (corosync.files(), galera.files());
        let has_both = !rings.is_empty() && !views.is_empty();
        let most = if views.len() > rings.len() { System::Galera } else { System::Corosync };
        let system = only.unwrap_or(most);
        let (used, other) = match system {
            System::Corosync => (rings, System::Galera),
            System::Galera => (views, System::Corosync),
        };
        let mut is_used = vec![false; files.len()];
        used.iter().for_each(|&file| is_used[file] = true);
        let unused = files.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        let mut remarks =
            without_membership(&unused.map(|(file, _)| file).collect::<Vec<_>>(), system, has_both);
        if used.is_empty() {
            return Err(ImportError::NoMembership(remarks.join(" ")));
        }
        if has_both {
            let (title, name) = (other.title(), other.name());
            remarks.push(format!(
                "The logs also have lines of {title}, which are left out. For those, use “evs \
                 import --system {name}”."
            ));
        }
        let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
        let cluster = match system {
            System::Corosync => corosync.cluster(&names)?,
            System::Galera => galera.cluster(&names)?,
        };
        remarks.extend(cluster.remarks());
        cluster.check_size()?;
        let story = story::story(&cluster);
        let history = print::history(&cluster, system, story.iter().chain(&remarks));
        if history.len() > limits::TEXT_BYTES {
            return Err(ImportError::TooLong);
        }
        Run::parse(&history).map_err(|error| ImportError::Contradictory(error.message))?;
        let nodes = cluster.names.processes.iter().map(|name| name.as_str().to_owned()).collect();
        Ok(Imported { system, history, nodes, findings: Vec::new(), story, remarks })
    }
}

/// A sentence for each of the first few files, and one for the rest.
fn without_membership(files: &[&File], system: System, has_both: bool) -> Vec<String> {
    const NAMED: usize = 3;
    let sentence = |file: &&File| {
        let name = match file.name.as_str() {
            "" => "The text".to_owned(),
            name => format!("“{}”", name.replace(steers, "�")),
        };
        let lack = if has_both { format!(" of {}", system.title()) } else { String::new() };
        let cause = match file.head[..] {
            [] => " It is empty.",
            [0x1f, 0x8b, ..]
            | [0xfd, b'7', b'z', b'X']
            | [0x28, 0xb5, 0x2f, 0xfd]
            | [b'P', b'K', 3, 4] => " It is compressed: unpack it first.",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, ..] => {
                " It is not UTF-8 text: save it as that."
            }
            _ => "",
        };
        format!("{name} has no membership line{lack}.{cause}")
    };
    let mut sentences: Vec<String> = files.iter().take(NAMED).map(sentence).collect();
    if files.len() > NAMED {
        sentences.push(format!("Nor have {} more of the files.", files.len() - NAMED));
    }
    sentences
}

/// Imports texts that are at hand, each with its name.
pub fn import<'a>(
    logs: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Imported, ImportError> {
    let mut importer = Importer::default();
    for (name, bytes) in logs {
        importer.begin(name)?;
        importer.feed(bytes)?;
    }
    importer.finish()
}
