//! Reads a line of rows.

use std::ops::Range;

use super::scanner::{Colons, Scanner};
use super::{CRASHES, WrittenEntry, WrittenRow, WrittenTime, is_numbered_view, name_or_label};
use crate::model::{Label, Mode, ProcessId, ProcessSet, limits};
use crate::syntax::characters::{is_blank, is_name_character, lines};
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
    "An entry is a label, send(m), receive(m), crash, or a configuration such as V{p,q} or T{p}.";
const TIMES: &str = "is not a time. Write milliseconds, as in @250, or a date and a time, as in \
                     @2026-03-01T02:49:28.500.";
const PROSE: &str = "This line is not a row, such as “p: a b”. If it is the text of a question, begin \
                     it with “note”.";
/// Words that may stand before the name of a process, as in `Process 1:`.
const NOUNS: [&str; 2] = ["process", "node"];
/// Words that head a question, as in `Question: is it legal`.
const HEADINGS: [&str; 3] = ["question", "exercise", "problem"];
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
    let start = scanner.start_of_rows(declared)?;
    if scanner.is_prose(start.is_some(), declared, &text[line.end..]) {
        let typed = text[line.clone()].trim_matches(is_blank);
        let start = line.end - text[line].trim_start_matches(is_blank).len();
        return Err(Fault::new(start..start + typed.len(), PROSE));
    }
    let Some(start) = start else { return Ok(None) };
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

impl<'a> Scanner<'a> {
    /// Whether the line is a sentence that stands among rows or above them. `later` follows it.
    fn is_prose(mut self, is_row: bool, declared: &Declared, later: &str) -> bool {
        let is_history = declared.in_rows.is_some();
        if !is_history && !declared.names.processes.is_empty() {
            return false;
        }
        let Some(first) = self.word().filter(|it| Keyword::find(&it.text).is_none()) else {
            return false;
        };
        let rest: Vec<Token> = std::iter::from_fn(|| self.next(Colons::AreSigns)).collect();
        let is_sentence = rest.last().is_some_and(|last| last.text.ends_with('?'))
            || HEADINGS.iter().any(|word| first.is(word))
            || !is_row && rest.len() > 1 && !first.text.starts_with(char::is_lowercase);
        let has_rows = |line: Range<usize>| {
            let scanner = Scanner { text: &later[..line.end], position: line.start };
            matches!(scanner.start_of_rows(declared), Ok(Some(_)))
        };
        is_sentence && (is_history || lines(later).any(has_rows))
    }

