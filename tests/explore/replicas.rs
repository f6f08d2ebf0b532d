//! Searches for a run that robs the account.

use std::collections::BTreeMap;
use std::fs;

use evs_lab::explore::{Aim, Bounds, Limits, Reduction, Reductions, Search, Story};
use evs_lab::model::{Account, Guarantee, Mode, Policy, Quorum, RuleSet};
use evs_lab::play::Run;

use crate::command::evs;
use crate::random_story::{Dialect, random_stories};
use crate::{assert_witnesses_replay, counterexample, finished, lines, story_of};

const SOUGHT: Option<Guarantee> = Some(Guarantee::Consistency);
/// With a crash as well, clearing `careful` takes many seconds, and is left to `.ci/run`.
const THREE: Bounds = Bounds { processes: 3, crashes: 0, ..Bounds::DEFAULT };

fn under(policy: Policy) -> Account {
    Account { policy, ..Account::USUAL }
}

fn is_robbed(story: &Story, reductions: Reductions) -> bool {
    counterexample(story, SOUGHT, reductions).is_some()
}

/// The verdict of a search with no reduction, if that many states are enough for it.
fn unreduced(story: &Story, states: u64) -> Option<bool> {
    let limits = Limits { states, ..Limits::NONE };
    let mut search = Search::new(story.clone(), Aim::Break(SOUGHT), Reductions::NONE, limits);
    search.run(|_| true).is_complete().then(|| search.counterexample().is_some())
}

#[test]
fn three_processes_rob_every_bank_but_the_careful_one_with_safe_updates() {
    for (policy, mode) in [
        (Policy::Eager, Mode::Safe),
        (Policy::Majority, Mode::Safe),
        (Policy::Timid, Mode::Safe),
        (Policy::Careful, Mode::Agreed),
    ] {
        let story = Story::of_withdrawals(THREE, RuleSet::Strict, under(policy), mode);
        assert!(is_robbed(&story, Reductions::ALL), "{policy}");
    }
    let story = Story::of_withdrawals(THREE, RuleSet::Strict, Account::USUAL, Mode::Safe);
    assert!(!is_robbed(&story, Reductions::ALL));
}

/// How many stories of each policy could be robbed after their openings, and how many could not.
#[derive(Debug, Default)]
struct Tally(BTreeMap<(Policy, bool), usize>);

impl Tally {
    /// Says whether the story was small enough.
    fn compare(&mut self, run: &Run, opening: usize, states: u64) -> bool {
        let story = Story::from_run(run, opening);
        let Some(expected) = unreduced(&story, states) else { return false };
        let each = [Reduction::Forgetting, Reduction::Commuting, Reduction::LazyPackets];
        for reductions in
            each.map(|it| Reductions::NONE.with(it)).into_iter().chain([Reductions::ALL])
        {
            let text = run.script().text();
            assert_eq!(
                is_robbed(&story, reductions),
                expected,
                "{reductions:?} from {opening} of\n{text}"
            );
        }
        if run.breaches().iter().all(|it| it.at > opening || Some(it.what.guarantee()) != SOUGHT) {
            *self.0.entry((story.account().unwrap().policy, expected)).or_default() += 1;
        }
        true
    }
}

#[test]
fn verdicts_on_small_stories_are_those_of_an_unreduced_search() {
    let mut tally = Tally::default();
    let stories = |dialect, count| random_stories(7, dialect, Reductions::NONE, 500).take(count);
    for (run, turn) in stories(Dialect::Whole, 80).chain(stories(Dialect::Failures, 40)).zip(0..) {
        let (policy, quorum) = (Policy::ALL[turn % 4], Quorum::ALL[turn / 4 % 2]);
        let line = |line: &str| match line.split(' ').next() {
            Some("rules") => {
                format!("{line}\nreplicate account 100\npolicy {policy}\nquorum {quorum}\n")
            }
            Some("send") => format!("{line} withdraw 60\n"),
            _ => format!("{line}\n"),
        };
        let run = Run::parse(&run.script().text().lines().map(line).collect::<String>()).unwrap();
        tally.compare(&run, run.len(), 2_000);
    }
    // Chance seldom robs a bank with a primary, so these are rescheduled from ever earlier steps.
    for name in
        ["agreed-is-not-enough", "trusts-the-transitional", "doubtful-then-applied", "vulnerable"]
    {
        let text = fs::read_to_string(format!("tests/vectors/replicas/{name}.evs")).unwrap();
        for &policy in Policy::ALL {
            let run = Run::parse(&text).unwrap().with_account(under(policy)).unwrap();
            let mut openings = (0..run.len()).rev().step_by(6);
            _ = openings.all(|opening| tally.compare(&run, opening, 2_000));
        }
    }
    println!("{tally:?}");
    assert_eq!(tally.0.len(), 8, "{tally:?}");
}

/// Which of two waiting updates comes first depends on who sent them, so it matters which processes
/// the search lets send.
#[test]
fn moving_the_senders_to_the_front_changes_no_verdict() {
    let asymmetric = Reductions::ALL.without(Reduction::Symmetry);
    for &policy in Policy::ALL {
        for bounds in [THREE, Bounds { partitions: 0, ..THREE }] {
            let story = Story::of_withdrawals(bounds, RuleSet::Strict, under(policy), Mode::Agreed);
            let expected = is_robbed(&story, asymmetric);
            assert_eq!(is_robbed(&story, Reductions::ALL), expected, "{policy} with {bounds}");
        }
    }
}

#[test]
fn putting_faults_off_changes_no_verdict_within_bounds() {
    let mut verdicts = Vec::new();
    let pair = Bounds { crashes: 0, ..Bounds::DEFAULT };
    for bounds in [pair, Bounds { partitions: 0, ..Bounds::DEFAULT }, Bounds { changes: 0, ..pair }]
    {
        for &policy in Policy::ALL {
            let story = Story::of_withdrawals(bounds, RuleSet::Strict, under(policy), Mode::Agreed);
            let expected = is_robbed(&story, Reductions::ALL.without(Reduction::Postponing));
            assert_eq!(is_robbed(&story, Reductions::ALL), expected, "{policy} with {bounds}");
            verdicts.push(expected);
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

const SPLIT: &str = "explore\nsend p safe a withdraw 80\npartition p | q r\nevs-start p\n\
                     evs-start q\nevs-join r\nsend q safe b withdraw 70\n";

#[test]
fn an_account_changes_no_ending_and_each_witness_has_its_transfers() {
    let search = |text: String| {
        finished(&story_of(&Run::parse(&text).unwrap()), Aim::Endings, Reductions::ALL)
    };
    let with = search(format!("processes p q r\nreplicate account 100\n{SPLIT}"));
    let bare = SPLIT.replace(" withdraw 80", "").replace(" withdraw 70", "");
    assert_eq!(lines(&with), lines(&search(format!("processes p q r\n{bare}"))));
    assert_witnesses_replay(&with);
}

#[test]
fn the_command_takes_a_policy_for_a_story_and_needs_an_account_in_it() {
    let story = format!("processes p q r\nrules strict\nreplicate account 100\n{SPLIT}");
    let search = |flags: &[&str], text: &str| {
        evs(&[&["search", "-", "--break", "consistency"], flags].concat(), text)
    };
    assert!(search(&[], &story).err.starts_with("No run breaks consistency"));
    let robbery = search(&["--policy", "timid"], &story);
    assert_eq!(robbery.status, 1);
    evs(&["check", "-"], &robbery.out).result(0);
    assert!(search(&[], "processes p q\nexplore\n").refusal().contains("has no account"));
}
