//! Reads the condition of `expect`, `goal` and `until`, which runs to the end of its line.

use super::account;
use super::error::{Parsed, advice};
use super::reader::{Reader, choice};
use super::statement::{Condition, RowEntry, RowPattern, Status};
use super::token::{Kind, Token};
use crate::model::{Guarantee, ProcessSet};

const KEYWORDS: [&str; 7] = ["holds", "broken", "did", "can", "held", "settled", "not"];
const STATUSES: [Status; 4] =
    [Status::Failed, Status::Blocked, Status::Changing, Status::Operational];

impl Reader<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        // Pairs of `not` cancel, so that no input nests deeply.
        let mut negated = false;
        while self.takes("not") {
            negated = !negated;
        }
        let condition = self.positive_condition()?;
        Ok(if negated { Condition::Not(Box::new(condition)) } else { condition })
    }

    fn positive_condition(&mut self) -> Parsed<Condition> {
        let first = self.word("A condition")?;
        // A process may be called `holds`: the colon tells its row from the keyword.
        let has_colon = self.tokens.clone().take(2).any(|token| token.kind == Kind::Colon);
        let is_process = self.declared.find_process(&first.text).is_some();
        // A row of a process with such a name keeps its meaning, whether or not there is an account.
        let is_row = is_process && has_colon && !self.names_a_process_next();
        if !is_row && account::CONDITIONS.iter().any(|keyword| first.is(keyword)) {
            return self.condition_on_account(&first);
        }
        let keyword = KEYWORDS.into_iter().find(|keyword| first.is(keyword));
        Ok(match keyword.filter(|_| !(is_process && has_colon)) {
            Some("holds") => {
                self.form = "holds";
                Condition::Holds
            }
            Some("broken") => Condition::Broken(self.guarantees()?),
            Some("did") => Condition::Did(self.labelled_step()?),
            Some("can") => Condition::Can(self.labelled_step()?),
            Some("held") => {
                self.form = "held PROCESS LABEL";
                Condition::Held(self.process()?, self.declared.label(&self.word("A label")?)?)
            }
            Some(_) => {
                self.form = "settled";
                Condition::Settled
            }
            None if is_process || has_colon => Condition::Row(self.row(&first)?),
            None => {
                let introduction = "Write a row, such as “p: m ...”, or begin with one of";
                let of_account = account::CONDITIONS.into_iter();
                let mut keywords = KEYWORDS.to_vec();
                keywords.extend(of_account.filter(|_| self.declared.has_account));
                let advice = advice(&first.text, introduction, &keywords);
                return Err(first.that(&format!("does not begin a condition.{advice}")));
            }
        })
    }

    fn names_a_process_next(&self) -> bool {
        let next = self.tokens.clone().next().filter(|_| self.declared.has_account);
        next.is_some_and(|word| self.declared.find_process(&word.text).is_some())
    }

    fn guarantees(&mut self) -> Parsed<Vec<Guarantee>> {
        self.form = "broken GUARANTEE …";
        let mut guarantees = Vec::new();
        while let Some(name) = self.word_before(&[]) {
            if name.is(Guarantee::Consistency.name()) {
                self.require_account(&name)?;
            }
            let judged = Guarantee::judged(self.declared.has_account);
            let guarantee = choice(&name, "a guarantee", judged, Guarantee::name)?;
            if !guarantees.contains(&guarantee) {
                guarantees.push(guarantee);
            }
        }
        if guarantees.is_empty() { Err(self.missing("A guarantee")) } else { Ok(guarantees) }
    }

    fn row(&mut self, name: &Token) -> Parsed<RowPattern> {
        self.form = "PROCESS [failed|blocked|changing]: ENTRY …";
        let process =
            self.declared.process(name).map_err(|_| self.declared.not_a_process(name, &["not"]))?;
        let mut status = Status::Operational;
        if self.tokens.clone().nth(1).is_some_and(|token| token.kind == Kind::Colon) {
            status = choice(&self.word("A status")?, "a status", &STATUSES, Status::name)?;
        }
        if !self.takes(":") {
            return Err(self.missing("A colon"));
        }
        let mut entries = Vec::new();
        while let Some(token) = self.tokens.next() {
            entries.push(self.row_entry(&token)?);
        }
        entries.dedup_by(|next, entry| *entry == RowEntry::Any && next == entry);
        Ok(RowPattern { process, status, entries })
    }

    fn row_entry(&mut self, token: &Token) -> Parsed<RowEntry> {
        let opens = self.tokens.clone().next().is_some_and(|next| next.kind == Kind::Open);
        match token.kind {
            Kind::Dots if token.is("...") || token.is("…") => Ok(RowEntry::Any),
            Kind::Dots => Err(token.that("is not an entry. Did you mean “...”?")),
            Kind::Word if opens && token.is("R") => self.members(token).map(RowEntry::Regular),
            Kind::Word if opens && token.is("T") => self.members(token).map(RowEntry::Transitional),
            Kind::Word if !opens => self.declared.label(token).map(RowEntry::Message),
            Kind::Bar => Err(token.that("cannot join two rows. Give each a line of its own.")),
            _ => Err(token.that(
                "does not belong here. An entry is a label, “...”, or a configuration such as \
                 R{p,q} or T{p}.",
            )),
        }
    }

    /// The braces after `letter`, and what is in them.
    fn members(&mut self, letter: &Token) -> Parsed<ProcessSet> {
        let mut members = ProcessSet::EMPTY;
        for token in self.tokens.by_ref().skip(1) {
            match token.kind {
                Kind::Word => members.insert(self.declared.process(&token)?),
                Kind::Close if members.is_empty() => {
                    return Err(letter.fault("A configuration has at least one member.".to_owned()));
                }
                Kind::Close => return Ok(members),
                _ => break,
            }
        }
        Err(letter.fault("This configuration's list of members lacks its closing “}”.".to_owned()))
    }
}
