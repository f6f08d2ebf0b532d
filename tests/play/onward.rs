//! Going on under `full` keeps the steps, and as much of the script as it can.

use evs_lab::model::{ProcessId, RuleSet, Step};
use evs_lab::play::{Moment, Run, UnderFull};

use crate::run;
use crate::support::RandomRun;

fn under_full(lines: &str) -> String {
    let run = run(&format!("processes p q; {lines}")).end().run_under_full().unwrap();
    run.script().text().trim().replace('\n', "; ")
}

#[test]
fn shorthands_stay_unless_they_would_play_other_steps() {
    assert_eq!(
        under_full("send p fifo m; settle; note Kept.; evs-start p"),
        "processes p q; rules full; send p fifo m; settle; note Kept.; evs-start p"
    );
    assert_eq!(
        under_full(
            "send p fifo m; settle at p; change q q; lose q m; change q p q; send q fifo n; settle at q"
        ),
        "processes p q; rules full; send p fifo m; settle at p; change q q; lose q m; change q p q; \
         send q fifo n; receive q n; deliver q n"
    );
}

#[test]
fn a_run_that_full_cannot_replay_names_the_step() {
    for (lines, step) in [
        ("evs-start p; evs-join q abort", "step 2, “evs-join q abort”"),
        ("evs-start p; evs-join q; change q q; evs-agree p", "step 4, “evs-agree p”"),
        ("send q fifo a; send q fifo b; settle b at p; evs-start p", "step 4, “deliver p b”"),
    ] {
        let run = run(&format!("processes p q; rules spec; {lines}"));
        let UnderFull::Unreachable(why) = run.end().under_full(Step::Fail(ProcessId(0))) else {
            panic!("{lines}")
        };
        assert!(why.to_string().contains(step), "{why}");
        assert!(run.end().run_under_full().is_none());
    }
}

#[test]
fn what_is_offered_plays_and_leaves_the_logs_as_they_were() {
    let (mut allowed, mut unreachable) = (0, 0);
    for (seed, &rules) in (0..400).zip(RuleSet::ALL[..4].iter().cycle()) {
        let mut random = RandomRun::played(seed, rules, 3 + seed as usize % 30);
        let whole = Run::parse(&(random.text() + "reconfigure\nsettle\n")).unwrap();
        let state = whole.state_at(random.rng.usize(..=whole.len()));
        let moment = Moment { run: &whole, state: &state };
        let mut faults = state.world.everyone().iter().map(Step::Fail);
        let is_refused = |&step: &Step| moment.under_full(step) != UnderFull::Refused;
        let Some(fault) = faults.find(is_refused) else { continue };
        if moment.under_full(fault) != UnderFull::Allowed {
            unreachable += 1;
            continue;
        }
        let mut onward = moment.run_under_full().unwrap();
        assert_eq!(onward.len(), state.position);
        for id in state.world.everyone().iter() {
            let entries = |moment: Moment<'_>| moment.outcome().rows[id.index()].log.clone();
            assert_eq!(entries(onward.end()), entries(moment), "seed {seed}");
        }
        onward.append_step(fault).unwrap();
        allowed += 1;
    }
    assert!(allowed > 50 && unreachable > 20, "{allowed} {unreachable}");
}
