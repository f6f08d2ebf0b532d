//! Bad input, as standard error shows it.

use std::fmt;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::Exit;
use crate::syntax::{SyntaxError, is_line_break, visible};

pub(super) type Result<T> = std::result::Result<T, Error>;

/// A line is quoted up to this many characters in its fault, and as many after it.
const QUOTED_CHARACTERS: usize = 60;

#[derive(Debug, Serialize)]
pub(super) struct Error {
    message: String,
    #[serde(skip)]
    file: Option<String>,
    #[serde(flatten)]
    place: Option<Box<Excerpt>>,
}

#[derive(Debug, Serialize)]
struct Excerpt {
    line: usize,
    column: usize,
    /// The line before, in and after the fault.
    #[serde(skip)]
    parts: [String; 3],
}

impl Error {
    /// `message` gives the cause in whole sentences.
    pub(super) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), file: None, place: None }
    }

    pub(super) fn unreadable(cause: io::Error) -> Self {
        Self::new(format!("The file cannot be read: {cause}."))
    }

    /// A fault in `text`, which is quoted.
    pub(super) fn placed(error: SyntaxError, text: &str) -> Self {
        let SyntaxError { line, column, span, message } = error;
        let before = text[..span.start].rsplit(is_line_break).next().unwrap_or_default();
        let parts = [
            visible(before.trim_start_matches('\u{feff}')),
            clipped(&text[span.clone()]),
            clipped(&text[span.end..]),
        ];
        Self { message, file: None, place: Some(Box::new(Excerpt { line, column, parts })) }
    }

    pub(super) fn in_file(self, name: &str) -> Self {
        Self { file: Some(name.to_owned()), ..self }
    }

    /// Prints the error.
    pub(super) fn report(&self) -> Exit {
        self.print(Level::ERROR);
        Exit::BadInput
    }

    /// Prints it as something that stops nothing.
    pub(super) fn remark(&self) {
        self.print(Level::WARNING.with_name("remark"));
    }

    fn print(&self, level: Level<'_>) {
        let title = level.primary_title(visible(&self.message));
        let file = self.file.as_deref().map(visible);
        let group = match self.place.as_deref() {
            Some(Excerpt { line, parts, .. }) => {
                let fault = parts[0].len()..parts[0].len() + parts[1].len();
                let snippet = Snippet::source(parts.concat()).path(file).line_start(*line);
                title.element(snippet.annotation(AnnotationKind::Primary.span(fault)))
            }
            None => title.elements(file.map(Origin::path)),
        };
        // There is nowhere left to say that standard error is closed.
        _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
    }
}

/// The place and the cause on one line, without the file's name.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "line {}, column {}: ", place.line, place.column)?;
        }
        formatter.write_str(&self.message)
    }
}

fn clipped(text: &str) -> String {
    let mut line = text.chars().take_while(|&character| !is_line_break(character));
    let kept: String = line.by_ref().take(QUOTED_CHARACTERS).collect();
    visible(&kept) + if line.next().is_some() { "…" } else { "" }
}
