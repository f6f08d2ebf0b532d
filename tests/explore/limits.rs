//! A search that is cut short says so, and claims no more than it has seen.

use std::collections::BTreeSet;

use evs_lab::explore::{Aim, Bounds, Halt, Limits, Reduction, Reductions, Search, Story};
use evs_lab::model::RuleSet;
use evs_lab::play::Run;

use crate::command::evs;
use crate::{assert_witnesses_replay, finished, lines, story_of};

const STORY: &str = "tests/vectors/bench/crossing-safe.evs";
const ENDLESS: [&str; 7] = ["search", "--rules", "strict", "--processes", "5", "--messages", "5"];

#[test]
fn each_limit_gives_exit_status_3_and_no_verdict() {
    for (flag, value) in [("max-states", "500"), ("max-seconds", "0"), ("max-memory", "2MB")] {
        let limited = format!("--{flag}={value}");
        let ran = evs(&[&ENDLESS[..], &[&limited]].concat(), "");
        assert_eq!((ran.status, ran.out.as_str()), (3, ""), "{flag}");
        assert!(ran.err.starts_with(&format!("Incomplete: --{flag} was reached")), "{}", ran.err);
        assert!(!ran.err.contains("No run breaks"), "{}", ran.err);

        let ran = evs(&[&ENDLESS[..], &[&limited, "--json"]].concat(), "");
        let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(ran.status, 3);
        assert_eq!((&report["complete"], &report["limit"]), (&false.into(), &flag.into()));
    }
}

/// No action can follow any of these ten billion partitions, so none of them becomes a state.
#[test]
fn the_time_limit_holds_within_one_state() {
    let flags = "search --processes 16 --changes 0 --crashes 0 --max-seconds 0.05";
    assert_eq!(evs(&Vec::from_iter(flags.split(' ')), "").status, 3);
}

#[test]
fn a_limit_that_is_just_enough_is_not_reached() {
    let whole = evs(&["endings", STORY, "--json"], "").json(0);
    let states = whole["states"].as_u64().unwrap();
    let within = |states: u64| evs(&["endings", STORY, &format!("--max-states={states}")], "");
    assert_eq!(within(states).status, 0);
    assert_eq!(within(states - 1).status, 3);
}

#[test]
fn the_endings_of_an_incomplete_search_are_real_but_not_numbered() {
    let story = story_of(&Run::parse(include_str!("../vectors/bench/crossing-safe.evs")).unwrap());
    let whole = finished(&story, Aim::Endings, Reductions::ALL);
    let limits = Limits { states: whole.progress().states as u64 - 20, ..Limits::NONE };
    let mut part = Search::new(story, Aim::Endings, Reductions::ALL, limits);
    assert_eq!(part.run(|_| true), Halt::States);
    let (some, all) = (lines(&part), lines(&whole));
    assert!(!some.is_empty() && some.iter().all(|line| all.contains(line)));
    assert_witnesses_replay(&part);

    let ran = evs(&["endings", STORY, "--max-states=50", "--witness=1"], "");
    assert_eq!((ran.status, ran.out.as_str()), (3, ""));
}

#[test]
fn a_search_that_has_barely_begun_has_endings() {
    let story = "tests/vectors/bench/large/four-by-three.evs";
    let ran = evs(&["endings", story, "--max-states=200"], "");
    assert_eq!(ran.status, 3);
    assert!(ran.out.lines().count() > 0, "{}", ran.err);
}

#[test]
fn what_the_opening_has_settled_does_not_widen_a_state() {
    let story = |chatter: usize| {
        let sends: String = (0..chatter).map(|index| format!("send p safe m{index}\n")).collect();
        let text = format!("processes p q\n{sends}settle\nexplore\nsend q safe a\n");
        story_of(&Run::parse(&text).unwrap())
    };
    let first_state = |chatter, reductions| {
        Search::new(story(chatter), Aim::Endings, reductions, Limits::NONE).progress().bytes
    };
    // The entries of the logs are all that it keeps.
    let whole = first_state(100, Reductions::ALL.without(Reduction::Abridging));
    assert!(first_state(100, Reductions::ALL) < whole / 10);
}

#[test]
fn the_widest_bounds_keep_to_their_limits() {
    let most = u16::MAX;
    let bounds = Bounds {
        processes: 16,
        messages: 1000,
        partitions: most,
        crashes: most,
        changes: most,
        aborts: most,
    };
    let story = Story::within(bounds, RuleSet::Strict);
    let limits = Limits { bytes: 32 << 20, ..Limits::NONE };
    let mut search = Search::new(story, Aim::Break(None), Reductions::ALL, limits);
    assert_eq!(search.run(|_| true), Halt::Memory);
    assert!(search.progress().bytes < 33 << 20);
}

#[test]
fn stories_too_wide_for_the_small_worlds_have_the_same_endings() {
    let endings = |bystanders: usize, chatter: usize| {
        let others: String = (0..bystanders).map(|index| format!(" | x{index}")).collect();
        let chatter: String = (0..chatter).map(|index| format!("send r fifo m{index}\n")).collect();
        let text = format!(
            "processes p q | r{others}\n{chatter}settle\nexplore\nsend p safe a\nsend q agreed b\n\
             partition p | q\nevs-start p\nevs-start q\n"
        );
        let story = story_of(&Run::parse(&text).unwrap());
        let search = finished(&story, Aim::Endings, Reductions::ALL.without(Reduction::Abridging));
        assert_witnesses_replay(&search);
        let of_p_and_q = |line: &String| line.split_once(" | r:").unwrap().0.to_owned();
        lines(&search).iter().map(of_p_and_q).collect::<BTreeSet<_>>()
    };
    let expected = endings(0, 0);
    assert!(expected.len() > 5);
    for (bystanders, chatter) in [(0, 7), (2, 0), (13, 62), (0, 63)] {
        assert_eq!(endings(bystanders, chatter), expected, "{bystanders} and {chatter}");
    }
}
