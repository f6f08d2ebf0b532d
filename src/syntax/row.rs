//! The rows of a written history: `p: send(a) a V{p,q} | q failed: a`.

use std::ops::Range;

use super::characters::{is_blank, is_name_character, plain};
use super::declared::{Declared, well_formed};
use super::error::{Fault, Parsed, SyntaxError, quoted};
use super::keyword::Keyword;
use super::reader::choice;
use super::script::Script;
use super::statement::{Line, Statement, Status};
use super::token::{Kind, Token, cleaned};
use crate::model::{Label, Mode, ProcessId, ProcessSet, limits};

const STATUSES: [Status; 4] =
    [Status::Failed, Status::Blocked, Status::Changing, Status::Operational];
const ENTRIES: &str =
    "An entry is a label, send(m), crash, or a configuration such as V{p,q} or T{p}.";
/// Room for an IPv6 address and a number.
const ID_CHARACTERS: usize = 64;

/// What one line says of one process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenRow {
    pub process: ProcessId,
    /// Each with its bytes in the text.
    pub entries: Vec<(WrittenEntry, Range<usize>)>,
    /// Whether its status is `failed`.
    pub has_failed: bool,
}

impl WrittenRow {
    /// The members of all its configurations.
    pub fn members(&self) -> ProcessSet {
        self.entries.iter().fold(ProcessSet::EMPTY, |all, (entry, _)| match *entry {
            WrittenEntry::Regular { members, .. } | WrittenEntry::Transitional(members) => {
                all | members
            }
            _ => all,
        })
    }
}

/// An entry as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenEntry {
    Send(Label, Mode),
    Deliver(Label),
    Regular { id: Option<Label>, members: ProcessSet },
    Transitional(ProcessSet),
    Crash,
}

/// How a row begins, so that no name is taken for a keyword.
pub fn row_heading(name: &str) -> String {
    format!("{}{name}:", if Keyword::find(name).is_some() { "| " } else { "" })
}

/// The entry for a delivery, so that no label is taken for another kind of entry.
pub fn delivery_entry(label: &str) -> String {
    let is_taken = ["send", "deliver", "crash"].iter().any(|word| word.eq_ignore_ascii_case(label));
    if is_taken { format!("deliver({label})") } else { label.to_owned() }
}

/// As on any other line, a full stop is part of a word only before a letter or a digit.
fn name_or_label(token: &Token) -> Parsed<Label> {
    if token.text.split('.').skip(1).any(|part| !part.starts_with(char::is_alphanumeric)) {
        return Err(token.that("has a full stop, which cannot stand here. Delete it."));
    }
    well_formed(token)
}

/// Whether a history may call a process that.
pub fn is_name(word: &str) -> bool {
    let token = Token { kind: Kind::Word, text: cleaned(word), span: 0..0 };
    !word.is_empty() && token.text == word && name_or_label(&token).is_ok()
}

impl Script {
    /// Whether the text is a written history, and so has rows in the place of steps.
    pub fn is_history(&self) -> bool {
        self.declared.in_rows.is_some()
    }

    /// An error that blames those bytes of line number `line`.
    pub fn error_in(&self, line: usize, span: Range<usize>, message: String) -> SyntaxError {
        Fault::new(span, message).on_line(self.text(), line)
    }
}

impl Declared {
    pub(super) fn add_to_rows(&mut self, names: Vec<Label>) {
        self.names.processes.extend(names);
        self.in_rows = Some(self.names.everyone());
    }

    /// Forgets the processes that only rows after `lines` have named.
    pub(super) fn keep_rows_of(&mut self, lines: &[Line]) {
        if self.in_rows.take().is_none() {
            return;
        }
        for line in lines {
            let rows = match &line.statement {
                Statement::Rows(rows) => &rows[..],
                Statement::History => &[],
                _ => continue,
            };
            let named = rows
                .iter()
                .fold(ProcessSet::EMPTY, |all, row| all | row.members().with(row.process));
            self.in_rows = Some(self.in_rows.unwrap_or_default() | named);
        }
        self.names.processes.truncate(self.in_rows.unwrap_or_default().len());
    }
}

/// Refuses a keyword that has no place in a history, and `history` in a run.
pub(super) fn admit(keyword: Keyword, token: &Token, declared: &Declared) -> Parsed<()> {
    let objection = match (keyword.name, declared.in_rows) {
        ("history", None) if !declared.names.processes.is_empty() => {
            "cannot follow a “processes” line: the rows of a history name its processes. Delete \
             that line."
        }
        (_, None) => return Ok(()),
        ("expect" | "goal" | "solution", Some(ProcessSet::EMPTY)) => {
            "needs a row before it, such as “p: a b”."
        }
        (
            "history" | "title" | "note" | "expect" | "ask" | "right" | "wrong" | "because"
            | "goal" | "hint" | "solution" | "student",
            _,
        ) => return Ok(()),
        ("processes", _) => {
            "has no place in a history, whose rows name the processes. Delete this line, or the \
             rows before it."
        }
        ("send", _) => "is an entry in a history, and stands in its sender’s row: “p: send(m)”.",
        _ => "has no place in a history, which has rows instead of steps and rules.",
    };
    Err(token.that(objection))
}

/// Reads the bytes `line` of `text` if they are rows. Also gives the names that they introduce.
pub(super) fn read(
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

/// A colon ends a row's name, and may be part of a configuration's id.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colons {
    AreSigns,
    AreLetters,
}

/// Cuts a line into words and signs. Unlike on other lines, brackets are signs.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    /// The whole text, up to the end of the line.
    text: &'a str,
    position: usize,
}

fn sign(character: char, colons: Colons) -> Option<&'static str> {
    Some(match plain(character) {
        '|' => "|",
        '{' => "{",
        '}' => "}",
        '(' | '（' => "(",
        ')' | '）' => ")",
        ':' if colons == Colons::AreSigns => ":",
        _ => return None,
    })
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with(|first| plain(first) == '#')
}

impl<'a> Scanner<'a> {
    fn next(&mut self, colons: Colons) -> Option<Token<'a>> {
        let rest = self.text[self.position..]
            .trim_start_matches(|found| is_blank(found) || plain(found) == ',');
        let first = rest.chars().next().filter(|_| !is_comment(rest))?;
        let ends_word = |&(at, found): &(usize, char)| {
            found.is_whitespace()
                || plain(found) == ','
                || is_comment(&rest[at..])
                || sign(found, colons).is_some()
        };
        let (kind, text, length) = match sign(first, colons) {
            Some(sign) => (Kind::Bar, sign.into(), first.len_utf8()),
            None => {
                let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
                (Kind::Word, cleaned(&rest[..length]), length)
            }
        };
        let start = self.text.len() - rest.len();
        self.position = start + length;
        Some(Token { kind, text, span: start..self.position })
    }

    fn next_if(&mut self, colons: Colons, wanted: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.next(colons).filter(wanted)?;
        *self = ahead;
        Some(token)
    }

    fn takes(&mut self, sign: &str) -> bool {
        self.next_if(Colons::AreSigns, |token| token.is(sign)).is_some()
    }

    fn word(&mut self) -> Option<Token<'a>> {
        self.next_if(Colons::AreSigns, |token| token.kind == Kind::Word)
    }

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
            Some(mode) => WrittenEntry::Send(label, super::step::mode(&mode)?),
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
