//! `evs mark`, `evs link --student`, and goals in `evs check`.

use std::fs;

use serde_json::json;

use crate::command::{Ran, evs};
use crate::{answer, exercise, read};

const EXERCISE: &str = "www/lessons/overtake.evs";
const WIN: &str = "receive q y; deliver q y; settle";

fn copy_with(lines: &str) -> String {
    answer(&exercise(&read(EXERCISE)), lines)
}

fn link(arguments: &[&str], text: &str) -> String {
    evs(&[&["link", "-"], arguments].concat(), text).result(0).trim().to_owned()
}

/// Marks the files 0, 1, 2… with those contents.
fn mark(flags: &[&str], answers: &[&[u8]]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let prefix = format!("{}/", folder.path().display());
    let paths: Vec<String> = (0..answers.len()).map(|index| format!("{prefix}{index}")).collect();
    paths.iter().zip(answers).for_each(|(path, answer)| fs::write(path, answer).unwrap());
    let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
    let ran = evs(&[&["mark", EXERCISE], flags, &paths].concat(), "");
    Ran { out: ran.out.replace(&prefix, ""), ..ran }
}

#[test]
fn a_class_gets_a_row_each_whatever_it_hands_in() {
    let won = copy_with(&format!("{WIN}; note y overtook x.; student One"));
    let whole = link(&[], &won);
    let answers = [
        &won,
        &whole,
        &copy_with("settle; student Two"),
        &copy_with(&format!("{WIN}; change p {{p}}; student Three")),
        &copy_with("deliver q y; student Four"),
        &whole[..whole.len() - 20],
        "",
    ];
    let answers = [&answers.map(str::as_bytes)[..], &[b"student \xe9"]].concat();
    let out = mark(&[], &answers).result(1);
    let starts = [
        "won: One (0) | goals: met, met | Another row has the same name",
        "won: One (1) | goals: met, met | Another row has the same name",
        "not won: Two (2) | goals: met, unmet | The goal “q: y x” is not met. The row is “q: x y”.",
        "not won: Three (3) | goals: met, met | Line 18: The exercise does not allow “change p {p}”.",
        "not won: Four (4) | goals: unknown, unknown | It does not play: line 15, column 1: q does",
        "unreadable: no name (5) | goals: unknown, unknown | This link is cut off",
        "unreadable: no name (6) | goals: unknown, unknown | It is empty.",
        "unreadable: no name (7) | goals: unknown, unknown | The file is not UTF-8 text",
        "total: 2 won, 3 not won, 3 unreadable",
        "stopped 1: q: y x",
        "same run 1: 2 answers",
    ];
    assert_eq!(out.lines().count(), starts.len());
    out.lines().zip(starts).for_each(|(row, start)| assert!(row.starts_with(start), "{row}"));
    assert!(out.contains(" | same run: 1 | note: y overtook x.\n"));
}

#[test]
fn json_has_every_field_for_links_and_missing_files() {
    let won = link(&[], &copy_with(&format!("{WIN}; student One")));
    let report = evs(&["mark", "--json", EXERCISE, &won, "absent.evs"], "").json(1);
    assert_eq!(report["goals"], json!(["p: x y", "q: y x"]));
    let row = json!({"file": "<link 1>", "student": "One", "won": true, "goals": [true, true], "reason": null, "notes": [], "standing": "won"});
    row.as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report["answers"][0][key], value));
    assert_eq!(report["answers"][1]["goals"], json!([null, null]));
    assert!(report["answers"][1]["reason"].as_str().unwrap().contains("cannot be read"));
}

#[test]
fn a_students_text_stays_text_in_csv() {
    for text in ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "=\"a\",b;=c"] {
        let answer = copy_with(&format!("{WIN}; note {text}; student {text}"));
        let csv = mark(&["--csv"], &[answer.as_bytes()]).result(0);
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let cell = &*format!("'{text}");
        let row = reader.records().next().unwrap().unwrap();
        assert_eq!(&row, &["0", cell, "won", "met", "met", "", cell, "", "", "", "", "1"][..]);
    }
}

#[test]
fn a_bad_exercise_or_two_formats_are_refused() {
    let no_goal = evs(&["mark", "-", EXERCISE], "processes p").refusal();
    assert!(no_goal.contains("has no “goal” line"), "{no_goal}");
    let linked = evs(&["mark", "#example=opening", "-"], "").refusal();
    assert!(linked.contains("<link>"), "{linked}");
    assert!(mark(&["--csv", "--json"], &[b""]).refusal().contains("not both"));
}

#[test]
fn a_student_link_is_the_file_up_to_its_solution() {
    let (teachers, students) = (read(EXERCISE), exercise(&read(EXERCISE)).copy);
    let statements = students.script().text().replace("\n\n", "\n");
    assert_eq!(link(&["--student"], &teachers), link(&[], &statements));
}

#[test]
fn check_fails_on_an_unmet_goal_and_on_a_solution_that_is_not_allowed() {
    let failures = |text: &str| {
        let out = evs(&["check", "-"], text).result(1);
        out.lines().filter(|line| line.starts_with("failed")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(
        failures(&copy_with("solution; settle")),
        "failed goal q: y x: The row is “q: x y”. (line 11)"
    );
    assert_eq!(
        failures(&copy_with(&format!("solution; {WIN}; reconfigure"))),
        "failed reconfigure: The exercise does not allow “reconfigure”. (line 19)"
    );
    evs(&["check", "-"], copy_with(&format!("{WIN}; student One"))).result(0);
}
