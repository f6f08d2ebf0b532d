//! Reads one line of any kind.

use std::ops::Range;

use super::characters::{is_blank, is_fence};
use super::declared::{Declared, well_formed};
use super::error::{Fault, Parsed};
use super::finding::FindingLine;
use super::keyword::{Keyword, LineKind};
use super::panel::Panel;
use super::reader::{Reader, choice, next_unbraced};
use super::statement::{Allow, Line, Settle, Statement};
use super::token::{Kind, Token, Tokens};
use crate::model::{Label, Policy, ProcessId, Quorum, RuleSet, Step, StepKind, limits};

/// Reads the bytes `line` of `text`, unless they are blank, a comment or a `branch` line. Also
/// gives the names or the label that the line introduces.
pub(super) fn read(
    text: &str,
    line: Range<usize>,
    number: usize,
    declared: &Declared,
) -> Parsed<Option<(Line, Vec<Label>)>> {
    let mut tokens = Tokens::new(text, line.clone());
    let Some(first) = tokens.next() else { return Ok(None) };
    let typed = &text[first.span.start..];
    if is_fence(typed) {
        return Ok(None);
    }
    if let Some(rows) = super::row::read(text, line.clone(), number, declared)? {
        return Ok(Some(rows));
    }
    if first.is("finding") && declared.in_rows.is_some() {
        let statement = Statement::Finding(Box::new(FindingLine::read(&mut tokens)?));
        let span = first.span.start..tokens.position;
        return Ok(Some((Line { number, span, statement }, Vec::new())));
    }
    let keyword = Keyword::of_line(&first, typed, (&tokens, declared))?;
    if keyword.kind == LineKind::Branch {
        let fault = || first.that("must be followed by a space, and then the branch’s name.");
        return super::branch::name_in(text, line).map(|_| None).ok_or_else(fault);
    }
    super::row::admit(keyword, &first, declared)?;
    let needs_processes = keyword.plays()
        || matches!(keyword.name, "expect" | "explore" | "goal" | "allow" | "solution");
    if needs_processes && declared.names.processes.is_empty() {
        return Err(first.that("needs a “processes” line before it, such as “processes p q r”."));
    }
    let mut reader = Reader { tokens, declared, form: keyword.form };
    let mut introduced = Vec::new();
    let statement = reader.statement(keyword, &mut introduced)?;
    reader.end()?;
    let span = first.span.start..reader.tokens.position;
    Ok(Some((Line { number, span, statement }, introduced)))
}

