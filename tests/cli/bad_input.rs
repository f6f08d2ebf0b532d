//! Bad input gets its cause on standard error, and exit status 2.

use evs_lab::syntax::Link;

use crate::SPLIT;
use crate::command::evs;

#[test]
fn each_mistake_shows_its_place_and_cause() {
    let link = evs(&["link", "-"], SPLIT).result(0);
    let far_along = format!("processes p\nsettle at{} q{}", " p".repeat(500), " p".repeat(500));
    let cases: [(&str, &[&str], &[u8]); 11] = [
        ("A typo", &["run", "-"], b"processes p q\r\n\r\n\tsend p saef m # first\r\n"),
        ("A word that is missing", &["steps", "-"], b"processes p q\nsend p safe"),
        (
            "A step that is not enabled",
            &["run", "-"],
            &[SPLIT, "deliver q m"].concat().into_bytes(),
        ),
        ("The same in a solution", &["check", "-"], b"processes p\nsolution\nrecover p"),
        ("A very long line", &["link", "-"], far_along.as_bytes()),
        ("An empty file", &["run", "-"], b""),
        ("A typo in the line of why", &["why", "-", "delivr", "q", "m"], SPLIT.as_bytes()),
        ("A link that is cut off", &["run", &link[..link.len() - 9]], b""),
        ("A link without quotes", &["run", link.split('&').next().unwrap()], b""),
        ("A link from the future", &["run", &link.replace("v=2", "v=3")], b""),
        ("Text from Notepad, as ANSI", &["run", "-"], b"processes p\nnote caf\xe9"),
    ];
    let shown =
        |(what, arguments, input)| format!("# {what}\n{}\n", evs(arguments, input).refusal());
    insta::assert_snapshot!(cases.map(shown).concat());
}

#[test]
fn a_missing_file_a_folder_and_wrong_usage_are_named() {
    for (arguments, named) in [
        (&["run", "missing.evs"][..], "missing.evs"),
        (&["run", "tests"], "cannot be read"),
        (&["run", "-", "--rules", "stirct"], "strict"),
        (&["why", "-"], "<LINE>"),
        (&[], "Usage"),
    ] {
        let error = evs(arguments, "").refusal();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn limits_that_show_only_on_expanding_or_inflating_are_named() {
    let sends: String = (0..400).map(|number| format!("send a safe m{number}\nsettle\n")).collect();
    let expanding = format!("processes a b c d e f g h i j k l m n o p\n{sends}");
    let inflating = Link { text: " ".repeat(3 << 20), ..Link::default() }.url("https://x/");
    for (input, limit) in [(expanding, "100,000 steps"), (inflating, "2 MiB")] {
        let error = evs(&["run", "-"], input).refusal();
        assert!(error.contains("limit") && error.contains(limit), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_without_an_end_is_refused() {
    assert!(evs(&["run", "/dev/zero"], "").refusal().contains("the limit is 2 MiB"));
}

#[test]
fn a_remark_is_printed_once_and_stops_nothing() {
    let ran = evs(&["check", "-"], "processes p and q\nbranch a\nbranch b");
    assert_eq!((ran.status, ran.err.matches("remark: “and” is taken as").count()), (0, 1));
}

#[test]
fn why_takes_a_name_with_a_dash_and_still_reads_flags_after_it() {
    let asked = ["why", "-", "receive", "p", "-x", "--json"];
    assert_eq!(evs(&asked, "processes p\nsend p safe -x").json(0)["enabled"], true);
}
