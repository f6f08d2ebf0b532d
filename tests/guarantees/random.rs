//! Seeded random runs: `strict` breaks nothing, and the checker agrees with the oracle.

use std::collections::{BTreeMap, BTreeSet};

use evs_lab::guarantees::{Breach, Stays};
use evs_lab::model::{
    Event, Guarantee, MessageId, MessageSet, Mode, ProcessSet, RuleSet, Step, Timed,
};
use evs_lab::record::Record;
use fastrand::Rng;

use crate::support::RandomRun;
use crate::{judge, oracle};

/// The situations that make a run worth judging.
fn situations(run: &RandomRun) -> Vec<&'static str> {
    let record = &run.record;
    let mut found = Vec::new();
    for step in &run.steps {
        found.extend(matches!(step, Step::Timeout(_)).then_some("timeout"));
        found.extend(matches!(step, Step::Lose(_)).then_some("loss"));
    }
    for &Timed { at, what: event } in record.events() {
        match event {
            Event::Aborted { .. } => found.push("abort"),
            Event::Recovered { .. } => found.push("crash and recovery"),
            Event::Installed { configuration: next, transitional_set, .. } => match next.ends {
                Some(old) if record.configuration(old).members != next.members => {
                    found.push("partition");
                }
                None if transitional_set != next.members => found.push("merge"),
                _ => {}
            },
            Event::Delivered { process, message } => {
                let stay = Stays::around(record, message).by(process).unwrap();
                let in_transitional = stay.transitional_at(at).is_some();
                if record.message(message).mode == Mode::Safe {
                    found.push(if in_transitional { "safe in T" } else { "safe in R" });
                }
                if run.world.catalog().get(message).past.iter().any(|m| !stay.has_by(m, at)) {
                    found.push("delivery after a hole");
                }
            }
            _ => {}
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Drops steps, one at a time, for as long as what is still enabled breaks something.
pub(crate) fn shrink(seed: u64, run: &RandomRun) -> Vec<Step> {
    let mut steps = run.steps.to_vec();
    for index in (0..steps.len()).rev() {
        let mut shorter = RandomRun::new(seed, run.world.everyone().len(), run.world.rules());
        for (_, &step) in steps.iter().enumerate().filter(|&(other, _)| other != index) {
            shorter.attempt(step);
        }
        if !judge(&shorter.groups, &shorter.record).1.is_empty() {
            steps = shorter.steps.to_vec();
        }
    }
    steps
}

#[test]
fn ten_thousand_strict_runs_break_nothing() {
    let (mut reached, mut sizes) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    for seed in 0..10_000 {
        let run = RandomRun::played(seed, RuleSet::Strict, 200);
        let breaches = judge(&run.groups, &run.record).1;
        assert!(breaches.is_empty(), "seed {seed}: {breaches:?} by {:#?}", shrink(seed, &run));
        sizes.insert(run.world.everyone().len());
        situations(&run).into_iter().for_each(|name| *reached.entry(name).or_default() += 1);
    }
    println!("runs that reach each situation: {reached:#?}");
    assert!(sizes.into_iter().eq(2..=6));
    assert_eq!(reached.len(), 9, "{reached:?}");
    assert!(reached.values().all(|&runs| runs >= 500), "{reached:?}");
}

/// Checks that each guarantee is reported at the very step from which the oracle finds it broken,
/// with evidence that ends there.
pub(crate) fn compare(groups: &[ProcessSet], record: &Record, context: &str) -> Vec<Guarantee> {
    let oracle_at = |position| oracle::broken(groups, Timed::until(record.events(), position));
    let mut found = Vec::new();
    for Timed { at, what: breach } in judge(groups, record).1 {
        let guarantee = breach.guarantee();
        assert!(oracle_at(at).contains(&guarantee), "{context}: {breach:?} is early");
        assert!(!oracle_at(at - 1).contains(&guarantee), "{context}: {breach:?} is late");
        // Evidence takes a message's first delivery, which may be the one that broke integrity.
        if !found.contains(&Guarantee::Integrity) {
            assert_evidence_ends_at(at, &breach, record, context);
        }
        found.push(guarantee);
    }
    found.sort();
    assert_eq!(found, oracle_at(record.len()), "{context}");
    found
}

fn assert_evidence_ends_at(at: usize, breach: &Breach, record: &Record, context: &str) {
    let positions = breach.evidence(record).positions;
    if breach.guarantee() == Guarantee::Integrity {
        assert!(positions.contains(&at), "{context}: {breach:?}");
    } else {
        assert_eq!(positions.last(), Some(&at), "{context}: {breach:?}");
    }
}

#[test]
fn the_checker_matches_the_oracle_under_every_rule_set() {
    for &rules in RuleSet::ALL {
        let mut broken_runs = 0;
        for seed in 0..500 {
            let run = RandomRun::played(seed, rules, 250);
            let found = compare(&run.groups, &run.record, &format!("{rules}, seed {seed}"));
            broken_runs += usize::from(!found.is_empty());
        }
        assert_eq!(broken_runs > 0, !matches!(rules, RuleSet::Strict | RuleSet::Full), "{rules}");
    }
}

/// The same run, with some deliveries dropped, put off, or made of a neighbouring message.
pub(crate) fn tamper(run: &RandomRun, rng: &mut Rng) -> Record {
    let mut record = Record::new(&run.groups);
    let mut put_off: Vec<Event> = Vec::new();
    let rarity = rng.u8(4..40);
    for index in 0..run.record.len() {
        let mut events: Vec<_> = run.record.events_at(index + 1).iter().map(|e| e.what).collect();
        if let [Event::Delivered { process, message }] = events[..] {
            match rng.u8(..rarity) {
                0 => events.clear(),
                1 | 2 => put_off.append(&mut events),
                3 if rng.bool() => {
                    let message = MessageId(message.0 ^ 1);
                    events = vec![Event::Delivered { process, message }];
                }
                _ => {}
            }
        }
        record.push(&events);
        if rng.u8(..8) == 0 {
            record.push(put_off.pop().as_slice());
        }
    }
    record
}

#[test]
fn the_checker_matches_the_oracle_on_runs_that_no_rule_set_allows() {
    let mut reached = BTreeMap::<_, usize>::new();
    for seed in 0..2_000 {
        let run = RandomRun::played(seed, RuleSet::ALL[seed as usize % 4], 200);
        let record = tamper(&run, &mut Rng::with_seed(seed));
        for guarantee in compare(&run.groups, &record, &format!("seed {seed}")) {
            *reached.entry(guarantee).or_default() += 1;
        }
    }
    // Deliveries cannot break agreement, and these runs have no account.
    assert_eq!(reached.len(), Guarantee::ALL.len() - 2, "{reached:?}");
    assert!(reached.values().all(|&runs| runs >= 50), "{reached:?}");
}