impl Reader<'_> {
    fn statement(&mut self, keyword: Keyword, introduced: &mut Vec<Label>) -> Parsed<Statement> {
        Ok(match keyword.kind {
            LineKind::Title => Statement::Title(self.text()?),
            LineKind::Processes => {
                let groups = self.groups(&mut |name| declare(name, introduced))?;
                Statement::Processes(groups.into_iter().map(FromIterator::from_iter).collect())
            }
            LineKind::Rules => {
                let name = self.word("A rule set")?;
                Statement::Rules(choice(&name, "a rule set", RuleSet::ALL, RuleSet::name)?)
            }
            LineKind::Replicate => Statement::Replicate(self.opening_balance()?),
            LineKind::Policy => {
                let name = self.word("A policy")?;
                Statement::Policy(choice(&name, "a policy", Policy::ALL, Policy::name)?)
            }
            LineKind::Quorum => {
                let name = self.word("A quorum")?;
                Statement::Quorum(choice(&name, "a quorum", Quorum::ALL, Quorum::name)?)
            }
            LineKind::Partition => {
                let declared = self.declared;
                Statement::Partition(self.groups(&mut |name| declared.process(name))?)
            }
            LineKind::Settle => Statement::Settle(Box::new(self.settle()?)),
            LineKind::Reconfigure => Statement::Reconfigure,
            LineKind::Note => Statement::Note(self.text()?),
            LineKind::Expect => Statement::Expect(Box::new(self.condition()?)),
            LineKind::Explore => Statement::Explore { concurrent: self.takes("concurrent") },
            LineKind::Ask => Statement::Ask(self.text()?),
            LineKind::Right => Statement::Choice { right: true, text: self.text()? },
            LineKind::Wrong => Statement::Choice { right: false, text: self.text()? },
            LineKind::Because => Statement::Because(self.text()?),
            LineKind::Goal => Statement::Goal(Box::new(self.condition()?)),
            LineKind::Allow => Statement::Allow(self.allow()?),
            LineKind::Hint => Statement::Hint(self.text()?),
            LineKind::Solution => Statement::Solution,
            LineKind::History => Statement::History,
            LineKind::Student => Statement::Student(self.text()?),
            LineKind::Personal if self.tokens.clone().next().is_none() => Statement::Personal(None),
            LineKind::Personal => Statement::Personal(Some(self.text()?)),
            LineKind::Forbid => {
                choice(&self.word("“explore”")?, "what can be forbidden", &[()], |()| "explore")?;
                Statement::ForbidExplore
            }
            LineKind::Compare => Statement::Compare(self.text()?),
            LineKind::Try => Statement::Try(self.text()?),
            LineKind::Show if self.takes("as") => {
                self.form = "show as PROCESS";
                if self.declared.names.processes.is_empty() {
                    let name = self.word("A process")?;
                    return Err(name.that("is not a process yet. Put this line after the “processes” line, or after the rows."));
                }
                Statement::Show(Panel::SeenAs(self.process()?))
            }
            LineKind::Show => {
                let name = self.word("A panel")?;
                Statement::Show(choice(&name, "a panel", &Panel::ALL, Panel::name)?)
            }
            LineKind::Branch => unreachable!("a `branch` line is no statement"),
            LineKind::Step(kind) => {
                let step = self.step(kind)?;
                Statement::Step(step.try_rename(|label| {
                    if !matches!(step, Step::Send { .. }) {
                        return self.declared.message(label, &[]);
                    }
                    introduced.push(self.declared.new_label(label)?);
                    Ok(self.declared.next_message())
                })?)
            }
        })
    }

    /// The rest of the line, in which `#` is a character like any other.
    fn text(&mut self) -> Parsed<String> {
        let start = self.tokens.position;
        let rest = self.tokens.rest();
        match rest.chars().next() {
            None => Err(self.missing("The text")),
            Some(first) if !is_blank(first) => Err(Fault::new(
                start..start + first.len_utf8(),
                format!("A space must follow the keyword. The form is “{}”.", self.form),
            )),
            Some(_) => Ok(rest.trim_start_matches(is_blank).replace(['\t', '\u{a0}'], " ")),
        }
    }

    /// Lists of processes, each in braces or with `|` between them.
    fn groups(
        &mut self,
        identify: &mut dyn FnMut(&Token) -> Parsed<ProcessId>,
    ) -> Parsed<Vec<Vec<ProcessId>>> {
        let mut groups: Vec<Vec<ProcessId>> = Vec::new();
        loop {
            let mut group = Vec::new();
            while (group.is_empty() || !self.is_at_next_set())
                && let Some(name) = self.word_before(&[])
            {
                let process = identify(&name)?;
                if groups.iter().chain([&group]).any(|group| group.contains(&process)) {
                    return Err(name.that("is named twice. A process belongs to one group."));
                }
                group.push(process);
            }
            if group.is_empty() {
                return Err(self.missing("A group of processes"));
            }
            groups.push(group);
            if !self.is_at_next_set() && !self.takes("|") {
                return Ok(groups);
            }
        }
    }

    /// Whether a brace stands between here and a further name, as in `{p} {q r}`.
    fn is_at_next_set(&self) -> bool {
        let is_brace = |token: Token| matches!(token.kind, Kind::Open | Kind::Close);
        let is_name = |token: Token| token.kind == Kind::Word && !token.is("max");
        self.tokens.clone().next().is_some_and(is_brace)
            && next_unbraced(&mut self.tokens.clone()).is_some_and(is_name)
    }

    fn settle(&mut self) -> Parsed<Settle> {
        const CLAUSES: [&str; 2] = ["at", "until"];
        let mut settle = Settle::default();
        while let Some(label) = self.word_before(&CLAUSES) {
            let is_process = self.declared.find_process(&label.text).is_some();
            if is_process && self.declared.find_message(&label.text).is_none() {
                return Err(label.that("is a process, not a message. Put “at” before it."));
            }
            settle.messages.push(self.declared.message(&label, &CLAUSES)?);
        }
        if self.takes("at") {
            settle.at = Some(self.some_processes(&["until"])?);
        }
        if self.takes("until") {
            settle.until = Some(self.condition()?);
        }
        Ok(settle)
    }

    fn allow(&mut self) -> Parsed<Allow> {
        let first = self.word("The beginning of a line")?;
        let keyword = Keyword::of_play(&first, (&self.tokens, self.declared))?;
        let mut prefix = vec![Label::new(keyword.name)];
        while let Some(token) = self.next_if(&|token| !token.is("max")) {
            self.check_allowed(keyword, prefix.len(), &token)?;
            prefix.push(Label::new(&token.text));
            if keyword.kind == LineKind::Partition
                && token.kind == Kind::Word
                && self.is_at_next_set()
            {
                prefix.push(Label::new("|"));
            }
        }
        let mut max = None;
        if self.takes("max") {
            let number = self.word("A number")?;
            let parsed = number.text.parse::<u32>();
            max = Some(parsed.map_err(|_| number.that("is not a count, such as 2."))? as usize);
        }
        Ok(Allow { prefix, max })
    }

    /// Refuses a word that cannot be the `place`th after `keyword`: a misspelled `allow` would
    /// otherwise forbid what it is meant to permit.
    fn check_allowed(&self, keyword: Keyword, place: usize, token: &Token) -> Parsed<()> {
        use LineKind::{Partition, Reconfigure, Settle, Step};
        use StepKind::{Ack, Change, Deliver, Join, Lose, Receive, Resend, Send, Start};
        let process_or = |keywords: &[&str]| match self.declared.find_process(&token.text) {
            Some(_) => Ok(()),
            None => Err(self.declared.not_a_process(token, keywords)),
        };
        match (keyword.kind, place) {
            _ if place > 2 * limits::PROCESSES => Err(self.unexpected(token, &[])),
            (Partition, 2..) if token.kind == Kind::Bar => Ok(()),
            (Step(Start | Join), _) if token.is("abort") => Ok(()),
            (Settle, _) | (Step(Receive | Lose | Resend | Ack | Deliver), 2..) => Ok(()),
            (Reconfigure, _) => Err(self.unexpected(token, &["max"])),
            (Step(Join), _) => process_or(&["abort", "max"]),
            (Step(Change) | Partition, _) | (_, 1) => process_or(&["max"]),
            (Step(Send), 2) => super::step::mode(token).map(drop),
            (Step(Send), 3) => self.declared.label(token).map(drop),
            (Step(Send), 4) if super::account::is_kind(token) => self.require_account(token),
            (Step(Send), 5) => super::account::amount_in(token).map(drop),
            _ => Err(self.unexpected(token, &["abort", "max"])),
        }
    }
}

/// Gives a name of the `processes` line its identifier.
fn declare(name: &Token, names: &mut Vec<Label>) -> Parsed<ProcessId> {
    let label = well_formed(name)?;
    let index = names.iter().position(|known| *known == label).unwrap_or(names.len());
    if index == limits::PROCESSES {
        return Err(name.that("is one process too many: the limit is 16 processes."));
    }
    names.push(label);
    Ok(ProcessId(index as u8))
}
