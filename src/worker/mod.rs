//! What the page's web worker does: the work that is too slow, or too large, for the page itself.
//!
//! Nothing here touches the browser. `bin/worker.rs` and `www/background.js` carry the messages.

mod exploration;
mod message;

use exploration::Exploration;
pub use message::{MOST_PROCESSES, Question, Reply, Request, Tone};

#[derive(Default)]
pub struct Worker {
    /// The latest search, which is kept for its witnesses.
    exploration: Option<Exploration>,
}

impl Worker {
    /// Answers at once, unless the request starts a search or comes too late.
    pub fn handle(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Search(question) => {
                self.exploration = None;
                match Exploration::new(&question) {
                    Ok(exploration) => self.exploration = Some(exploration),
                    Err(text) => return Some(Reply::Failure { text }),
                }
                None
            }
            Request::Stop => self.exploration.as_mut()?.stop(),
            Request::Witness(index) => self.exploration.as_ref()?.witness(index),
            Request::Export { scenario, export } => Some(match export.write_scenario(&scenario) {
                Ok(text) => Reply::File { text },
                Err(error) => Reply::Failure { text: error.to_string() },
            }),
        }
    }

    /// Works on the search for as long as `has_time`, and reports. `None` if there is no more to do.
    pub fn resume(&mut self, has_time: impl FnMut() -> bool) -> Option<Reply> {
        self.exploration.as_mut()?.resume(has_time)
    }
}
