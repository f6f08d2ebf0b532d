//! `evs endings` and `evs search`.

use std::fs;

use serde_json::json;

use crate::command::evs;

const STORY: &str = "tests/vectors/stories/sibling-order.evs";

fn vector(rules: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    fs::read_to_string(format!("{folder}/tests/vectors/stories/sibling-order.{rules}.endings"))
        .unwrap()
}

#[test]
fn endings_prints_the_vector_byte_for_byte() {
    let ran = evs(&["endings", STORY, "--rules", "spec"], "");
    let remark = "The runs to endings 2 and 3 break total-order, through the gap sibling-order.\n";
    assert_eq!((ran.status, ran.out, ran.err.as_str()), (0, vector("spec"), remark));
    assert_eq!(evs(&["endings", STORY], "").result(0), vector("strict"));
    let plain =
        ["endings", STORY, "--rules", "spec", "--without", "forgetting,commuting,lazy-packets"];
    assert_eq!(evs(&plain, "").out, vector("spec"));
}

#[test]
fn each_witness_runs_to_its_ending_under_the_rules_that_were_asked_for() {
    for (index, ending) in vector("strict").lines().enumerate() {
        let number = (index + 1).to_string();
        let witness = evs(&["endings", STORY, "--rules", "strict", "--witness", &number], "");
        let witness = witness.result(0);
        assert!(witness.contains("\nrules strict\n"), "{witness}");
        assert_eq!(evs(&["run", "-"], &witness).result(0).trim_end(), ending);
    }
}

#[test]
fn endings_as_json() {
    let story = "processes p\nexplore\nsend p fifo a\nrecover p\n";
    assert_eq!(
        evs(&["endings", "-", "--json", "--witness", "1"], story).json(0),
        json!({
            "version": 1, "rules": "strict", "complete": true, "limit": null, "states": 3,
            "endings": ["p: a | unplayed: 1"], "judged": 1, "broken": [],
            "witness": "processes p\nrules strict\nsend p fifo a\nreceive p a\ndeliver p a\nexpect p: a\n",
        })
    );
}

#[test]
fn search_prints_a_scenario_that_check_confirms() {
    for arguments in [&["search", "--break", "total-order"][..], &["search", STORY]] {
        let ran = evs(&[arguments, &["--rules", "spec"]].concat(), "");
        assert_eq!(ran.status, 1);
        assert!(ran.err.contains("steps breaks total-order under spec"), "{}", ran.err);
        assert!(evs(&["check", "-"], &ran.out).result(0).contains("broken total-order: "));
    }
}

#[test]
fn search_that_finds_nothing_prints_nothing_and_names_its_bounds() {
    let ran = evs(&["search", "--rules", "strict", "--messages", "1", "--aborts", "1"], "");
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
    let verdict = "No run breaks any guarantee under strict, with 2 processes and at most 1 message, \
                   1 partition, 1 crash, 1 configuration change each and 1 abort";
    assert!(ran.err.starts_with(verdict), "{}", ran.err);
}

#[test]
fn search_as_json() {
    let report =
        evs(&["search", "--rules", "spec", "--break", "fifo", "--crashes", "0", "--json"], "")
            .json(1);
    assert_eq!(
        report["bounds"],
        json!({"processes": 2, "messages": 2, "partitions": 1, "crashes": 0, "changes": 1, "aborts": 0})
    );
    assert_eq!((&report["break"], &report["complete"]), (&json!("fifo"), &json!(true)));
    assert_eq!(report["counterexample"]["guarantee"], "fifo");
    assert_eq!(report["counterexample"]["steps"], 4);
    let report = evs(&["search", STORY, "--break", "integrity", "--json"], "").json(0);
    assert_eq!((&report["bounds"], &report["counterexample"]), (&json!(null), &json!(null)));
}

#[test]
fn an_opening_that_breaks_a_guarantee_is_its_own_counterexample() {
    let opening =
        "processes p\nrules spec\nsend p fifo a\nsend p fifo b\nreceive p b\ndeliver p b\n";
    let ran = evs(&["search", "-"], format!("{opening}explore\nfail p\n"));
    assert_eq!((ran.status, ran.out), (1, format!("{opening}expect broken fifo\n")));
}

#[test]
fn bad_usage_names_its_cause() {
    let cases: [(&[&str], &str); 9] = [
        (&["endings", "-"], "not a story"),
        (&["search", "-"], "not a story"),
        (&["endings", STORY, "--witness", "999"], "There is no ending 999"),
        (&["endings", STORY, "--witness", "0"], "--witness"),
        (&["search", STORY, "--messages", "3"], "cannot be used with"),
        (&["search", "--break", "fifi"], "fifo"),
        (&["search", "--processes", "17"], "1..=16"),
        (&["search", "--max-memory", "lots"], "512MB"),
        (&["search", "--max-seconds", "soon"], "number of seconds"),
    ];
    for (arguments, cause) in cases {
        let error = evs(arguments, "processes p q\nsend p safe m\n").refusal();
        assert!(error.contains(cause), "{arguments:?}: {error}");
    }
}
