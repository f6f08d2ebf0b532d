//! Questions without end. Each is an ordinary lesson or exercise, written from a seed.
//!
//! A seed is in links, so it must give the same run in every release: change no draw.

mod ending;
mod legal;
mod logs;
mod may_deliver;
mod sketch;

use crate::model::Random;
use crate::syntax::Drill;

/// What the questions of each level are made of.
pub const LEVELS: [&str; Drill::LEVELS as usize] = [
    "One or two messages among three processes",
    "Safe messages that meet a partition",
    "Four processes, more messages, and crashes",
];

/// The text of the question. Seeds that follow one another go through the four kinds.
pub fn practice(drill: Drill) -> String {
    let mut random = Random::new(u64::from(drill.seed) << 8 | u64::from(drill.level));
    // Decided first, so that neither answer is likelier for being easier to come by.
    let is_yes = random.coin();
    let mut attempt = || match drill.seed % 4 {
        0 => may_deliver::question(&mut random, drill.level, is_yes),
        1 => logs::question(&mut random, drill.level),
        2 => legal::question(&mut random, drill.level, is_yes),
        _ => ending::exercise(&mut random, drill.level),
    };
    let body =
        std::iter::repeat_with(&mut attempt).flatten().next().expect("it goes on until then");
    format!("title Practice {}, level {}\n{body}", drill.seed, drill.level)
}

/// The lines of a question that is answered yes or no. The right choice gives the reason, which
/// whoever is wrong reads too.
fn yes_or_no(question: &str, is_yes: bool, reason: &str) -> String {
    let choice = |word: &str, is_right: bool| {
        if is_right {
            format!("right {word}\nbecause {reason}\n")
        } else {
            format!("wrong {word}\n")
        }
    };
    format!("ask {question}\n{}{}", choice("Yes.", is_yes), choice("No.", !is_yes))
}
