//! Advice is followed here by playing it for real, messages and all.

use std::fmt::Write;

use evs_lab::advice::{Advice, Move, Remedy, ShorthandEffect};
use evs_lab::model::{ProcessId, ProcessSet, RuleSet, Step};
use evs_lab::play::{Moment, Run};

use crate::run;
use crate::support::RandomRun;

fn line(run: &Run, played: &Move) -> String {
    match played {
        Move::Step(step) => run.end().line(*step),
        Move::Partition(groups) => {
            let groups: Vec<_> = groups.iter().map(|&group| run.names().set(group)).collect();
            format!("partition {}", groups.join(" | "))
        }
        Move::Settle => "settle".to_owned(),
        Move::Reconfigure => "reconfigure".to_owned(),
    }
}

/// The run after `moves`, and then `settle`.
fn followed(run: &Run, moves: &[Move]) -> Run {
    let mut run = run.clone();
    for played in moves.iter().chain([&Move::Settle]) {
        let line = line(&run, played);
        run.append(&line).unwrap_or_else(|error| panic!("{error} in\n{}", run.script().text()));
    }
    run
}

fn blocked_after(run: &Run, moves: &[Move]) -> ProcessSet {
    let run = followed(run, moves);
    run.world().everyone().filter(|id| run.world().process(id).phase.is_changing())
}

fn told(run: &Run, advice: &Advice) -> String {
    let mut text = format!("{}\n", advice.sentence);
    for way in &advice.ways {
        let end = match &way.remedy {
            Remedy::Play(moves) => followed(run, moves).end().outcome().to_string(),
            Remedy::UnderFull(moves) => {
                followed(&run.end().run_under_full().unwrap(), moves).end().outcome().to_string()
            }
            Remedy::GoBackTo(position) => format!("step {position}"),
        };
        writeln!(text, "- {} => {end}", way.label).unwrap();
    }
    text
}

