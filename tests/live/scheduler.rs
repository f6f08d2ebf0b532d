//! What a live run does after each kind of action, and what it says.

use evs_lab::live::{Limit, Settings, Stop};
use evs_lab::model::{Phase, Step};

use super::command::evs;
use super::{LiveRun, QUIET};

/// The sentences that are told over that much time, each with how long it stays.
fn told(live: &mut LiveRun, time: u64) -> Vec<(String, usize)> {
    let all: Vec<_> = (0..time / 100).map(|_| live.wait(100).summary()).collect();
    all.chunk_by(|a, b| a == b).map(|same| (same[0].clone(), same.len() * 100)).collect()
}

#[test]
fn packets_fly_together_and_are_received_when_they_land() {
    let mut live = LiveRun::new("processes p q r; rules full; send p agreed m", 0, QUIET);
    live.wait(600);
    let flights = live.scheduler.flights(live.run.end(), live.now);
    assert_eq!(flights.len(), 2);
    assert!(flights.iter().all(|flight| (0.4..0.7).contains(&flight.share)), "{flights:?}");
    assert_eq!(live.outcome(), "p: m | q: | r:");
    assert_eq!(live.wait(1_000).outcome(), "p: m | q: m | r: m");
}

#[test]
fn a_split_is_told_in_a_few_sentences_that_stay_long_enough_to_read() {
    let lines = "processes p q r; rules full; send q safe m; partition p | q r";
    let (sentences, times): (Vec<_>, Vec<_>) = told(&mut LiveRun::new(lines, 0, QUIET), 14_000)
        .into_iter()
        .filter(|it| it.1 > 200)
        .unzip();
    let expected = [
        "q and r no longer hear from p. A change begins when the countdown runs out.",
        "q and r gather, and exchange the messages that they hold.",
        "q and r deliver m in the transitional configuration T{q,r}, with a promise only among themselves.",
        "R{p} and R{q,r} go on apart. Drag a process to the other side to merge.",
    ];
    assert_eq!(sentences, expected);
    assert!(times.iter().all(|&time| time >= 2_000), "{times:?}");
}

#[test]
fn a_countdown_takes_the_timeout_even_if_that_is_set_while_it_runs() {
    let mut live = LiveRun::new("processes p q; rules full; partition p | q", 0, QUIET);
    live.wait(2_000);
    let countdowns = live.scheduler.countdowns(live.run.end(), live.now);
    assert_eq!(countdowns.len(), 2);
    assert!(countdowns.iter().all(|it| (0.45..=0.5).contains(&it.share)), "{countdowns:?}");
    live.configure(Settings { timeout: 8_000, ..QUIET }).wait(5_900);
    assert_eq!(live.count(|step| matches!(step, Step::Start { .. })), 0);
    assert_eq!(live.wait(300).count(|step| matches!(step, Step::Start { .. })), 2);
}

#[test]
fn only_the_shortest_timeout_takes_a_slow_member_for_dead_and_it_comes_back() {
    for (timeout, is_too_short) in [(1_000, true), (2_000, false)] {
        let settings = Settings { timeout, has_traffic: true };
        assert_eq!(settings.suspects_slow_members(), is_too_short);
        let mut live = LiveRun::new("processes p q r; rules full", 3, settings);
        let is_told = told(&mut live, 90_000).iter().any(|it| it.0.contains("is only slow"));
        let has_changed = live.run.record().configurations().len() > 1;
        assert_eq!((is_told, has_changed), (is_too_short, is_too_short));
        live.configure(QUIET).wait(60_000);
        assert!(live.summary().starts_with("Everyone is in R{p,q,r}"), "{}", live.summary());
    }
}

#[test]
fn recover_brings_a_process_back_to_the_side_that_it_was_on() {
    let mut live = LiveRun::new("processes p q r | s t; rules full; fail t", 0, QUIET);
    let outcome = live.wait(15_000).act("recover t").wait(15_000).outcome();
    assert!(outcome.ends_with("s: T{s} R{s} T{s} R{s,t} | t: R{t} T{t} R{s,t}"), "{outcome}");
    let mut live = LiveRun::new("processes p q r; rules full; fail q; fail r", 0, QUIET);
    live.wait(15_000).act("recover q").act("recover r").wait(15_000);
    assert!(live.summary().starts_with("Everyone is in R{p,q,r}"), "{}", live.summary());
}

#[test]
fn links_that_are_not_transitive_block_a_change_except_under_full() {
    let cut = "change p {p q}; change r {q r}; evs-start q";
    let mut live = LiveRun::new(&format!("processes p q r; rules spec; {cut}"), 0, QUIET);
    live.wait(30_000);
    assert_eq!(live.scheduler.stop(live.run.end()), Some(Stop::Blocked));
    assert!(!live.run.end().deadlocks().is_empty());

    let mut live = LiveRun::new(&format!("processes p q r; rules full; {cut}"), 0, QUIET);
    assert_eq!(live.wait(60_000).run.world().in_phase(Phase::Operational).len(), 3);
    assert!(live.summary().starts_with("R{p,q} and R{r} go on apart"), "{}", live.summary());
}

#[test]
fn it_stops_short_of_the_limit_on_messages_and_goes_on_without_traffic() {
    let mut live = LiveRun::new("processes p; rules full", 0, Settings::default());
    live.wait(10_000_000);
    let stop = live.scheduler.stop(live.run.end());
    assert_eq!((stop, live.run.names().messages.len()), (Some(Stop::Near(Limit::Messages)), 990));
    assert!(live.configure(QUIET).wait(1_000).run.world().is_settled());
}

#[test]
fn the_command_prints_a_seeded_run_that_names_its_rules() {
    let scenario = "processes p q r\nsend p safe m\npartition p | q r\n";
    let ran = evs(&["live", "-", "--no-traffic"], scenario);
    assert!(ran.status == 0 && ran.err.contains("goes on under the full rules"), "{ran:?}");
    let outcome = evs(&["run", "-"], &ran.out).result(0);
    assert_eq!(outcome, "p: T{p} m R{p} | q: T{q,r} R{q,r} | r: T{q,r} R{q,r}\n");

    let seeded = |seed| evs(&["live", "-", "--rules", "spec", "--seed", seed], scenario).result(0);
    assert!(seeded("7").contains("rules spec\n"));
    assert_eq!(seeded("7"), seeded("7"));
    assert_ne!(seeded("7"), seeded("8"));
    let long = evs(&["live", "-", "--seconds", "9999"], "processes p\nrules full\n");
    assert!(long.status == 3 && long.err.contains("1,000 messages"), "{}", long.err);
}
