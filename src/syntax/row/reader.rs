//! Reads a line of rows.

use std::ops::Range;

use super::scanner::{Colons, Scanner};
use super::{WrittenEntry, WrittenRow, name_or_label};
use crate::model::{Label, Mode, ProcessId, ProcessSet, limits};
use crate::syntax::characters::is_name_character;
use crate::syntax::declared::Declared;
use crate::syntax::error::{Fault, Parsed, quoted};
use crate::syntax::keyword::Keyword;
use crate::syntax::reader::choice;
use crate::syntax::statement::{Line, Statement, Status};
use crate::syntax::step;
use crate::syntax::token::{Kind, Token};

const STATUSES: [Status; 4] =
    [Status::Failed, Status::Blocked, Status::Changing, Status::Operational];
const ENTRIES: &str =
    "An entry is a label, send(m), crash, or a configuration such as V{p,q} or T{p}.";
/// Room for an IPv6 address and a number.
const ID_CHARACTERS: usize = 64;

/// Reads the bytes `line` of `text` if they are rows. Also gives the names that they introduce.
pub(in crate::syntax) fn read(
    text: &str,
    line: Range<usize>,
    number: usize,
    declared: &Declared,
) -> Parsed<Option<(Line, Vec<Label>)>> {
    let scanner = Scanner { text: &text[..line.end], position: line.start };
    let Some(start) = scanner.start_of_rows(declared)? else { return Ok(None) };
    let mut reader = RowReader { scanner, names: declared.names.processes.clone() };
    let mut rows = Vec::new();
    while let Some(token) = reader.scanner.next(Colons::AreSigns) {
        if !token.is("|") && !reader.skips_unplayed(&token) {
            rows.push(reader.row(&token)?);
        }
    }
    let span = start..reader.scanner.position;
    if rows.is_empty() {
        return Err(Fault::new(span, "A row is missing. The form is “NAME: ENTRY …”."));
    }
    let introduced = reader.names.split_off(declared.names.processes.len());
    Ok(Some((Line { number, span, statement: Statement::Rows(rows) }, introduced)))
}

impl Scanner<'_> {
    /// Where the first row begins, unless the line is of another kind.
    fn start_of_rows(mut self, declared: &Declared) -> Parsed<Option<usize>> {
        let is_history = declared.in_rows.is_some();
        let is_run = !is_history && !declared.names.processes.is_empty();
        let Some(first) = self.next(Colons::AreSigns) else { return Ok(None) };
        if first.kind != Kind::Word {
            return Ok((first.is("|") && !is_run).then_some(first.span.start));
        }
        let status = self.word();
        if !self.takes(":") {
            return Ok(None);
        }
        let may_be_status =
            |word: &Token| is_history || STATUSES.iter().any(|it| word.is(it.name()));
        match (Keyword::find(&first.text), status) {
            (Some(_), None) if is_history => Err(first.that(
                "is a keyword, which takes no colon. For a process of that name, put “|” before it.",
            )),
            (Some(_), _) => Ok(None),
            (None, Some(word)) if !may_be_status(&word) => Ok(None),
            _ if !is_run => Ok(Some(first.span.start)),
            _ if declared.find_process(&first.text).is_none() => Ok(None),
            _ => Err(first.that(
                "begins a row, which only a history has. To claim the row of this run, put “expect” \
                 before it. To write a history, delete the “processes” line and the steps.",
            )),
        }
    }
}

struct RowReader<'a> {
    scanner: Scanner<'a>,
    names: Vec<Label>,
}

