//! How the simulation talks to a program.

use std::io;

/// One life of one node.
pub trait Node {
    /// Takes a line and gives one back, both without a line end. An error says what the node did
    /// instead, as a sentence that its name will begin: "exited with status 1."
    fn answer(&mut self, input: &str) -> Result<String, String>;

    /// The end of what it has logged.
    fn log(&mut self) -> String {
        String::new()
    }
}

pub trait Program: Sync {
    /// A node that has had no input yet. Dropping it ends its life.
    fn start(&self) -> io::Result<Box<dyn Node>>;
}

impl<F: FnMut(&str) -> String> Node for F {
    fn answer(&mut self, input: &str) -> Result<String, String> {
        Ok(self(input))
    }
}

/// A function that makes nodes is a program which runs inside this process.
impl<F: Fn() -> N + Sync, N: Node + 'static> Program for F {
    fn start(&self) -> io::Result<Box<dyn Node>> {
        Ok(Box::new(self()))
    }
}

/// A node broke the protocol or went past a limit, which ends the run at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misbehaviour {
    /// In whole sentences.
    pub cause: String,
    pub last_input: String,
    pub log: String,
}

/// The start of a program's text, in quotation marks.
pub fn quoted(text: &str) -> String {
    format!("“{}”", clipped(text, 160))
}

pub(super) fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
