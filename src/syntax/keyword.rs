//! The words with which a line begins.

use super::characters::is_apostrophe;
use super::declared::{Declared, check_characters};
use super::error::{Fault, suggestion};
use super::synonym::instead_of;
use super::token::{Kind, Token, Tokens};

/// Each keyword with the form of its line: actions, steps, shorthands, then all the others.
const FORMS: &[&str] = &[
    "send PROCESS MODE LABEL",
    "change PROCESS {PROCESS …}",
    "fail PROCESS",
    "recover PROCESS",
    "evs-start PROCESS [abort]",
    "evs-join PROCESS [{PROCESS …}] [abort]",
    "evs-timeout PROCESS",
    "receive PROCESS [ack PROCESS] LABEL",
    "lose PROCESS [ack PROCESS] LABEL",
    "resend PROCESS [ack PROCESS] LABEL",
    "ack PROCESS LABEL",
    "deliver PROCESS LABEL",
    "evs-agree PROCESS",
    "evs-exchange PROCESS",
    "evs-close PROCESS",
    "evs-install PROCESS",
    "transfer PROCESS",
    "partition PROCESS … | PROCESS …",
    "settle [LABEL …] [at PROCESS …] [until CONDITION]",
    "reconfigure",
    "title TEXT",
    "processes NAME … | NAME …",
    "rules spec|strict|amir|schultz|full",
    "replicate account AMOUNT",
    "policy eager|majority|timid|careful",
    "quorum all|last",
    "note TEXT",
    "expect CONDITION",
    "explore [concurrent]",
    "ask TEXT",
    "right TEXT",
    "wrong TEXT",
    "because TEXT",
    "goal CONDITION",
    "allow PREFIX [max NUMBER]",
    "hint TEXT",
    "solution",
    "student TEXT",
    "personal [TEXT]",
    "forbid explore",
    "branch TEXT",
    "compare TEXT",
    "try TEXT",
    "history",
];

/// How many of the forms are single actions and steps.
const SINGLE: usize = 17;
/// How many are those or shorthands.
const PLAYING: usize = 20;

/// The rest of the line and the names in use, from which advice on an unknown word is made.
type After<'a> = (&'a Tokens<'a>, &'a Declared);

#[derive(Clone, Copy)]
pub(super) struct Keyword {
    index: usize,
    pub(super) name: &'static str,
}

impl Keyword {
    fn at(index: usize) -> Self {
        let form = FORMS[index];
        let length = form.bytes().position(|byte| byte == b' ').unwrap_or(form.len());
        Self { index, name: &form[..length] }
    }

    pub(super) fn find(word: &str) -> Option<Self> {
        let primed = word.strip_suffix(is_apostrophe);
        let is_join = primed.is_some_and(|stem| stem.eq_ignore_ascii_case("evs-start"));
        let word = if is_join { "evs-join" } else { word };
        (0..FORMS.len()).map(Self::at).find(|keyword| keyword.name.eq_ignore_ascii_case(word))
    }

    /// The keyword that begins a line. `typed` is the text from there on.
    pub(super) fn of_line(token: &Token, typed: &str, after: After) -> Result<Self, Fault> {
        let otherwise = match typed.as_bytes() {
            [b'{', b'\\', b'r', b't', b'f', ..] => {
                " The file is rich text (RTF). Save it as plain text with the encoding UTF-8: in \
                 TextEdit, choose Format, Make Plain Text."
            }
            [b'0'..=b'9', ..] => " The lines seem to be numbered: delete the numbers.",
            _ if typed.starts_with(['•', '◦', '▪', '*', '-', '–']) && !typed.starts_with("--") => {
                " The lines seem to be a list: delete the bullets."
            }
            [b'>', ..] => " A reply puts “>” before each line that it quotes: delete those marks.",
            _ => {
                " A line begins with a word such as processes, send, partition, settle or note, and \
                 a comment with #."
            }
        };
        Self::among(token, after, FORMS.len(), "is not a keyword.", otherwise)
    }

    /// The keyword of an action, a step or a shorthand.
    pub(super) fn of_play(token: &Token, after: After) -> Result<Self, Fault> {
        Self::among(token, after, PLAYING, "is not an action, a step or a shorthand.", "")
    }

    pub(super) fn of_step(token: &Token, after: After) -> Result<Self, Fault> {
        Self::among(token, after, SINGLE, "is not a single action or step.", "")
    }

    fn among(
        token: &Token,
        (rest, declared): After,
        count: usize,
        predicate: &str,
        otherwise: &str,
    ) -> Result<Self, Fault> {
        match Self::find(&token.text) {
            Some(keyword) if keyword.index < count => return Ok(keyword),
            Some(_) => return Err(token.that(predicate)),
            None => {}
        }
        let names: Vec<&str> = (0..count).map(|index| Self::at(index).name).collect();
        if token.kind == Kind::Word && token.text.contains(char::is_control) {
            check_characters(token)?;
        }
        let advice = instead_of(&token.text, rest.clone(), declared)
            .or_else(|| suggestion(&token.text, &names));
        Err(token.that(&format!("{predicate}{}", advice.as_deref().unwrap_or(otherwise))))
    }

    pub(super) fn form(self) -> &'static str {
        FORMS[self.index]
    }

    pub(super) fn is_shorthand(self) -> bool {
        (SINGLE..PLAYING).contains(&self.index)
    }

    pub(super) fn plays(self) -> bool {
        self.index < PLAYING
    }
}
