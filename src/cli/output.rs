//! Standard output, on which users' text cannot steer the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use serde::Serialize;

use super::error::{Error, Result};
use crate::play::report::json;
use crate::syntax::visible;

pub(super) struct Output(BufWriter<Stdout>);

impl Default for Output {
    fn default() -> Self {
        Self(BufWriter::new(io::stdout()))
    }
}

impl Output {
    /// One line, whatever characters it contains.
    pub(super) fn line(&mut self, line: impl Display) -> Result<()> {
        written(writeln!(self.0, "{}", visible(&line.to_string())))
    }

    /// A whole file: byte for byte, unless a terminal would interpret it.
    pub(super) fn document(&mut self, text: &str) -> Result<()> {
        if self.0.get_ref().is_terminal() {
            return text.lines().try_for_each(|line| self.line(line));
        }
        written(self.0.write_all(text.as_bytes()))
    }

    /// An object with a `version` field and then the fields of `body`.
    pub(super) fn json(&mut self, body: &impl Serialize) -> Result<()> {
        self.document(&json(body))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        written(self.0.flush())
    }
}

/// A reader that has had enough, such as `head`, is no error, and changes no exit status.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("The result cannot be written: {error}.")))
        }
        _ => Ok(()),
    }
}
