//! Each step, as the specification sees it.

use std::fmt::Write;

use evs_lab::model::RuleSet;
use evs_lab::play::specification::Attribute;
use evs_lab::play::{Moment, Run};

use crate::run;
use crate::support::RandomRun;

#[test]
fn rules_and_attributes_read_well() {
    let run = run("processes p q; send p agreed a; send p safe b; settle at p; change p {p}; \
        lose q a; evs-start p; settle at p; fail p; recover p");
    let mut text = String::new();
    let describe = |step, moment: Moment<'_>| {
        let specification = moment.specification();
        writeln!(text, "> {}", moment.line(step))?;
        for rule in specification.rules {
            writeln!(text, "{} ({}): {}", rule.name, rule.file, rule.text)?;
        }
        for Attribute { name, subject, before, after, .. } in specification.changes {
            writeln!(text, "  {name}({subject}): {before} => {after}")?;
        }
        writeln!(text)
    };
    run.trace(describe).unwrap();
    insta::assert_snapshot!(text);
}

#[test]
fn every_step_has_a_rule_or_a_departure_and_shows_only_what_differs() {
    for (seed, &rules) in (0..10).zip(RuleSet::ALL.iter().cycle()) {
        let run = Run::parse(&RandomRun::played(seed, rules, 120).text()).unwrap();
        let check = |step, moment: Moment<'_>| {
            let it = moment.specification();
            assert!(!it.rules.is_empty() || it.departure.is_some(), "{step:?}");
            assert!(it.changes.iter().all(|change| change.before != change.after), "{it:?}");
            let may_be_idle = matches!(step, evs_lab::model::Step::Change { .. });
            assert!(!it.changes.is_empty() || may_be_idle, "{step:?}");
            Ok::<_, ()>(())
        };
        run.trace(check).unwrap();
    }
}
