//! Appending, cutting and switching rules, as the page does.

use evs_lab::model::RuleSet;
use evs_lab::syntax::Script;

#[test]
fn an_appended_line_gets_a_line_of_its_own() {
    let mut script = Script::parse("processes p # no newline").unwrap();
    script.push_line("fail p").unwrap();
    assert_eq!(script.text(), "processes p # no newline\nfail p\n");
    assert_eq!(script.lines()[1].number, 2);
}

#[test]
fn a_refused_line_changes_nothing() {
    let mut script = Script::parse("processes p").unwrap();
    let error = script.push_line("send p safe m extra").unwrap_err();
    assert_eq!((error.line, error.column), (2, 15));
    assert_eq!(script.text(), "processes p");
    script.push_line("send p safe m").unwrap();
}

#[test]
fn appended_text_cannot_smuggle_in_a_second_line() {
    let mut script = Script::parse("processes p\n").unwrap();
    for line_break in ["\n", "\r", "\u{2028}"] {
        let error = script.push_line(&format!("student Eve{line_break}fail p")).unwrap_err();
        assert_eq!(error.message, "This must be a single line.");
    }
}

#[test]
fn cutting_keeps_comments_and_forgets_what_came_later() {
    let text =
        "# top\nprocesses p # here\r\n# later\nrules amir\ntitle T\nsend p safe m\nexplore\n";
    let mut script = Script::parse(text).unwrap();
    script.truncate(1);
    assert_eq!(script.text(), "# top\nprocesses p # here\r\n");
    assert_eq!((script.title(), script.rules()), (None, RuleSet::Strict));
    for line in ["rules strict", "send p fifo M", "settle"] {
        script.push_line(line).unwrap();
    }
    assert_eq!(script.names().messages[0].as_str(), "M");
}

#[test]
fn the_rules_line_is_rewritten_or_added() {
    let switched =
        |text| Script::parse(text).unwrap().with_rules(RuleSet::Strict).text().to_owned();
    assert_eq!(switched(" RULES amir # why\nprocesses p"), " rules strict # why\nprocesses p");
    assert_eq!(
        switched("processes p # one\r\nfail p"),
        "processes p # one\r\nrules strict\r\nfail p"
    );
    assert_eq!(switched("processes p"), "processes p\nrules strict");
}
