//! The words and signs of a line of rows.

use crate::syntax::characters::{is_blank, plain};
use crate::syntax::token::{Kind, Token, cleaned};

/// A colon ends a row's name, and may be part of a configuration's id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colons {
    AreSigns,
    AreLetters,
}

/// Cuts a line into words and signs. Unlike on other lines, brackets are signs.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    /// The whole text, up to the end of the line.
    pub text: &'a str,
    pub position: usize,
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
    pub(super) fn next(&mut self, colons: Colons) -> Option<Token<'a>> {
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

    pub(super) fn next_if(
        &mut self,
        colons: Colons,
        wanted: impl Fn(&Token) -> bool,
    ) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.next(colons).filter(wanted)?;
        *self = ahead;
        Some(token)
    }

    pub(super) fn takes(&mut self, sign: &str) -> bool {
        self.next_if(Colons::AreSigns, |token| token.is(sign)).is_some()
    }

    pub(super) fn word(&mut self) -> Option<Token<'a>> {
        self.next_if(Colons::AreSigns, |token| token.kind == Kind::Word)
    }
}
