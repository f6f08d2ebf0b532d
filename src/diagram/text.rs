//! How much room text takes in Inter, the bundled typeface, without kerning. For a character that
//! it lacks, the browser picks another face, so the layout guesses, and guesses high.

use super::advances::ADVANCES;
use crate::model::{Configuration, Names, ProcessSet};

/// A font size in pixels, and a weight: 400, or up to 700 if bold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    pub size: i32,
    pub bold: bool,
}

impl Font {
    pub const fn regular(size: i32) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: i32) -> Self {
        Self { size, bold: true }
    }

    /// The height of a line's box, in pixels.
    pub const fn height(self) -> i32 {
        self.size * 5 / 4 + 1
    }

    /// How far the baseline lies below the middle of a line's box.
    pub const fn baseline(self) -> i32 {
        (self.size * 7 + 10) / 20
    }

    /// At least the width of `text`, in pixels.
    pub fn width(self, text: &str) -> i32 {
        self.pixels(text.chars().map(|character| self.advance(character)).sum())
    }

    /// `text` if it fits in `room` pixels. Otherwise its two ends around an ellipsis, since names
    /// such as `replica-1` and `replica-2` differ last.
    pub fn shorten(self, text: &str, room: i32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let (mut middle, mut used, mut head, mut taken) = (text.chars(), self.advance('…'), 0, 0);
        let mut kept = (0, text.len());
        loop {
            let from_head = taken % 2 == 0;
            let next = if from_head { middle.next() } else { middle.next_back() };
            let Some(character) = next else { break };
            used += self.advance(character);
            if self.pixels(used) > room {
                break;
            }
            head += if from_head { character.len_utf8() } else { 0 };
            kept = (head, head + middle.as_str().len());
            taken += 1;
        }
        [&text[..kept.0], "…", &text[kept.1..]].concat()
    }

    /// `{p,q,r}` if it fits in `room` pixels; otherwise as many members as do: `{p,q,+6}`, or
    /// a part of the first: `{rep…1,+2}`.
    pub fn shorten_set(self, names: &Names, set: ProcessSet, room: i32) -> String {
        let mut members = names.legible(set);
        let mut text = format!("{{{}}}", members.join(","));
        let with_rest = |shown: &str, count: usize| match set.len() - count {
            0 => format!("{{{shown}}}"),
            hidden => format!("{{{shown},+{hidden}}}"),
        };
        while self.width(&text) > room && members.len() > 1 {
            members.pop();
            text = with_rest(&members.join(","), members.len());
        }
        match members.first() {
            Some(first) if self.width(&text) > room => {
                match self.shorten(first, room - self.width(&with_rest("", 1))).as_str() {
                    "…" => "{…}".to_owned(),
                    part => with_rest(part, 1),
                }
            }
            _ => text,
        }
    }

    /// `R{p,q,r}`, or `R{p,+2}` if that does not fit in `room` pixels.
    pub fn shorten_configuration(self, names: &Names, shown: &Configuration, room: i32) -> String {
        let kind = if shown.is_transitional() { "T" } else { "R" };
        [kind, &self.shorten_set(names, shown.members, room - self.width(kind))].concat()
    }

    /// Breaks `text` into lines of at most `room` pixels, at spaces where it can.
    pub fn wrap(self, text: &str, room: i32) -> Vec<&str> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(offset, character)| {
                used += self.advance(character);
                offset > 0 && self.pixels(used) > room
            });
            let end = overflow.map_or(rest.len(), |(end, _)| rest[..end].rfind(' ').unwrap_or(end));
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// In thousandths of the font size.
    fn advance(self, character: char) -> i32 {
        let found = ADVANCES.binary_search_by_key(&character, |&(known, ..)| known);
        match (found.map(|index| ADVANCES[index]), self.bold) {
            (Ok((_, regular, _)), false) => regular.into(),
            (Ok((_, _, bold)), true) => bold.into(),
            (Err(_), false) => guessed_advance(character) * 10,
            (Err(_), true) => guessed_advance(character) * 12,
        }
    }

    fn pixels(self, thousandths: i32) -> i32 {
        // One pixel more for rounding.
        (i64::from(thousandths) * i64::from(self.size) / 1000) as i32 + 1
    }
}

/// `₁₂`, which is how a configuration's number follows its name.
pub fn subscript(number: usize) -> String {
    let lowered = |digit: u8| char::from_u32(u32::from('₀') + u32::from(digit - b'0'));
    number.to_string().bytes().filter_map(lowered).collect()
}

/// At least the regular width of a character that Inter lacks, in hundredths of the font size.
fn guessed_advance(character: char) -> i32 {
    match character {
        'ж' | 'ф' | 'ш' | 'щ' | 'ю' | 'љ' | 'њ' => 108,
        'ά'..='ώ' | 'а'..='џ' => 85,
        'Ά'..='Ϋ' | 'Ѐ'..='Я' => 116,
        // Kana, Han and Hangul are square.
        '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}' | '\u{ff00}'..='\u{ffef}' => 105,
        // Ligatures of whole words, Javanese, Cuneiform and hieroglyphs.
        '\u{fdf0}'..='\u{fdff}' | '\u{a980}'..='\u{a9df}' | '\u{12000}'..='\u{1467f}' => 470,
        // Tamil, Malayalam, Sinhala, Myanmar and Canadian syllabics.
        '\u{b80}'..='\u{bff}' | '\u{d00}'..='\u{dff}' | '\u{1000}'..='\u{109f}' => 230,
        '\u{1400}'..='\u{169f}' => 175,
        _ => 145,
    }
}
