use serde_json::json;

use crate::command::evs;

const OPENING: &str = "tests/vectors/runs/opening.evs";

fn exported(arguments: &[&str], input: &str) -> String {
    evs(&[&["export"], arguments].concat(), input).result(0)
}

#[test]
fn a_link_turns_back_into_its_file() {
    let text = "title  As typed\r\nprocesses p q # two\r\nRules  full\r\nsend p safe m\r\nsettle";
    let link = evs(&["link", "-"], text).result(0);
    assert_eq!(exported(&["--format", "evs", link.trim()], ""), text);
}

#[test]
fn an_exported_scenario_keeps_the_rules_and_steps_that_were_asked_for() {
    let text = exported(&[OPENING, "--format", "evs", "--rules", "strict", "--steps", "5"], "");
    let report = evs(&["run", "-", "--json"], text).json(0);
    assert_eq!((&report["rules"], &report["position"]), (&json!("strict"), &json!(5)));
}

#[test]
fn json_has_what_run_reports_and_every_message_and_step() {
    let record = evs(&["export", OPENING, "--format", "json"], "").json(0);
    assert_eq!(record, evs(&["export", OPENING, "--json"], "").json(0));
    for (key, value) in evs(&["run", OPENING, "--json"], "").json(0).as_object().unwrap() {
        assert_eq!(&record[key], value, "{key}");
    }
    let sent = json!([{"label": "m", "sender": "p", "mode": "safe", "configuration": 1, "at": 1,
        "vector": {"p": 1, "q": 0, "r": 0}}]);
    assert_eq!(record["messages"], sent);
    let steps = record["steps"].as_array().unwrap();
    let lost = json!({"at": 42, "kind": "lose", "line": "lose r ack p m", "processes": ["r"],
        "message": "m", "acker": "p"});
    assert_eq!(steps.last(), Some(&lost));
    assert!(
        steps.iter().any(|it| it["kind"] == "evs-agree" && it["processes"] == json!(["q", "r"]))
    );
    assert!(steps.iter().any(|it| it["kind"] == "evs-install" && it["configuration"] == 3));
    assert!(steps.iter().any(|it| it["kind"] == "evs-join" && it["set"] == json!(["q", "r"])));

    let lines = steps.iter().map(|step| step["line"].as_str().unwrap());
    let replay = lines.fold("processes p q r".to_owned(), |text, line| text + "\n" + line);
    assert_eq!(evs(&["run", "-"], replay).result(0).trim(), record["outcome"]);
}

fn picture(flags: &[&str]) -> String {
    exported(&[&[OPENING, "--format", "svg"], flags].concat(), "")
}

#[test]
fn a_picture_is_at_the_messages_level_as_the_flags_of_version_1_asked() {
    let whole = picture(&[]);
    assert_eq!(whole, picture(&["--level", "messages"]));
    assert_eq!(whole, picture(&["--no-acks", "--fold"]));
}

#[test]
fn each_flag_adds_something_to_the_picture_or_takes_it_out() {
    let whole = picture(&[]);
    for (flags, text, is_added) in [
        (&["--level", "packets"][..], "class=\"ack-arrow\"", true),
        (&["--level", "Protocol"], ">EVS-START<", true),
        (&["--level", "logs"], "class=\"entry\"", true),
        (&["--network"], ">After step 42. ", true),
        (&["--bare"], ">regular configuration<", false),
        (&["--steps", "15"], ">T{q,r}", false),
        (&["--from", "15"], "class=\"send\"", false),
    ] {
        assert_eq!(
            [whole.contains(text), picture(flags).contains(text)],
            [!is_added, is_added],
            "{flags:?}"
        );
    }
    assert!(!whole.contains("var(") && !whole.contains("=\"\""));
}

#[test]
fn users_text_stays_text_and_a_picture_gives_no_answer_away() {
    let markup = "</text><script>alert(\"&amp;\")</script>]]>\u{1b}[2J\u{9b}";
    let text = format!(
        "title {markup}\nprocesses p\nnote {markup}\nask {markup}\nright sesame\nwrong no\nnote sesame\n"
    );
    let svg = exported(&["-", "--format", "svg"], &text);
    assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;").count(), 4);
    for unwanted in ["<script", "]]>", "\u{1b}", "\u{9b}", "sesame"] {
        assert!(!svg.contains(unwanted), "{unwanted}");
    }
    assert_eq!(evs(&["export", "-", "--json"], &text).json(0)["title"], markup);
    assert_eq!(exported(&["-", "--format", "shiviz"], &text).lines().count(), 4);
}

#[test]
fn a_request_that_makes_no_sense_is_refused_by_name() {
    for (flags, cause) in [
        (&[][..], "--format"),
        (&["--format", "png"], "evs, svg, tikz, shiviz, json"),
        (&["--format", "svg", "--json"], "two formats"),
        (&["--format", "json", "--fold"], "only --format svg"),
        (&["--format", "svg", "--from", "9", "--steps", "8"], "last step, 8"),
        (&["--format", "svg", "--network", "--level", "logs"], "cannot be used with"),
        (&["--format", "svg", "--steps", "43"], "last step, 42"),
    ] {
        let refusal = evs(&[&["export", OPENING], flags].concat(), "").refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
