//! What the page's web worker does: the work that is too slow, or too large, for the page itself.
//!
//! Nothing here touches the browser. `bin/worker.rs` and `www/background.js` carry the messages.

mod exploration;
mod marking;
mod message;

use exploration::Exploration;
use marking::Marking;
pub use message::{MOST_PROCESSES, Reply, Request, SearchQuery, Severity};

use crate::import::{Importer, replay};
use crate::play::Run;
use crate::syntax::SyntaxError;

use crate::diagram::export::worksheet;
use crate::lesson::Personal;

#[derive(Default)]
pub struct Worker {
    /// The latest search, which is kept for its witnesses.
    exploration: Option<Exploration>,
    importer: Importer,
    marking: Option<Marking>,
}

impl Worker {
    /// Answers at once, unless the request starts a search or a marking, or comes too late.
    pub fn handle(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Search(query) => {
                self.exploration = None;
                match Exploration::new(&query) {
                    Ok(exploration) => self.exploration = Some(exploration),
                    Err(text) => return Some(Reply::Failure { text }),
                }
                None
            }
            Request::Worksheet { first, count } => {
                Some(Reply::File { text: worksheet(first, count) })
            }
            Request::Task { story, id } => {
                Some(task(&story, id).unwrap_or_else(|text| Reply::Failure { text }))
            }
            Request::Mark { exercise, files, id_column } => {
                let marking = Marking::new(&exercise, files, id_column.as_deref());
                marking.map(|it| self.marking = Some(it)).err().map(|error| Reply::of(Err(error)))
            }
            Request::Stop => self.exploration.as_mut()?.stop(),
            Request::Witness(index) => self.exploration.as_ref()?.witness(index),
            Request::Export { scenario, export } => {
                Some(Reply::of(export.write_scenario(&scenario)))
            }
            Request::Replay(text) => Some(Reply::of(replayed(&text))),
        }
    }

    /// Begins the next log of an import. Only a failure is answered.
    pub fn begin_log(&mut self, name: &str) -> Option<Reply> {
        self.importer.begin(name).err().map(|error| Reply::of(Err(error)))
    }

    pub fn read_log(&mut self, bytes: &[u8]) -> Option<Reply> {
        self.importer.feed(bytes).err().map(|error| Reply::of(Err(error)))
    }

    pub fn end_logs(&mut self) -> Reply {
        Reply::of(std::mem::take(&mut self.importer).finish().map(|imported| imported.history))
    }

    /// Works on the search or the marking for as long as `has_time`, and reports. `None` if there is no more to do.
    pub fn resume(&mut self, has_time: impl FnMut() -> bool) -> Option<Reply> {
        match &mut self.marking {
            Some(marking) => {
                marking.resume(has_time).or_else(|| self.marking.take().map(Marking::finish))
            }
            None => self.exploration.as_mut()?.resume(has_time),
        }
    }
}

impl Reply {
    fn of(file: Result<String, impl ToString>) -> Self {
        match file {
            Ok(text) => Self::File { text },
            Err(error) => Self::Failure { text: error.to_string() },
        }
    }
}

fn replayed(text: &str) -> Result<String, String> {
    let told = |SyntaxError { line, span, message, .. }| {
        format!("“{}”, in line {line}: {message}", &text[span])
    };
    let run = Run::parse(text).map_err(told)?;
    replay(run.script(), run.written().ok_or("This is a run already.")?).map_err(told)
}

fn task(story: &str, id: Option<String>) -> Result<Reply, String> {
    let run = Run::parse(story).map_err(|error| error.to_string())?;
    let personal = Personal::of(&run).map_err(|error| error.to_string())?;
    Ok(Reply::Task { tasks: personal.tasks(), exercise: id.map(|id| personal.task(&id)) })
}
