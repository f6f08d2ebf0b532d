//! Writes `rules` lines into a text, which may have branches and need not parse.

use std::ops::Range;

use super::characters;
use super::token::{Kind, Tokens};
use crate::model::RuleSet;

/// The lines before the first `branch` line, or those of one branch.
#[derive(Default)]
struct Section {
    /// The statement of its `rules` line.
    rules: Option<Range<usize>>,
    /// Where its `processes` line ends.
    processes: Option<usize>,
    /// Where its `branch` line ends.
    heading: usize,
}

fn sections(text: &str) -> (Section, Vec<Section>) {
    let (mut shared, mut branches) = (Section::default(), Vec::new());
    for line in characters::lines(text) {
        let mut tokens = Tokens::new(text, line.clone());
        let Some(first) = tokens.next() else { continue };
        let is_row = || tokens.clone().any(|token| token.kind == Kind::Colon);
        let section = branches.last_mut().unwrap_or(&mut shared);
        if first.is("rules") && !is_row() {
            let end = tokens.last().map_or(first.span.end, |last| last.span.end);
            section.rules = Some(first.span.start..end);
        } else if first.is("processes") && !is_row() {
            section.processes = Some(line.end);
        } else if super::branch::name_in(text, line.clone()).is_some() {
            branches.push(Section { heading: line.end, ..Section::default() });
        }
    }
    (shared, branches)
}

/// The ends of the lines after which a `rules` line is missing. A history needs none.
fn missing_rules_lines(text: &str) -> Vec<usize> {
    let (shared, branches) = sections(text);
    if shared.rules.is_some() {
        return Vec::new();
    }
    let lacking = branches.iter().filter(|branch| branch.rules.is_none());
    match shared.processes {
        Some(end) if lacking.clone().count() == branches.len() => vec![end],
        Some(_) => lacking.map(|branch| branch.heading).collect(),
        None => lacking.filter_map(|branch| branch.processes).collect(),
    }
}

/// Whether some run of the text has no `rules` line.
pub fn lacks_rules(text: &str) -> bool {
    !missing_rules_lines(text).is_empty()
}

/// The text, with a line for `rules` in each run that has no `rules` line.
pub fn with_default_rules(text: &str, rules: RuleSet) -> String {
    let mut written = text.to_owned();
    for end in missing_rules_lines(text).into_iter().rev() {
        let line_break = characters::line_at(text, end).1.map_or("\n", |next| &text[end..next]);
        written.insert_str(end, &format!("{line_break}rules {rules}"));
    }
    written
}

/// The text, with every run under `rules`.
pub fn with_rules(text: &str, rules: RuleSet) -> String {
    let (mut written, (shared, branches)) = (text.to_owned(), sections(text));
    for line in branches.into_iter().rev().chain([shared]).filter_map(|section| section.rules) {
        written.replace_range(line, &format!("rules {rules}"));
    }
    with_default_rules(&written, rules)
}

/// A text from a release whose default was `spec`, with the meaning that it had there.
pub fn upgraded(text: &str) -> String {
    with_default_rules(text, RuleSet::Spec)
}
