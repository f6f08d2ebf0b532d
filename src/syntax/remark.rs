//! Lines that play, but probably not as their author meant.

use std::fmt;
use std::ops::Range;

use super::error::{Fault, SyntaxError, quoted};
use super::script::Script;
use super::statement::Statement;
use super::token::{Kind, Token, Tokens};

/// Words of a sentence about processes, which nobody calls one.
const FILLERS: [&str; 8] = ["and", "or", "plus", "with", "are", "the", "nodes", "processes"];

/// A word of the `processes` line that has become the name of a process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Counted from 1.
    pub line: usize,
    pub span: Range<usize>,
    pub name: String,
    pub intent: Intent,
}

/// What the name was probably meant as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// `processes p, q and r`
    Word,
    /// `processes 3`
    Count,
    /// `processes p1-p5`
    Range,
    /// `processes p q -- two nodes`
    Comment,
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = quoted(&self.name);
        let (taken, advice) = match self.intent {
            Intent::Word => ("is taken as the name of a process", "List only names"),
            Intent::Count => ("is taken as the name of one process, not as a count", "Name each"),
            Intent::Range => ("is taken as the name of one process, not as a range", "Name each"),
            Intent::Comment => {
                let taken = "and any words after it are taken as names of processes";
                return write!(formatter, "{name} {taken}. A comment begins with #.");
            }
        };
        write!(formatter, "{name} {taken}. {advice}, as in “processes p q r”.")
    }
}

impl Remark {
    /// The remark with its column, to be shown at its place in `text` as an error is.
    pub fn placed(&self, text: &str) -> SyntaxError {
        Fault::new(self.span.clone(), self.to_string()).on_line(text, self.line)
    }
}

impl Script {
    pub fn remarks(&self) -> Vec<Remark> {
        let mut lines = self.lines().iter();
        let Some(line) = lines.find(|it| matches!(it.statement, Statement::Processes(_))) else {
            return Vec::new();
        };
        let tokens = Tokens::new(self.text(), line.span.clone()).skip(1);
        let names: Vec<Token> = tokens.filter(|token| token.kind == Kind::Word).collect();
        let is_comment = |name: &Token| name.is("-") || name.text.starts_with("--");
        let comment = names.iter().position(is_comment).unwrap_or(names.len());
        let is_filler = |name: &Token| FILLERS.iter().any(|filler| name.is(filler));
        let is_alone = names[..comment].iter().filter(|name| !is_filler(name)).count() == 1;
        let remark = |(index, name): (usize, &Token)| {
            let intent = match name.text.split_once('-') {
                _ if index == comment => Intent::Comment,
                _ if is_filler(name) => Intent::Word,
                _ if is_alone && name.text.parse::<u32>().is_ok() => Intent::Count,
                Some((from, to)) if is_alone && is_range(from, to) => Intent::Range,
                _ => return None,
            };
            let (span, name) = (name.span.clone(), name.text.to_string());
            Some(Remark { line: line.number, span, name, intent })
        };
        names.iter().enumerate().take(comment + 1).filter_map(remark).collect()
    }
}

/// `a-e`, `1-5` or `p1-p5`, but not `node-1`.
fn is_range(from: &str, to: &str) -> bool {
    let stem = |end: &str| end.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned();
    let are_numbered = stem(from) != from && stem(to) != to;
    let are_letters = [from, to].iter().all(|end| end.len() == 1 && stem(end) == *end);
    are_letters || are_numbered && stem(from) == stem(to)
}
