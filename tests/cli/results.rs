//! `run`, `steps`, `why` and `link`.

use serde_json::json;

use crate::command::evs;
use crate::{MENDED, OUTCOME, OVERTAKING, SPLIT};

#[test]
fn run_prints_the_outcome_whatever_is_expected() {
    assert_eq!(evs(&["run", "-"], format!("{SPLIT}{MENDED}expect p: x")).result(0), OUTCOME);
    let blocked = "processes p q r\nfail q\nevs-start r";
    assert_eq!(evs(&["run", "-"], blocked).result(0), "p: | q failed: | r blocked:\n");
}

#[test]
fn run_stops_at_a_story_or_a_solution() {
    for stop in ["explore", "solution"] {
        let text = format!("processes p q\nfail p\n{stop}\nfail q");
        assert_eq!(evs(&["run", "-"], text).result(0), "p failed: | q:\n");
    }
}

#[test]
fn a_trace_has_a_line_for_each_step_and_note_before_the_outcome() {
    let text = format!("{SPLIT}{MENDED}");
    let trace = evs(&["run", "--trace", "-"], &text).result(0);
    let report = evs(&["run", "--trace", "--json", "-"], &text).json(0);
    let (notes, mut lines): (Vec<_>, Vec<_>) =
        trace.lines().partition(|line| line.starts_with("    note"));
    assert_eq!(notes, ["    note p has every ack."]);
    assert_eq!(lines.pop(), Some(OUTCOME.trim_end()));
    assert_eq!(report["position"], lines.len());
    assert!(lines[0].starts_with(" 1. send p safe m: p "), "{trace}");
    for (line, step) in lines.iter().zip(report["trace"].as_array().unwrap()) {
        let field = |name: &str| step[name].as_str().unwrap();
        assert_eq!(line[4..], format!("{}: {}", field("line"), field("narration")));
    }
}

#[test]
fn json_numbers_the_configurations() {
    let report = evs(&["run", "--json", "-"], format!("{SPLIT}{MENDED}")).json(0);
    assert_eq!(report["outcome"], OUTCOME.trim_end());
    let q = &report["processes"][1];
    let numbered = |entry: usize| {
        &report["configurations"][q["log"][entry]["number"].as_u64().unwrap() as usize - 1]
    };
    assert_eq!((&numbered(0)["kind"], &numbered(0)["ends"]), (&json!("transitional"), &json!(1)));
    assert_eq!(numbered(2)["number"], q["configuration"]);
    assert_eq!(q["log"][2]["transitionalSet"], json!(["q", "r"]));
}

#[test]
fn steps_come_in_the_order_of_settle() {
    let text = "processes p q\nsend q safe m\nreceive q m\nchange q q";
    let steps = ["receive p m", "ack q m", "lose p m"];
    assert_eq!(evs(&["steps", "-"], text).result(0), steps.join("\n") + "\n");
    assert_eq!(evs(&["steps", "-", "--json"], text).json(0)["steps"], json!(steps));
    assert_eq!(evs(&["steps", "-"], "processes p").result(0), "");
}

#[test]
fn why_answers_either_way_and_takes_its_line_in_one_word_or_several() {
    let refused = evs(&["why", "-", "DELIVER", "Q", "m"], SPLIT).result(0);
    assert!(refused.starts_with("“deliver q m” is not enabled. "), "{refused}");
    assert!(refused.contains("ack") && refused.contains(" p"), "{refused}");
    assert_eq!(evs(&["why", "-", "deliver q m"], SPLIT).result(0), refused);
    assert_eq!(evs(&["why", "-", "deliver q m", "--json"], SPLIT).json(0)["enabled"], false);
    assert_eq!(evs(&["why", "-", "send q safe new", "--json"], SPLIT).json(0)["enabled"], true);
}

#[test]
fn rules_override_the_file_before_or_after_the_subcommand() {
    let strict = OVERTAKING.replace("spec", "strict");
    assert_eq!(evs(&["run", "--rules", "SPEC", "-"], &strict).result(0), "p: | q: b\n");
    let error = evs(&["--rules", "strict", "run", "-"], OVERTAKING).refusal();
    assert!(error.contains("<stdin>:6:1"), "{error}");
}

#[test]
fn a_link_carries_its_base_and_the_chosen_rules() {
    assert!(evs(&["link", "-"], SPLIT).result(0).starts_with("http://127.0.0.1:8080/#v=2&s="));
    let arguments =
        ["link", "-", "--base", "https://example.org/evs/", "--rules", "amir", "--json"];
    let link = evs(&arguments, SPLIT).json(0)["link"].as_str().unwrap().to_owned();
    assert!(link.starts_with("https://example.org/evs/#v=2&s="));
    assert_eq!(evs(&["run", &link, "--json"], "").json(0)["rules"], "amir");
}