    /// The name that `first` is, or that follows it in `Process 1:`.
    fn name(&mut self, first: &Token<'a>) -> Token<'a> {
        let is_name = |word: &Token| {
            NOUNS.iter().any(|noun| first.is(noun))
                && word.kind == Kind::Word
                && STATUSES.iter().all(|status| !word.is(status.name()))
        };
        self.next_if(Colons::AreSigns, is_name).unwrap_or_else(|| first.clone())
    }

    /// Where the first row begins, unless the line is of another kind.
    fn start_of_rows(mut self, declared: &Declared) -> Parsed<Option<usize>> {
        let is_history = declared.in_rows.is_some();
        let is_run = !is_history && !declared.names.processes.is_empty();
        let Some(first) = self.next(Colons::AreSigns) else { return Ok(None) };
        if first.kind != Kind::Word {
            return Ok((first.is("|") && !is_run).then_some(first.span.start));
        }
        self.name(&first);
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

pub(super) struct RowReader<'a> {
    pub(super) scanner: Scanner<'a>,
    names: Vec<Label>,
}

impl<'a> RowReader<'a> {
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

    pub(super) fn processes(&mut self) -> Parsed<ProcessSet> {
        let mut named = ProcessSet::EMPTY;
        while let Some(name) = self.scanner.word() {
            named.insert(self.process(&name)?);
        }
        Ok(named)
    }

    fn row(&mut self, first: &Token<'a>) -> Parsed<WrittenRow> {
        let name = &self.scanner.name(first);
        let status = self.scanner.word();
        if name.kind != Kind::Word || !self.scanner.takes(":") {
            return Err(name.that("does not begin a row. The form is “NAME: ENTRY …”."));
        }
        let process = self.process(name)?;
        let status = status.map(|word| choice(&word, "a status", &STATUSES, Status::name));
        let status = status.transpose()?;
        let (mut entries, mut ellipsis) = (Vec::new(), None::<Token>);
        while let Some(token) = self.scanner.next_if(Colons::AreLetters, |token| !token.is("|")) {
            if let Some(ellipsis) = ellipsis {
                return Err(ellipsis.that("says that a row goes on, so it can only end one."));
            }
            if token.kind == Kind::Dots {
                ellipsis = Some(token);
                continue;
            }
            let entry = self.entry(&token)?;
            entries.push((entry, token.span.start..self.scanner.position));
        }
        let goes_on =
            ellipsis.is_some() || matches!(status, Some(Status::Changing | Status::Blocked));
        Ok(WrittenRow { process, entries, has_failed: status == Some(Status::Failed), goes_on })
    }

    fn entry(&mut self, token: &Token) -> Parsed<WrittenEntry> {
        if token.is("{") {
            return Err(token.that("needs a letter before it: V or R, or T if it is transitional."));
        }
        if token.kind != Kind::Word || token.text.starts_with('.') {
            return Err(token.that(&format!("does not belong here. {ENTRIES}")));
        }
        if let Some(time) = token.text.strip_prefix('@') {
            return WrittenTime::parse(time)
                .map(WrittenEntry::Time)
                .ok_or_else(|| token.that(TIMES));
        }
        if token.text.ends_with(':') {
            return Err(token.that("begins another row, so it needs a line of its own, or “|”."));
        }
        let is_defined = self.scanner.takes("=");
        if self.scanner.takes("{") {
            self.configuration(token, "}")
        } else if self.scanner.takes("(") {
            self.call(token)
        } else if is_defined {
            Err(token.that("needs its members after “=”, as in V1={p,q}."))
        } else if token.is("send") || token.is("deliver") {
            Err(token.that(&format!("needs its message in brackets: {}(m).", token.text)))
        } else if CRASHES.iter().any(|word| token.is(word)) {
            Ok(WrittenEntry::Crash)
        } else {
            name_or_label(token).map(WrittenEntry::Deliver)
        }
    }

    /// What follows `verb` and its opening bracket.
    fn call(&mut self, verb: &Token) -> Parsed<WrittenEntry> {
        if let Some(observation) = self.observation(verb)? {
            return Ok(WrittenEntry::Observed(observation));
        }
        let word = verb.text.to_ascii_lowercase();
        let (entry, form): (fn(Label) -> WrittenEntry, _) = match word.as_str() {
            "send" | "broadcast" | "multicast" | "bcast" | "mcast" => {
                (|label| WrittenEntry::Send(label, Mode::Safe), "LABEL [MODE]")
            }
            "receive" | "recv" => (WrittenEntry::Receive, "LABEL"),
            "deliver" => (WrittenEntry::Deliver, "LABEL"),
            "stop" if self.scanner.takes(")") => return Ok(WrittenEntry::Stop),
            "stop" => return Err(verb.that("takes nothing in its brackets: stop().")),
            // `r(m)` could be a receipt, so only a view takes its members in round brackets.
            _ if word == "v" || word.starts_with("view") || is_numbered_view(&word) => {
                let is_braced = self.scanner.takes("{");
                let view = self.configuration(verb, if is_braced { "}" } else { ")" })?;
                let is_closed = !is_braced || self.scanner.takes(")");
                return is_closed
                    .then_some(view)
                    .ok_or_else(|| verb.that("lacks its closing “)”."));
            }
            _ => return Err(verb.that(&format!("takes no brackets. {ENTRIES}"))),
        };
        let malformed =
            |end| Fault::new(verb.span.start..end, format!("The form is “{word}({form})”."));
        let label = self.scanner.word().ok_or_else(|| malformed(self.scanner.position))?;
        let mut entry = entry(name_or_label(&label)?);
        if let WrittenEntry::Send(_, mode) = &mut entry
            && let Some(named) = self.scanner.word()
        {
            *mode = step::mode(&named)?;
        }
        if self.scanner.takes(")") { Ok(entry) } else { Err(malformed(self.scanner.position)) }
    }

    /// What follows `head` and its opening brace or bracket.
    fn configuration(&mut self, head: &Token, closing: &str) -> Parsed<WrittenEntry> {
        let is_spelled_out = head.text.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("view"));
        let regular = match is_spelled_out {
            true => head.text.get(4..),
            false => head.text.strip_prefix(['R', 'r', 'V', 'v']),
        };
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
        let members = self.processes()?;
        if !self.scanner.takes(closing) {
            let message =
                format!("The members of {} lack their closing “{closing}”.", quoted(&head.text));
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