impl RowReader<'_> {
    /// A story's ending may close with `| unplayed: 2`, which is no row.
    fn skips_unplayed(&mut self, name: &Token) -> bool {
        let mut ahead = self.scanner;
        let is_count = name.text == "unplayed"
            && ahead.takes(":")
            && ahead.word().is_some_and(|count| count.text.parse::<u32>().is_ok())
            && ahead.next(Colons::AreSigns).is_none();
        if is_count {
            self.scanner = ahead;
        }
        is_count
    }

    fn process(&mut self, name: &Token) -> Parsed<ProcessId> {
        let label = name_or_label(name)?;
        let index = self.names.iter().position(|known| *known == label).unwrap_or(self.names.len());
        if index == limits::PROCESSES {
            return Err(name.that("is one process too many: the limit is 16 processes."));
        }
        if index == self.names.len() {
            self.names.push(label);
        }
        Ok(ProcessId(index as u8))
    }

    fn row(&mut self, name: &Token) -> Parsed<WrittenRow> {
        let status = self.scanner.word();
        if name.kind != Kind::Word || !self.scanner.takes(":") {
            return Err(name.that("does not begin a row. The form is “NAME: ENTRY …”."));
        }
        let process = self.process(name)?;
        let status = status.map(|word| choice(&word, "a status", &STATUSES, Status::name));
        let has_failed = status.transpose()? == Some(Status::Failed);
        let mut entries = Vec::new();
        while let Some(token) = self.scanner.next_if(Colons::AreLetters, |token| !token.is("|")) {
            let entry = self.entry(&token)?;
            entries.push((entry, token.span.start..self.scanner.position));
        }
        Ok(WrittenRow { process, entries, has_failed })
    }

    fn entry(&mut self, token: &Token) -> Parsed<WrittenEntry> {
        if token.is("{") {
            return Err(token.that("needs a letter before it: V or R, or T if it is transitional."));
        }
        if token.kind != Kind::Word || token.text.starts_with(['.', '…']) {
            return Err(token.that(&format!("does not belong here. {ENTRIES}")));
        }
        if token.text.contains(';') {
            return Err(token.that("has a “;”. Put spaces between entries, and “|” between rows."));
        }
        if token.text.ends_with(':') {
            return Err(token.that("begins another row, so it needs a line of its own, or “|”."));
        }
        if self.scanner.takes("{") {
            self.configuration(token)
        } else if self.scanner.takes("(") {
            self.call(token)
        } else if token.is("send") || token.is("deliver") {
            Err(token.that(&format!("needs its message in brackets: {}(m).", token.text)))
        } else if token.is("crash") {
            Ok(WrittenEntry::Crash)
        } else {
            name_or_label(token).map(WrittenEntry::Deliver)
        }
    }

    /// What follows `send(` or `deliver(`.
    fn call(&mut self, verb: &Token) -> Parsed<WrittenEntry> {
        let form = match verb.text.to_ascii_lowercase().as_str() {
            "send" => "send(LABEL [MODE])",
            "deliver" => "deliver(LABEL)",
            _ => return Err(verb.that(&format!("takes no brackets. {ENTRIES}"))),
        };
        let malformed = |end| Fault::new(verb.span.start..end, format!("The form is “{form}”."));
        let label = self.scanner.word().ok_or_else(|| malformed(self.scanner.position))?;
        let mode = if verb.is("send") { self.scanner.word() } else { None };
        if !self.scanner.takes(")") {
            return Err(malformed(self.scanner.position));
        }
        let label = name_or_label(&label)?;
        Ok(match mode {
            Some(mode) => WrittenEntry::Send(label, step::mode(&mode)?),
            None if verb.is("send") => WrittenEntry::Send(label, Mode::Safe),
            None => WrittenEntry::Deliver(label),
        })
    }

    /// What follows `head` and its opening brace.
    fn configuration(&mut self, head: &Token) -> Parsed<WrittenEntry> {
        let regular = head.text.strip_prefix(['R', 'r', 'V', 'v']);
        let is_id_character = |found: char| is_name_character(found) || matches!(found, '.' | ':');
        match regular {
            None if head.is("T") => {}
            None if head.text.starts_with(['T', 't']) => {
                return Err(head.that(
                    "cannot have an id: a transitional configuration is known by its members and \
                     the regular one that it ends. Write T{…}.",
                ));
            }
            None => return Err(head.that(&format!("does not begin a configuration. {ENTRIES}"))),
            Some(id) if id.chars().count() > ID_CHARACTERS => {
                return Err(head.that("is too long: the limit is 64 characters for an id."));
            }
            Some(id) if !id.chars().all(is_id_character) => {
                return Err(head.that("cannot be an id. Use letters, digits, _, -, . and :."));
            }
            Some(_) => {}
        }
        let mut members = ProcessSet::EMPTY;
        while let Some(name) = self.scanner.word() {
            members.insert(self.process(&name)?);
        }
        if !self.scanner.takes("}") {
            let message = format!("The members of {} lack their closing “}}”.", quoted(&head.text));
            return Err(head.fault(message));
        }
        if members.is_empty() {
            return Err(head.fault("A configuration has at least one member.".to_owned()));
        }
        Ok(match regular {
            Some(id) => {
                WrittenEntry::Regular { id: (!id.is_empty()).then(|| Label::new(id)), members }
            }
            None => WrittenEntry::Transitional(members),
        })
    }
}
