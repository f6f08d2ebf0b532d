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
        '=' => "=",
        ':' if colons == Colons::AreSigns => ":",
        _ => return None,
    })
}

/// The text after a comma, a semicolon or an arrow at its start. Those count as spaces.
fn after_separator(text: &str) -> Option<&str> {
    let is_dash = |found| plain(found) == '-';
    let shaft = text.strip_prefix(is_dash).map(|rest| rest.strip_prefix(is_dash).unwrap_or(rest));
    let arrow = shaft.or(text.strip_prefix('=')).and_then(|rest| rest.strip_prefix('>'));
    arrow.or(text.strip_prefix(|found| matches!(plain(found), ',' | ';' | '；' | '→' | '⟶' | '⇒')))
}

fn after_ellipsis(text: &str) -> Option<&str> {
    (text.starts_with("..") || text.starts_with('…')).then(|| text.trim_start_matches(['.', '…']))
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with(|first| plain(first) == '#')
}

impl<'a> Scanner<'a> {
    pub(super) fn next(&mut self, colons: Colons) -> Option<Token<'a>> {
        let mut rest = self.text[self.position..].trim_start_matches(is_blank);
        while let Some(after) = after_separator(rest) {
            rest = after.trim_start_matches(is_blank);
        }
        let first = rest.chars().next().filter(|_| !is_comment(rest))?;
        let ends_word = |&(at, found): &(usize, char)| {
            found.is_whitespace()
                || after_separator(&rest[at..]).is_some()
                || after_ellipsis(&rest[at..]).is_some()
                || is_comment(&rest[at..])
                || sign(found, colons).is_some()
        };
        let (kind, text, length) = match sign(first, colons) {
            Some(sign) => (Kind::Bar, sign.into(), first.len_utf8()),
            None if let Some(after) = after_ellipsis(rest) => {
                (Kind::Dots, "...".into(), rest.len() - after.len())
            }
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