#[test]
fn advice_reads_well() {
    let mut text = String::new();
    for lines in [
        "fail r; reconfigure; settle; recover r; change r {p q r}",
        "fail r; reconfigure; settle; partition p q r",
        "change p {p r}",
        "change p {p r}; reconfigure",
        "rules strict; change p {p r}; reconfigure",
        "fail r",
        "fail r; evs-start p; evs-join q",
        "rules strict; send q safe m; evs-start p",
        "change q {q}; evs-start q; change q {p q r}; evs-agree q",
        "rules full; evs-start p; evs-join q; evs-join r; evs-agree p; fail r",
        "rules full; evs-start p; evs-join q; evs-join r; change r {r}",
        "rules full; fail r; reconfigure; settle until can evs-install p; settle at p; partition p | q",
        "fail r; evs-start p; evs-join q abort",
    ] {
        let run = crate::run_under_spec(&format!("processes p q r; {lines}"));
        writeln!(text, "> {lines}").unwrap();
        if let ShorthandEffect::Risky(advice) = run.end().effect_of_reconfigure() {
            write!(text, "reconfigure: {}", told(&run, &advice)).unwrap();
        }
        let start = Step::Start { process: ProcessId(0), abort: false };
        if let Some(advice) = run.end().start_warning(start) {
            writeln!(text, "evs-start p: {}", advice.sentence).unwrap();
            advice.ways.iter().for_each(|way| writeln!(text, "- {}", way.label).unwrap());
        }
        run.end().deadlocks().iter().for_each(|advice| text += &told(&run, advice));
        text.push('\n');
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_clean_split_crash_or_cut_needs_no_warning() {
    for lines in ["partition p | q r", "fail r", "change p {p}", "fail r; recover r"] {
        let run = run(&format!("processes p q r; {lines}"));
        assert_eq!(run.end().effect_of_reconfigure(), ShorthandEffect::Works, "{lines}");
    }
}

#[test]
fn each_stuck_group_has_advice_of_its_own() {
    let run = run("processes p q | r s; fail q; fail s; evs-start p; evs-start r");
    let sentences: Vec<_> =
        run.end().deadlocks().iter().map(|it| it.sentence.to_string()).collect();
    assert_eq!(
        sentences,
        ["p waits to form {p,q}, but q has failed.", "r waits to form {r,s}, but s has failed."]
    );
}

#[test]
fn a_wait_is_told_unless_the_script_is_about_to_end_it() {
    let count = |lines: &str, position| {
        let run = run(&format!("processes p q r; {lines}"));
        Moment { run: &run, state: &run.state_at(position) }.deadlocks().len()
    };
    assert_eq!(count("evs-start p; evs-join q; evs-join r; settle", 1), 0);
    assert_eq!(count("fail r; evs-start p; evs-join q", 2), 1);
}

#[test]
fn following_advice_never_ends_in_a_blocked_change_that_it_did_not_warn_of() {
    let (mut works, mut risks, mut ways, mut starts) = (0, 0, 0, 0);
    for (seed, &rules) in (0..600).zip(RuleSet::ALL.iter().cycle()) {
        let run =
            Run::parse(&RandomRun::played(seed, rules, 3 + seed as usize % 47).text()).unwrap();
        let (moment, text) = (run.end(), run.script().text());
        let already = blocked_after(&run, &[]);
        let deadlocks = moment.deadlocks();
        assert_eq!(deadlocks.is_empty(), already.is_empty(), "{text}");
        for way in deadlocks.iter().flat_map(|advice| &advice.ways) {
            let left = match &way.remedy {
                Remedy::Play(moves) => blocked_after(&run, moves),
                Remedy::UnderFull(moves) => blocked_after(&moment.run_under_full().unwrap(), moves),
                Remedy::GoBackTo(_) => continue,
            };
            assert!(left.is_subset(already) && left != already, "{}\n{text}", way.label);
            ways += 1;
        }
        assert!(deadlocks.iter().all(|advice| (1..=4).contains(&advice.ways.len())), "{text}");
        match moment.effect_of_reconfigure() {
            ShorthandEffect::Idle(_) => {
                assert_eq!(followed(&run, &[Move::Reconfigure]).len(), followed(&run, &[]).len());
            }
            ShorthandEffect::Works => {
                assert!(blocked_after(&run, &[Move::Reconfigure]).is_subset(already), "{text}");
                works += 1;
            }
            ShorthandEffect::Risky(advice) => {
                assert!(!advice.sentence.to_string().contains(": ."), "{text}");
                for way in &advice.ways {
                    let Remedy::Play(moves) = &way.remedy else { panic!() };
                    assert!(blocked_after(&run, moves).is_subset(already), "{}\n{text}", way.label);
                    risks += 1;
                }
            }
        }
        for process in run.world().everyone().iter() {
            let start = Step::Start { process, abort: false };
            if run.world().is_enabled(start) && moment.start_warning(start).is_none() {
                // What is still to do is offered, and ends the wait.
                let started = followed(&run, &[Move::Step(start)]);
                let frees = |remedy: Remedy| {
                    matches!(remedy, Remedy::Play(moves)
                        if !blocked_after(&started, &moves).contains(process))
                };
                let mut offered = started.end().deadlocks().into_iter().flat_map(|it| it.ways);
                let is_waiting = started.world().process(process).phase.is_changing();
                assert!(!is_waiting || offered.any(|way| frees(way.remedy)), "{start:?}\n{text}");
                starts += 1;
                break;
            }
        }
    }
    assert!(
        works > 50 && risks > 15 && ways > 50 && starts > 50,
        "{works} {risks} {ways} {starts}"
    );
}

#[test]
fn a_shorthand_can_be_asked_about() {
    let run = run("processes p q r; change p {p r}");
    let answer = run.why("reconfigure").unwrap();
    assert!(
        answer.enabled && answer.reason.starts_with("It would play: change q {q r}; evs-start p")
    );
    assert!(answer.reason.contains("would block"));
    assert!(!run.why("settle until p failed:").unwrap().enabled);
    assert_eq!(run.why("partition p x").unwrap_err().column, 13);
}
