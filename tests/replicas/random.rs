//! Seeded random runs: `careful` keeps safe updates consistent, and nothing less does.

use std::collections::{BTreeMap, BTreeSet};

use evs_lab::model::{Account, Event, MessageId, Mode, Policy, Quorum, RuleSet, Update};
use evs_lab::replicas::{Fate, Primacy, ReplicaEffect, Replicas};

use crate::support::RandomRun;

const RUNS: u64 = 10_000;

fn played(seed: u64, rules: RuleSet) -> RandomRun {
    let mut run = RandomRun::new(seed, 3 + (seed % 3) as usize, rules);
    run.world.set_transfers(true);
    while run.record.len() < 200 {
        run.advance();
    }
    run
}

/// Folds `run` as if each of its messages in `mode` were an update, and shows `visit` each effect
/// with the replicas after its event.
fn fold(
    run: &RandomRun,
    account: Account,
    mode: Mode,
    mut visit: impl FnMut(ReplicaEffect, &Replicas),
) -> Replicas {
    let mut replicas = Replicas::new(&run.groups, account, &mut |_| {});
    let mut effects = Vec::new();
    for mut event in run.record.events().iter().map(|timed| timed.what) {
        if let Event::Sent { mode: sent, message: MessageId(n), update, .. } = &mut event {
            let kind = if *n % 3 == 0 { Update::Deposit } else { Update::Withdraw };
            *update = (*sent == mode).then_some(kind(40 + u32::from(*n)));
        }
        replicas.observe(&event, &mut |effect| effects.push(effect));
        effects.drain(..).for_each(|effect| visit(effect, &replicas));
    }
    replicas
}

fn accounts() -> impl Iterator<Item = Account> {
    let with =
        |&policy| Quorum::ALL.iter().map(move |&quorum| Account { policy, quorum, opening: 100 });
    Policy::ALL.iter().flat_map(with)
}

fn only_careful_with_safe_updates_stays_consistent(rules: RuleSet) {
    let mut runs_that = BTreeMap::<String, usize>::new();
    for seed in 0..RUNS {
        let (run, mut found) = (played(seed, rules), BTreeSet::new());
        for account @ Account { policy, quorum, .. } in accounts() {
            let replicas = fold(&run, account, Mode::Safe, |effect, _| match effect {
                ReplicaEffect::Handled { fate, .. } => _ = found.insert((policy, fate.name())),
                ReplicaEffect::Transferred { primacy: Primacy::Vulnerable { .. }, .. } => {
                    found.insert((policy, "vulnerable"));
                }
                _ => {}
            });
            if replicas.has_forked() {
                assert_ne!(
                    policy,
                    Policy::Careful,
                    "seed {seed}, quorum {quorum}:\n{}",
                    run.text()
                );
                found.insert((policy, "broken"));
            }
        }
        if fold(&run, Account::USUAL, Mode::Agreed, |_, _| {}).has_forked() {
            found.insert((Policy::Careful, "broken by agreed updates"));
        }
        for (policy, what) in found {
            *runs_that.entry(format!("{policy} {what}")).or_default() += 1;
        }
    }
    println!("of {RUNS} runs under {rules}: {runs_that:#?}");
    assert!(!runs_that.contains_key("careful undone"));
    for reached in [
        "eager broken",
        "majority broken",
        "timid broken",
        "careful broken by agreed updates",
        "careful doubtful",
        "careful vulnerable",
        "careful refused",
        "careful ignored",
        "eager undone",
        "majority undone",
    ] {
        assert!(runs_that.contains_key(reached), "no run reached: {reached}");
    }
}

#[test]
fn in_ten_thousand_strict_runs_only_careful_with_safe_updates_stays_consistent() {
    only_careful_with_safe_updates_stays_consistent(RuleSet::Strict);
}

#[test]
fn in_ten_thousand_full_runs_only_careful_with_safe_updates_stays_consistent() {
    only_careful_with_safe_updates_stays_consistent(RuleSet::Full);
}

#[test]
fn the_verdict_is_that_of_comparing_every_two_lists_that_were_ever_applied() {
    let mut forks = 0;
    for seed in 0..500 {
        let run = played(seed, RuleSet::ALL[seed as usize % RuleSet::ALL.len()]);
        for account in accounts() {
            let mut lists = BTreeSet::new();
            let replicas = fold(&run, account, Mode::Agreed, |effect, replicas| {
                if let ReplicaEffect::Handled {
                    process, fate: Fate::Applied | Fate::Refused, ..
                } = effect
                {
                    lists.insert(replicas.replica(process).applied.to_vec());
                }
            });
            let fits = |a: &Vec<_>| lists.iter().all(|b| a.starts_with(b) || b.starts_with(a));
            assert_eq!(replicas.has_forked(), !lists.iter().all(fits), "seed {seed}, {account:?}");
            forks += usize::from(replicas.has_forked());
        }
    }
    assert!(forks > 100, "{forks}");
}
