//! What version 1 wrote and printed, which every later release must go on reading and printing.
//!
//! Nothing under `v1/` is ever changed or removed: if one of these tests fails, mend the code.

#[allow(dead_code, reason = "only the status and the output matter here")]
#[path = "../support/command.rs"]
mod command;
mod results;

use std::fs;

use evs_lab::lesson::{LessonProgress, Progress};
use evs_lab::syntax::{Link, LinkTarget, is_link};

use self::command::evs;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus/v1");

fn read(path: &str) -> String {
    fs::read_to_string(format!("{CORPUS}/{path}")).unwrap()
}

#[test]
fn links_open_their_scenarios() {
    let index = read("links/index.tsv");
    for row in index.lines().skip(1) {
        let [link, file, at, embed] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let (link, text) = (read(&format!("links/{link}")), read(&format!("files/{file}")));
        let frozen = Link { text, at: at.parse().ok(), embed: embed == "yes", ..Link::default() };
        assert!(is_link(&link), "{row}");
        assert_eq!(LinkTarget::parse(&link), Ok(LinkTarget::Scenario(frozen)), "{row}");
    }
    assert!(index.lines().count() > 8);
}

#[test]
fn links_to_lessons_and_examples_still_open_one() {
    let links = read("links/built-in.txt")
        + &read("links/built-in-failures.txt")
        + &read("links/built-in-replicas.txt");
    for link in links.lines() {
        let is_history = evs(&["export", link, "--format", "evs"], "")
            .result(0)
            .lines()
            .take(3)
            .any(|it| it == "history");
        let command = if is_history { ["export", link, "--json"] } else { ["run", link, "--json"] };
        assert!(evs(&command, "").json(0)["guarantees"].is_array(), "{link}");
    }
    assert!(links.lines().count() > 30);
}

#[test]
fn exported_progress_is_imported() {
    let record = |name: &str, done, choices: &[Option<usize>]| LessonProgress {
        name: name.to_owned(),
        done,
        choices: choices.to_vec(),
    };
    let progress = Progress::import(&read("progress.txt")).unwrap();
    assert_eq!(progress.student, "A. Student");
    assert_eq!(
        progress.lessons,
        [
            record("broadcast", true, &[Some(1), Some(2)]),
            record("overtake", true, &[]),
            record("fifo-and-causal", false, &[Some(0), None, None]),
        ]
    );
}
