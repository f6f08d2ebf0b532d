//! Histories and logs on the command line.

use serde_json::json;

use crate::command::evs;

const PARTITION: [&str; 4] = [
    "import",
    "tests/vectors/recordings/corosync-partition/alpha.log",
    "tests/vectors/recordings/corosync-partition/bravo.log",
    "tests/vectors/recordings/corosync-partition/charlie.log",
];

#[test]
fn check_has_a_third_kind_of_line_and_fails_only_on_a_breach() {
    let out = evs(&["check", "-"], "p: a b\nq: b a").result(1);
    let starts: Vec<&str> =
        out.lines().take(8).map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(
        starts.join(", "),
        "holds integrity, holds agreement, unknown self-delivery, unknown fifo, unknown causal, broken \
         total-order, holds failure-atomicity, holds safe-delivery"
    );
    assert_eq!(out.lines().filter(|line| line.starts_with("term ")).count(), 10);
    let total = "term broken Total order: p delivered a before b, and q delivered b before a. (Any";
    assert!(out.contains(total), "{out}");
    let fifo = &evs(&["check", "-", "--json"], "p: a | q: a").json(0)["files"][0]["guarantees"][3];
    assert_eq!((&fifo["holds"], fifo["unknown"].is_string()), (&json!(true), true));
}

#[test]
fn check_judges_each_history_but_the_start_of_an_exercise() {
    let (illegal, legal) = ("history\np: a b | q: b a\n", "history\np: a b | q: a b\n");
    let out = evs(&["check", "-"], format!("{illegal}{legal}")).result(1);
    assert!(
        out.contains("history 1: broken total-order") && out.contains("history 2: holds total")
    );
    let claim = "expect broken total-order\n";
    evs(&["check", "-"], format!("{illegal}{claim}{legal}")).result(0);
    let json = evs(&["check", "-", "--json"], format!("{illegal}{illegal}{claim}")).json(1);
    let results =
        [0, 1].map(|it| json!([json["files"][it]["history"], json["files"][it]["passed"]]));
    assert_eq!(results, [json!([1, false]), json!([2, true])]);
    let out = evs(&["check", "-"], format!("{illegal}goal holds\nsolution\n{legal}")).result(0);
    assert!(out.starts_with("holds integrity\n"), "{out}");
}

#[test]
fn an_outcome_line_and_a_link_to_a_history_are_judged() {
    let outcome = evs(&["run", "tests/vectors/runs/opening.evs"], "").result(0);
    let link = evs(&["link", "-", "--rules", "strict"], &outcome).result(0);
    assert_eq!(
        evs(&["check", link.trim()], "").result(0),
        evs(&["check", "-"], &outcome).result(0)
    );
    assert_eq!(evs(&["export", link.trim(), "--format", "evs"], "").result(0), outcome);
}

#[test]
fn a_command_that_needs_steps_says_what_takes_a_history() {
    for command in
        [&["run", "-"][..], &["steps", "-"], &["why", "-", "fail", "p"], &["endings", "-"]]
    {
        assert!(evs(command, "p: a").refusal().contains("This is a history, which has no steps."));
    }
    assert!(evs(&["replay", "-"], "processes p").refusal().contains("This is a run already."));
}

#[test]
fn logs_go_through_import_and_replay_to_a_run() {
    let history = evs(&PARTITION, "").result(0);
    insta::assert_snapshot!(history);
    assert_eq!(evs(&[&PARTITION[..], &["--json"]].concat(), "").json(0)["history"], history);
    let scenario = evs(&["replay", "-"], &history).result(0);
    let outcome = evs(&["run", "-"], scenario).result(0);
    assert!(
        outcome.contains("T{alpha} R{alpha} T{alpha} R{alpha,bravo,charlie} | bravo:"),
        "{outcome}"
    );
}

#[test]
fn a_report_has_the_findings_with_their_lines() {
    insta::assert_snapshot!(evs(&[&PARTITION[..], &["--report"]].concat(), "").result(0));
}

#[test]
fn import_tells_of_what_is_missing_on_standard_error() {
    let ran = evs(&PARTITION[..3], "");
    assert!(
        ran.status == 0
            && ran.err.contains("There is no log of node3.")
            && ran.out.contains("\nhistory\n")
    );
    assert!(evs(&["import", "-"], "hello").refusal().contains("The text has no membership line."));
    assert!(evs(&["import", "tests"], "").refusal().contains("cannot be read"));
    let other = [&PARTITION[..], &["--system", "galera"]].concat();
    assert!(evs(&other, "").refusal().contains("has no membership line"));
}

#[test]
fn a_picture_marks_and_tells_the_breach_unless_it_is_bare() {
    let export = |flags: &[&str]| {
        evs(&[&["export", "-"], flags].concat(), "title <b>\np: a b V{p,x} | q: b a")
    };
    let (judged, bare) =
        (export(&["--format", "svg"]).result(0), export(&["--format", "svg", "--bare"]).result(0));
    assert_eq!([&judged, &bare].map(|svg| svg.matches("class=\"evidence\"").count()), [4, 0]);
    assert!(
        judged.contains("Total order is broken")
            && judged.contains("&lt;b&gt;")
            && !bare.contains("broken")
    );
    assert!(
        bare.contains(">unknown<")
            && export(&["--format", "tikz"]).result(0).contains("tikzpicture")
    );
    assert!(export(&["--format", "shiviz"]).refusal().contains("no steps"));
    assert!(
        export(&["--format", "svg", "--level", "packets"])
            .refusal()
            .contains("no steps for --level")
    );
}

#[test]
fn a_run_is_exported_as_its_history_up_to_a_step() {
    let export = |flags: &[&str]| {
        evs(
            &[&["export", "-", "--format", "history"], flags].concat(),
            "processes p q\nsend p fifo m\nsettle",
        )
        .result(0)
    };
    assert_eq!(export(&[]), "history\np: send(m fifo) m\nq: m\n");
    assert_eq!(export(&["--steps", "1"]), "history\np: send(m fifo) ...\nq: ...\n");
}
