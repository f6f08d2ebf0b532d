//! What the reducer may read of its surroundings, and what it asks to have done to them.

use serde::{Deserialize, Serialize};

use super::{Action, ChosenFile, Job, Notice, RecordKey};
use crate::worker::Request;

/// The browser, or a test. Reading it changes nothing.
pub trait Host {
    fn address(&self) -> String;
    fn stored(&self, key: &str) -> Result<Option<String>, Blocked>;
    fn stored_keys(&self) -> Result<Vec<String>, Blocked>;
    /// Milliseconds since 1970.
    fn now(&self) -> u64;
    fn prefers_stillness(&self) -> bool;
}

/// The browser denies the page its storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocked;

/// What a tab keeps with its address, and gives back after a reload or the browser's Back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TabMemory {
    pub work: Option<RecordKey>,
    pub presenting: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Writes a record, or removes it. Answered by [`Report::Stored`](super::Report::Stored).
    Store(RecordKey, Option<String>),
    /// Asks the browser not to clear the site's storage of its own accord.
    AskToKeepStorage,
    /// Adds an entry to the tab's history, so that the browser's Back returns to the last one.
    NewHistoryEntry,
    /// Rewrites the address of the current entry.
    Address(String),
    Remember(TabMemory),
    /// Answered by [`Report::Paused`](super::Report::Paused) once these stop coming, so that
    /// saving never slows a step or a keystroke.
    AwaitPause,
    /// A file of the release, answered by [`Report::Fetched`](super::Report::Fetched).
    Fetch(String),
    /// A file that a link names, answered by [`Report::Hosted`](super::Report::Hosted).
    FetchHosted {
        address: String,
        is_elsewhere: bool,
    },
    /// Answered by `done`, or by [`Report::NotCopied`](super::Report::NotCopied).
    Copy {
        text: String,
        done: Notice,
    },
    Download {
        name: String,
        text: String,
    },
    /// Turns an SVG into a PNG, and saves that.
    DownloadPng {
        name: String,
        svg: String,
    },
    /// Sends a request, and then any files, to the job's worker, which is started if there is none.
    /// Answered by [`Report::Worker`](super::Report::Worker).
    AskWorker {
        job: Job,
        request: Box<Request>,
        files: Option<Vec<ChosenFile>>,
    },
    /// Ends the job's worker, if it has one. No further reply of it is reported.
    EndWorker(Job),
    /// Applies another action, as if the user had taken it.
    Dispatch(Action),
    /// The run or the position has changed.
    Announce,
}

/// Whether the browser's Back should return to the work that is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TabEntry {
    New,
    /// The browser has made the entry itself.
    Same,
}
