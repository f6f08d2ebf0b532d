//! Switching the rules keeps the script, and finds where the runs part.

use std::fmt::Write;

use evs_lab::model::RuleSet::{self, *};
use evs_lab::play::Run;

use crate::gaps::{GAPS, play};
use crate::support::RandomRun;

const FIFO: &str = "processes p q\r\nrules spec\r\nsend p fifo a\r\nsend p fifo b\r\nreceive q b\r\n\
                    \tdeliver q b # early\r\n\r\n# Then the rest.\r\nnote # set aside: no\r\nsettle";

#[test]
fn partings_read_well() {
    let mut page = String::new();
    let mut show = |name: &str, run: &Run, rules: RuleSet| {
        let (other, parting) = run.under(rules).unwrap();
        let parting = parting.unwrap_or_else(|| panic!("{name} does not part"));
        writeln!(page, "{name}, after {}: {}", parting.position, parting.why).unwrap();
        other
    };
    for &(name, ..) in GAPS {
        let other = show(name, &play(name), Strict);
        assert_eq!(other.breaches(), [], "{name}");
    }
    let refused = show("refused", &Run::parse(FIFO).unwrap(), Strict);
    show("refused again", &refused, Amir);
    show("brought back", &refused, Spec);
    let timeout = "processes p q\nrules strict\nevs-start p\nevs-timeout p";
    show("timeout", &Run::parse(timeout).unwrap(), Spec);
    let pair = "processes p q\nrules spec\nsend p fifo a\nsend p fifo b\n";
    let until = |line: &str| Run::parse(&format!("{pair}{line}")).unwrap();
    show("never true", &until("settle b until can deliver q b"), Strict);
    show("true later", &until("receive q b\nsettle until can deliver q b"), Strict);
    insta::assert_snapshot!(page);
}

#[test]
fn lines_that_were_set_aside_come_back_as_typed_even_from_a_file() {
    let run = Run::parse(FIFO).unwrap();
    let saved = Run::parse(run.under(Strict).unwrap().0.script().text()).unwrap();
    assert_eq!(*saved.under(Spec).unwrap().0.script(), run.script().with_rules(Spec));
}

#[test]
fn a_comment_that_only_looks_set_aside_is_left_alone() {
    let text = "processes p\nrules spec\n# set aside: for a rainy day\n";
    let (run, parting) = Run::parse(text).unwrap().under(Strict).unwrap();
    assert_eq!((run.script().text(), parting), (text.replace("spec", "strict").as_str(), None));
}

#[test]
fn random_runs_part_at_the_first_refused_step_and_lose_nothing() {
    let mut parted = 0;
    for seed in 0..400 {
        let (old, new) = (RuleSet::ALL[seed as usize % 4], RuleSet::ALL[seed as usize / 4 % 4]);
        let random = RandomRun::played(seed, old, 120);
        let mut replayed = RandomRun::new(seed, random.world.everyone().len(), new);
        let refused = random.steps.iter().position(|&step| !replayed.attempt(step));

        let run = crate::as_run(&random);
        let (other, parting) = run.under(new).unwrap();
        assert_eq!(parting.map(|parting| parting.position), refused, "seed {seed}");
        assert_eq!(other.under(old).unwrap().0.script(), run.script(), "seed {seed}");
        parted += usize::from(refused.is_some());
    }
    assert!((100..300).contains(&parted), "{parted}");
}
