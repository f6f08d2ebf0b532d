//! What must be true of the parser on any text. The fuzzer and the property tests share these.

use evs_lab::model::{Guarantee, RuleSet};
use evs_lab::play::Run;
use evs_lab::play::report::RunReport;
use evs_lab::syntax::{
    Script, Statement, SyntaxError, condition_text, is_link, labelled_step_line, split_branches,
    step_line,
};

pub(crate) fn check(text: &str) {
    let looks_like_link = is_link(text);
    match Script::parse(text) {
        Err(error) => error_is_placed(text, &error),
        // A history has laws of its own.
        Ok(script) if script.is_history() => assert!(!looks_like_link),
        Ok(script) => {
            assert!(!looks_like_link, "a scenario was taken for a link");
            let is_whole = split_branches(text).len() == 1;
            assert!(text.starts_with(script.text()) && is_whole == (script.text() == text));
            canonical_lines_mean_the_same(&script);
            cutting_and_appending_equal_parsing(&script);
            only_the_rules_change(&script);
            plays_or_is_refused(script);
        }
    }
}

fn error_is_placed(text: &str, error: &SyntaxError) {
    assert!(text.get(error.span.clone()).is_some(), "{error:?}");
    let before = text[..error.span.start].trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let breaks = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let lines: Vec<&str> = before.split(breaks).collect();
    let column = lines[lines.len() - 1].chars().count() + 1;
    assert_eq!((error.line, error.column), (lines.len(), column), "{error:?}");
    assert!(error.message.ends_with(['.', '?']) && error.message.len() < 2500, "{error:?}");
}

pub(crate) fn statements(script: &Script) -> Vec<&Statement> {
    script.lines().iter().map(|line| &line.statement).collect()
}

fn canonical_lines_mean_the_same(script: &Script) {
    let names = script.names();
    let lines = script.lines().iter().map(|line| match &line.statement {
        Statement::Step(step) => {
            let canonical = step_line(step, names);
            let labelled = script.parse_step(&canonical).unwrap();
            assert_eq!(labelled_step_line(&labelled, names), canonical);
            canonical
        }
        Statement::Expect(condition) => format!("expect {}", condition_text(condition, names)),
        Statement::Goal(condition) => format!("goal {}", condition_text(condition, names)),
        _ => script.source(line).to_owned(),
    });
    let canonical = Script::parse(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(statements(&canonical), statements(script));
    assert_eq!(canonical.names(), names);
}

fn same_as_its_text(script: &Script) {
    match Script::parse(script.text()) {
        Ok(parsed) => {
            assert_eq!(parsed.lines(), script.lines());
            assert_eq!(parsed.names(), script.names());
            assert_eq!((parsed.title(), parsed.rules()), (script.title(), script.rules()));
        }
        // Only a whole file must finish its last question.
        Err(error) => assert!(error.message.starts_with("This question needs"), "{error}"),
    }
}

fn cutting_and_appending_equal_parsing(script: &Script) {
    let mut rebuilt = script.clone();
    rebuilt.truncate(script.lines().len() / 2);
    same_as_its_text(&rebuilt);
    let before = rebuilt.text().to_owned();
    assert!(rebuilt.push_line("send").is_err());
    assert_eq!(rebuilt.text(), before);
    rebuilt.push_line("").unwrap();
    for line in &script.lines()[rebuilt.lines().len()..] {
        rebuilt.push_line(script.source(line)).unwrap();
    }
    same_as_its_text(&rebuilt);
    assert_eq!(statements(&rebuilt), statements(script));
}

fn only_the_rules_change(script: &Script) {
    let changed = script.with_rules(RuleSet::Amir);
    assert_eq!(changed.rules(), RuleSet::Amir);
    let is_kept = |statement: &&Statement| !matches!(statement, Statement::Rules(_));
    let kept = |script| statements(script).into_iter().filter(is_kept);
    assert!(kept(&changed).eq(kept(script)));
}

fn plays_or_is_refused(script: Script) {
    let text = script.text().to_owned();
    match Run::play(script).and_then(Run::with_solution) {
        Err(error) => assert!(text.get(error.span).is_some() && !error.message.is_empty()),
        Ok(run) => {
            let broken = RunReport::of(run.end()).guarantees.iter().filter(|it| !it.holds).count();
            assert_eq!(broken, run.breaches().len());
            // Consistency takes the right policy as well as the right rules.
            let blames_rules =
                run.breaches().iter().any(|it| it.what.guarantee() != Guarantee::Consistency);
            assert!(!blames_rules || run.script().rules() != RuleSet::Strict);
            for cause in run.breaches().iter().filter_map(|breach| run.cause(&breach.what)) {
                assert!(run.naming().cause(&cause).to_string().ends_with('.'));
            }
        }
    }
}
