//! The words with which a line begins.

use super::characters::is_apostrophe;
use super::declared::{Declared, check_characters};
use super::error::{Fault, suggestion};
use super::synonym::instead_of;
use super::token::{Kind, Token, Tokens};
use crate::model::StepKind;

macro_rules! line_kinds {
    ($($kind:ident = $form:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum LineKind {
            Step(StepKind),
            $($kind,)*
        }

        /// The form of each line that is not a single action or step.
        const FORMS: &[(LineKind, &str)] = &[$((LineKind::$kind, $form)),*];
    };
}

line_kinds! {
    Partition = "partition PROCESS … | PROCESS …",
    Settle = "settle [LABEL …] [at PROCESS …] [until CONDITION]",
    Reconfigure = "reconfigure",
    Title = "title TEXT",
    Processes = "processes NAME … | NAME …",
    Rules = "rules spec|strict|amir|schultz|full",
    Replicate = "replicate account AMOUNT",
    Policy = "policy eager|majority|timid|careful",
    Quorum = "quorum all|last",
    Note = "note TEXT",
    Expect = "expect CONDITION",
    Explore = "explore [concurrent]",
    Ask = "ask TEXT",
    Right = "right TEXT",
    Wrong = "wrong TEXT",
    Because = "because TEXT",
    Goal = "goal CONDITION",
    Allow = "allow PREFIX [max NUMBER]",
    Hint = "hint TEXT",
    Solution = "solution",
    Student = "student TEXT",
    Personal = "personal [TEXT]",
    Forbid = "forbid explore",
    Branch = "branch TEXT",
    Compare = "compare TEXT",
    Try = "try TEXT",
    Show = "show PANEL",
    History = "history",
}

/// The rest of the line and the names in use, from which advice on an unknown word is made.
type After<'a> = (&'a Tokens<'a>, &'a Declared);

#[derive(Clone, Copy)]
pub(super) struct Keyword {
    pub(super) kind: LineKind,
    pub(super) name: &'static str,
    pub(super) form: &'static str,
}

impl Keyword {
    fn all() -> impl Iterator<Item = Self> {
        let steps = StepKind::ALL.iter().map(|&kind| (LineKind::Step(kind), kind.form()));
        steps.chain(FORMS.iter().copied()).map(|(kind, form)| {
            let length = form.bytes().position(|byte| byte == b' ').unwrap_or(form.len());
            Self { kind, name: &form[..length], form }
        })
    }

    pub(super) fn find(word: &str) -> Option<Self> {
        let primed = word.strip_suffix(is_apostrophe);
        let is_join = primed.is_some_and(|stem| stem.eq_ignore_ascii_case("evs-start"));
        let word = if is_join { "evs-join" } else { word };
        Self::all().find(|keyword| keyword.name.eq_ignore_ascii_case(word))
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
        Self::among(token, after, |_| true, "is not a keyword.", otherwise)
    }

    /// The keyword of an action, a step or a shorthand.
    pub(super) fn of_play(token: &Token, after: After) -> Result<Self, Fault> {
        Self::among(token, after, Self::plays, "is not an action, a step or a shorthand.", "")
    }

    pub(super) fn of_step(token: &Token, after: After) -> Result<StepKind, Fault> {
        let is_step = |keyword: Self| keyword.step().is_some();
        let keyword = Self::among(token, after, is_step, "is not a single action or step.", "")?;
        Ok(keyword.step().expect("only the keywords of steps are accepted"))
    }

    fn among(
        token: &Token,
        (rest, declared): After,
        is_accepted: fn(Self) -> bool,
        predicate: &str,
        otherwise: &str,
    ) -> Result<Self, Fault> {
        match Self::find(&token.text) {
            Some(keyword) if is_accepted(keyword) => return Ok(keyword),
            Some(_) => return Err(token.that(predicate)),
            None => {}
        }
        let names: Vec<&str> =
            Self::all().filter(|&it| is_accepted(it)).map(|it| it.name).collect();
        if token.kind == Kind::Word && token.text.contains(char::is_control) {
            check_characters(token)?;
        }
        let advice = instead_of(&token.text, rest.clone(), declared)
            .or_else(|| suggestion(&token.text, &names));
        Err(token.that(&format!("{predicate}{}", advice.as_deref().unwrap_or(otherwise))))
    }

    fn step(self) -> Option<StepKind> {
        if let LineKind::Step(kind) = self.kind { Some(kind) } else { None }
    }

    pub(super) fn is_shorthand(self) -> bool {
        matches!(self.kind, LineKind::Partition | LineKind::Settle | LineKind::Reconfigure)
    }

    pub(super) fn plays(self) -> bool {
        self.step().is_some() || self.is_shorthand()
    }
}
