//! Several runs in one text.

use evs_lab::model::{RuleSet, limits};
use evs_lab::syntax::{
    Branch, Script, find_branch, is_line_break, is_link, join_branches, split_branches,
};

const TWO: &str =
    "title Both\nbranch Früh # 1\nprocesses p\r\n  BRANCH  late \nprocesses p q\nrules amir";

fn branch(name: &str, text: &str) -> Branch {
    Branch { name: name.to_owned(), text: text.to_owned() }
}

#[test]
fn a_branch_is_the_shared_lines_and_its_own() {
    let first = branch("Früh # 1", "title Both\nprocesses p\r\n");
    let second = branch("late", "title Both\nprocesses p q\nrules amir");
    assert_eq!(split_branches(TWO), [first, second]);
    assert_eq!(Script::parse(TWO).unwrap().names().processes.len(), 1);
    assert_eq!(Script::parse_branch(TWO, 1).unwrap().rules(), RuleSet::Amir);
}

#[test]
fn a_text_without_a_branch_line_is_unchanged() {
    for text in ["", "setle", "note branch x\n# branch y\nbranches z\nbranch:x"] {
        assert_eq!(split_branches(text), [branch("", text)]);
        assert_eq!(join_branches(&[branch("", text)]), text);
    }
}

#[test]
fn a_mistake_has_its_place_in_the_file_and_spoils_only_its_branch() {
    let text = format!("{TWO}\nsend p saef m\nbranch empty");
    assert!(Script::parse(&text).is_ok());
    let error = Script::parse_branch(&text, 1).unwrap_err();
    assert_eq!((error.line, error.column, &text[error.span]), (7, 8, "saef"));
    assert_eq!(Script::parse_branch(&text, 2).unwrap_err().line, 8);
}

#[test]
fn a_branch_is_found_by_name_or_number() {
    let branches = [branch("Keep  it", ""), branch("1", ""), branch("", "")];
    let found = ["keep IT", "1", "3", "4", "0"].map(|name| find_branch(&branches, name));
    assert_eq!(found, [Some(0), Some(1), Some(2), None, None]);
}

#[test]
fn joining_shares_whole_lines_and_splitting_undoes_it() {
    let pair = [branch("a", "processes p\nfail p\n"), branch("", "processes p\nfail p p")];
    assert_eq!(join_branches(&pair), "processes p\nbranch a\nfail p\nbranch\nfail p p\n");
    let scraps = ["p", "é", " ", "#", "\n", "\n", "\r", "\r\n", "\u{2028}", "\u{feff}"];
    let mut random = fastrand::Rng::with_seed(1994);
    for _ in 0..5000 {
        let mut scrap = || -> String {
            (0..random.usize(..5)).map(|_| scraps[random.usize(..scraps.len())]).collect()
        };
        let stem = scrap();
        let branches =
            ["a b", "", "é # c"].map(|name| branch(name, &[stem.clone(), scrap()].concat()));
        let branches = &branches[..random.usize(1..=3)];
        let ended = |Branch { name, text }: &Branch| {
            let is_ended = text.is_empty() || text.ends_with(is_line_break);
            branch(name, &[text.as_str(), if is_ended { "" } else { "\n" }].concat())
        };
        let expected: Vec<_> = branches.iter().map(ended).collect();
        assert_eq!(split_branches(&join_branches(branches)), expected);
    }
}

#[test]
fn a_branch_line_cannot_be_played() {
    assert!(Script::parse("processes p").unwrap().push_line("branch x").is_err());
}

#[test]
fn one_branch_too_many_is_refused_and_loses_no_text() {
    let text = |count| format!("processes p\n{}", "branch x\n".repeat(count));
    assert_eq!(split_branches(&text(limits::BRANCHES)).len(), limits::BRANCHES);
    let over = text(limits::BRANCHES + 1);
    assert_eq!(Script::parse(&over).unwrap_err().line, limits::BRANCHES + 2);
    assert_eq!(split_branches(&over), [branch("", &over)]);
}

#[test]
fn a_sentence_that_begins_like_one_of_these_lines_still_introduces_a_link() {
    for words in ["Try this:", "Compare", "Branch two is"] {
        assert!(is_link(&format!("{words} https://example.org/#lesson=safe")));
    }
}
