//! Each step, as the specification sees it.

use std::fmt::Write;

use evs_lab::model::{RuleSet, Step};
use evs_lab::play::specification::{Attribute, Specification};
use evs_lab::play::{Run, Session};

use crate::run;
use crate::support::RandomRun;

/// Each step, with its line.
fn specified(run: Run) -> impl Iterator<Item = (Step, String, Specification)> {
    let steps = run.steps().to_vec();
    let mut session = Session::new(run);
    steps.into_iter().map(move |step| {
        session.seek(session.position() + 1);
        (step, session.moment().line(step), session.specification())
    })
}

#[test]
fn rules_and_attributes_read_well() {
    let run = run(
        "processes p q; rules spec; send p agreed a; send p safe b; settle at p; change p {p}; \
        lose q a; evs-start p; settle at p; fail p; recover p",
    );
    let mut text = String::new();
    for (_, line, specification) in specified(run) {
        writeln!(text, "> {line}").unwrap();
        for rule in specification.rules {
            writeln!(text, "{} ({}): {}", rule.name, rule.file, rule.text).unwrap();
        }
        for Attribute { name, subject, before, after, .. } in specification.changes {
            writeln!(text, "  {name}({subject}): {before} => {after}").unwrap();
        }
        text.push('\n');
    }
    insta::assert_snapshot!(text);
}

#[test]
fn every_step_has_a_rule_or_a_departure_and_shows_only_what_differs() {
    for (seed, &rules) in (0..10).zip(RuleSet::ALL.iter().cycle()) {
        let run = Run::parse(&RandomRun::played(seed, rules, 120).text()).unwrap();
        for (step, _, it) in specified(run) {
            assert!(!it.rules.is_empty() || it.departure.is_some(), "{step:?}");
            assert!(it.changes.iter().all(|change| change.before != change.after), "{it:?}");
            let may_be_idle = matches!(step, Step::Change { .. });
            assert!(!it.changes.is_empty() || may_be_idle, "{step:?}");
        }
    }
}
