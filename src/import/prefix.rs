//! What a program, syslog or journalctl puts before a message: the time, and perhaps the host.

use std::cmp::Ordering;

/// No prefix has more words before its time.
const WORDS_BEFORE_TIME: usize = 5;

/// A time as the log gives it. Many logs lack the year or the zone, so it is never converted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// `Dec 29` or `2026-12-29`. It may be empty.
    pub date: String,
    /// Since midnight.
    pub seconds: u32,
}

impl Stamp {
    /// `02:49:09`
    pub(super) fn clock(&self) -> String {
        let seconds = self.seconds;
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    /// Whether the date begins with its year, so that dates sort as text.
    pub(super) fn has_year(&self) -> bool {
        self.date.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Which is earlier, if that can be told.
    pub(super) fn order(&self, other: &Self) -> Option<Ordering> {
        (self.date == other.date || self.has_year() && other.has_year())
            .then(|| (&self.date, self.seconds).cmp(&(&other.date, other.seconds)))
    }

    /// Whether both may be the time of one line, as two programs in any two time zones saw it.
    pub(super) fn may_equal(&self, other: &Self) -> bool {
        const QUARTER_HOUR: u32 = 15 * 60;
        (self.seconds.abs_diff(other.seconds) + 2) % QUARTER_HOUR <= 4
    }
}

#[derive(Default)]
pub(super) struct Prefix<'a> {
    pub stamp: Option<Stamp>,
    pub host: Option<&'a str>,
}

impl<'a> Prefix<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        // The lines within a block have no time.
        if line.bytes().filter(|&byte| byte == b':').count() < 2 {
            return Self::default();
        }
        let words: Vec<&str> = line.split_whitespace().take(WORDS_BEFORE_TIME + 4).collect();
        let stamped = (0..words.len().min(WORDS_BEFORE_TIME))
            .find_map(|index| Some((stamp(&words[..index], words[index])?, index)));
        match stamped {
            Some((stamp, index)) => Self { stamp: Some(stamp), host: host(&words[index + 1..]) },
            None => Self::default(),
        }
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The last `length` bytes. `grep` and JSON put something directly before a date.
fn tail(word: &str, length: usize) -> Option<&str> {
    word.get(word.len().checked_sub(length)?..)
}

fn numeric_date(word: &str) -> Option<&str> {
    let iso = tail(word, 10).filter(|date| date.split('-').map(str::len).eq([4, 2, 2]));
    iso.filter(|date| date.split('-').all(is_number))
        .or((word.len() == 6 && is_number(word)).then_some(word))
}

/// The time in `word`, with its date there or in the words before.
fn stamp(before: &[&str], word: &str) -> Option<Stamp> {
    let joined = word.rsplit_once('T').and_then(|(date, time)| Some((numeric_date(date)?, time)));
    let mut parts = joined.map_or(word, |(_, time)| time).splitn(3, ':');
    let mut part = |most: u32| {
        let digits =
            parts.next().map(|part| part.get(..2).unwrap_or(part)).filter(|it| is_number(it))?;
        digits.parse::<u32>().ok().filter(|&value| value <= most)
    };
    let seconds = part(23)? * 3600 + part(59)? * 60 + part(60)?;
    let numeric = joined.map(|(date, _)| date).or_else(|| numeric_date(before.last()?));
    let date = match (numeric, before) {
        (Some(date), _) => date.to_owned(),
        (None, [.., month, day]) if day.len() <= 2 && is_number(day) => {
            let month =
                tail(month, 3).filter(|month| month.bytes().all(|it| it.is_ascii_alphabetic()));
            month
                .map(|month| format!("{month} {}", day.trim_start_matches('0')))
                .unwrap_or_default()
        }
        _ => String::new(),
    };
    Some(Stamp { date, seconds })
}

/// The word before the program's name.
fn host<'a>(after_time: &[&'a str]) -> Option<&'a str> {
    let program =
        after_time.iter().take(3).position(|word| word.ends_with(':') || *word == "corosync")?;
    let host = after_time[program.checked_sub(1)?];
    let is_host = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    (is_host && host.len() < 256 && !is_number(host)).then_some(host)
}
