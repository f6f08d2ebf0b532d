//! Texts with no `rules` line.

use evs_lab::Scenario;
use evs_lab::model::RuleSet;
use evs_lab::play::{Run, needs_spec};
use evs_lab::syntax::{Link, upgraded, with_rules};

use crate::support::RandomRun;

/// A random run of the specification, as an earlier release could have saved it.
fn saved_without_rules(seed: u64) -> (String, Run) {
    let text = RandomRun::played(seed, RuleSet::Spec, 10 + seed as usize % 80).text();
    (text.replace("rules spec\n", ""), Run::parse(&text).unwrap())
}

#[test]
fn no_random_run_breaks_a_guarantee() {
    let mut refused = 0;
    for seed in 0..300 {
        // These lines are chosen to be enabled under `spec`, so they aim at its gaps.
        let (text, under_spec) = saved_without_rules(seed);
        let (processes, lines) = text.split_once('\n').unwrap();
        let mut scenario = Scenario::parse(processes).unwrap();
        let skipped = lines.lines().filter(|line| scenario.play(line).is_err()).count();
        scenario.play("settle").unwrap();
        assert_eq!(scenario.broken(), [], "seed {seed}");
        refused += usize::from(skipped > 0 && !under_spec.breaches().is_empty());

        let text = RandomRun::played(seed, RuleSet::default(), 150).text();
        let run = Run::parse(&text.replace("rules strict\n", "")).unwrap();
        assert!(!run.script().has_rules_line() && run.breaches().is_empty(), "seed {seed}");
    }
    assert!(refused > 10, "only {refused} of the runs break a guarantee under spec");
}

#[test]
fn every_old_link_and_file_opens_to_the_same_steps_and_outcome() {
    let mut under_spec = 0;
    for seed in 0..300 {
        let (text, before) = saved_without_rules(seed);
        let link = Link { text: text.clone(), ..Link::default() }.fragment();
        let linked = Scenario::from_link(&link.replace("v=2", "v=1")).unwrap();
        let opened = Scenario::parse(&text).unwrap();
        assert_eq!(linked.rules(), RuleSet::Spec);
        assert_eq!(linked.outcome(), before.end().outcome().to_string(), "seed {seed}");
        assert_eq!([linked.position(), opened.position()], [before.len(); 2], "seed {seed}");
        assert_eq!(opened.remark().is_some(), opened.rules() == RuleSet::Spec);
        assert_eq!(opened.remark().is_some(), Scenario::from_link(&link).is_err());
        under_spec += usize::from(opened.remark().is_some());
    }
    assert!((30..270).contains(&under_spec), "{under_spec}");
}

#[test]
fn one_refused_line_in_a_branch_a_solution_or_a_goal_decides_for_the_file() {
    let line = |rest: &str| {
        let text = format!("processes p q; send p fifo a; send p fifo b; receive q b; {rest}");
        needs_spec(&text.replace("; ", "\n")).map(|remark| remark.line)
    };
    assert_eq!(line("deliver q b"), Some(5));
    assert_eq!(line("branch One; settle; branch Two; deliver q b"), Some(8));
    assert_eq!(line("goal q: b; solution; deliver q b"), Some(7));
    assert_eq!(line("goal broken fifo"), Some(5));
    assert_eq!(line("settle"), None);
    assert_eq!(line("deliver q a"), None);
    assert_eq!(line("deliver q b; deliver q b"), None);
}

#[test]
fn a_rules_line_is_written_into_each_run_that_lacks_one() {
    for (text, expected) in [
        ("Processes p # two\r\nsetle", "Processes p # two\r\nrules spec\r\nsetle"),
        ("processes p", "processes p\nrules spec"),
        ("rules full\nprocesses p", "rules full\nprocesses p"),
        ("history\nprocesses: a", "history\nprocesses: a"),
        ("processes p\nbranch a\nbranch b", "processes p\nrules spec\nbranch a\nbranch b"),
        (
            "processes p\nbranch a\nrules full\nbranch b",
            "processes p\nbranch a\nrules full\nbranch b\nrules spec",
        ),
        (
            "branch a\nprocesses p\nbranch b\np: a",
            "branch a\nprocesses p\nrules spec\nbranch b\np: a",
        ),
    ] {
        assert_eq!(upgraded(text), expected);
    }
    assert_eq!(
        with_rules("processes p\nbranch a\n RULES full # why\nbranch b\n", RuleSet::Amir),
        "processes p\nbranch a\n rules amir # why\nbranch b\nrules amir\n"
    );
}

#[test]
fn a_reason_says_when_the_papers_would_refuse_the_step() {
    let (mut refused, mut allowed) = (0, 0);
    for (seed, rules) in
        (0..150).zip([RuleSet::Spec, RuleSet::Amir, RuleSet::Schultz].iter().cycle())
    {
        let text = RandomRun::played(seed, RuleSet::Strict, 25).text();
        let Ok(ours) = Scenario::parse(&with_rules(&text, *rules)) else { continue };
        let strict = Scenario::parse(&text).unwrap();
        for line in ours.steps() {
            let (reason, papers) = (ours.why(&line).unwrap().reason, strict.why(&line).unwrap());
            let objection = reason.split_once(" The papers would refuse this step: ");
            assert_eq!(objection.map(|it| it.1), (!papers.enabled).then_some(&*papers.reason));
            *(if papers.enabled { &mut allowed } else { &mut refused }) += 1;
        }
    }
    assert!(refused > 3 && allowed > 100, "{refused} and {allowed}");

    let run = crate::run_under_spec("processes p q; send p fifo a; send p fifo b; receive q b");
    let reason = run.why("settle b at q").unwrap().reason;
    assert!(
        reason.ends_with("The papers would refuse step 4 of the run, “deliver q b”."),
        "{reason}"
    );
}
