//! `evs check`

use serde_json::json;

use crate::command::evs;
use crate::{OVERTAKING, SPLIT};

const OPENING: &str = "tests/vectors/runs/opening.evs";

#[test]
fn every_run_of_the_vectors_passes() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/runs");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    let mut arguments = vec!["check"];
    arguments.extend(paths.iter().map(|path| path.to_str().unwrap()));
    let ran = evs(&arguments, "");
    assert_eq!(
        (ran.status, ran.err.matches("remark: ").count()),
        (0, 1),
        "only fifo-gap needs spec"
    );
    assert!(paths.len() >= 10);
    assert_eq!(ran.out.lines().count(), 8 * paths.len());
}

#[test]
fn each_guarantee_has_a_line() {
    let names = "integrity agreement self-delivery fifo causal total-order failure-atomicity \
        safe-delivery";
    let lines: String = names.split(' ').map(|name| format!("holds {name}\n")).collect();
    assert_eq!(evs(&["check", OPENING], "").result(0), lines);
}

#[test]
fn a_broken_guarantee_fails_unless_the_file_names_it() {
    let report = evs(&["check", "-"], OVERTAKING).result(1);
    assert!(report.lines().nth(3).unwrap().starts_with("broken fifo: q "), "{report}");
    assert_eq!(evs(&["check", "-"], format!("{OVERTAKING}expect broken fifo")).result(0), report);
    let exercise = OVERTAKING.replace("receive", "goal broken fifo\nsolution\nreceive");
    assert_eq!(evs(&["check", "-"], exercise).result(0), report);
    let denied = OVERTAKING.replace("receive", "expect not broken fifo\nreceive");
    assert_eq!(evs(&["check", "-"], denied).result(1), report);
}

#[test]
fn the_known_gap_behind_a_breach_is_named() {
    for (file, guarantee, gap) in [
        ("fifo-pair", "fifo", "first-message"),
        ("causal-reply", "causal", "first-message"),
        ("join-with-own-packet", "self-delivery", "join-with-own-packet"),
        ("sibling-order", "total-order", "sibling-order"),
        ("departed-sender", "total-order", "departed-sender"),
        ("abort-withholds", "self-delivery", "abort-withholds"),
    ] {
        let path = format!("tests/guarantees/gaps/{file}.evs");
        let report = evs(&["check", "--json", &path], "").json(0);
        let verdicts = report["files"][0]["guarantees"].as_array().unwrap();
        assert!(verdicts.iter().all(|it| it["holds"] == false || it["cause"].is_null()));
        let verdict = verdicts.iter().find(|verdict| verdict["name"] == guarantee).unwrap();
        assert_eq!(verdict["cause"]["gap"], gap, "{file}");

        let [shown, cause] = ["evidence", "cause"].map(|it| verdict[it]["text"].as_str().unwrap());
        let line = format!("broken {guarantee}: {shown} Known gap {gap}: {cause}");
        let text = evs(&["check", &path], "").result(0);
        assert!(text.lines().count() == 8 && text.lines().any(|it| it == line), "{text}");
    }
}

#[test]
fn a_false_expectation_is_quoted_with_the_facts() {
    let report = evs(&["check", "-"], format!("{SPLIT}expect p: m\nexpect q: m # no")).result(1);
    let failures: Vec<_> = report.lines().skip(8).collect();
    assert_eq!(failures, ["failed expect q: m: The row is “q:”. (line 8)"]);
}

#[test]
fn false_expectations_past_a_thousand_are_listed_without_their_facts() {
    let report = evs(&["check", "-"], format!("processes p{}", "\nexpect p: m".repeat(1001)));
    assert!(report.result(1).ends_with(
        "failed expect p: m: The row is “p:”. (line 1001)\n\
         failed expect p: m: It is false. (line 1002)\n"
    ));
}

#[test]
fn several_files_are_named_and_a_bad_one_is_not_the_end() {
    let ran = evs(&["check", "missing.evs", "-", OPENING], OVERTAKING);
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("missing.evs"), "{}", ran.err);
    let names: Vec<_> = ran.out.lines().map(|line| line.split_once(": ").unwrap().0).collect();
    assert_eq!(names, [["-"; 8], [OPENING; 8]].concat());
}

#[test]
fn json_has_an_entry_for_each_file() {
    let report =
        evs(&["check", "--json", OPENING, "-"], format!("{OVERTAKING}expect holds")).json(1);
    let (good, bad) = (&report["files"][0], &report["files"][1]);
    assert_eq!([&report["passed"], &good["passed"], &bad["passed"]], [false, true, false]);
    let evidence = &bad["guarantees"][3]["evidence"];
    assert_eq!((&evidence["at"], &evidence["messages"]), (&json!(4), &json!(["a", "b"])));
    assert_eq!(
        bad["failed"],
        json!([{"line": 7, "text": "expect holds", "reason": "Broken: fifo."}])
    );

    let unread = evs(&["check", "--json", "-"], "processes p\n  fail q");
    let report: serde_json::Value = serde_json::from_str(&unread.out).unwrap();
    let error = &report["files"][0]["error"];
    assert_eq!((unread.status, &error["line"], &error["column"]), (2, &json!(2), &json!(8)));
}
