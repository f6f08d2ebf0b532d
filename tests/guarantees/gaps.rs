//! A run for each known gap: what it breaks, and the cause that is named.

use std::fmt::Write;

use evs_lab::model::Guarantee::{self, *};
use evs_lab::model::{Gap, RuleSet};
use evs_lab::play::Run;

/// Each file of `gaps/`, its gap, and all that it breaks, in the order in which they break.
pub(crate) const GAPS: &[(&str, Gap, &[Guarantee])] = &[
    ("fifo-pair", Gap::FirstMessage, &[Fifo]),
    ("causal-reply", Gap::FirstMessage, &[Causal]),
    ("join-with-own-packet", Gap::JoinWithOwnPacket, &[SelfDelivery]),
    ("sibling-order", Gap::SiblingOrder, &[TotalOrder]),
    ("departed-sender", Gap::DepartedSender, &[Fifo, TotalOrder]),
    ("abort-withholds", Gap::AbortWithholds, &[SelfDelivery, SafeDelivery]),
    ("hole", Gap::Hole, &[]),
    ("amir-waits", Gap::AmirWaits, &[SelfDelivery]),
    ("schultz-bars", Gap::SchultzBars, &[SelfDelivery]),
];

pub(crate) fn play(name: &str) -> Run {
    let text = std::fs::read_to_string(format!("tests/guarantees/gaps/{name}.evs")).unwrap();
    let run = Run::parse(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(run.failed_expectations(), [], "{name}");
    run
}

#[test]
fn each_gap_is_named_for_what_it_breaks() {
    for &(name, gap, guarantees) in GAPS {
        let run = play(name);
        let mut found: Vec<_> = (run.breaches().iter())
            .map(|breach| (breach.what.guarantee(), run.cause(&breach.what).map(|it| it.gap)))
            .collect();
        if gap == Gap::SchultzBars {
            assert_eq!(found.remove(0), (Fifo, Some(Gap::FirstMessage)), "the overtaking itself");
        }
        let expected: Vec<_> = guarantees.iter().map(|&broken| (broken, Some(gap))).collect();
        assert_eq!(found, expected, "{name}");
    }
    assert!(Gap::ALL.iter().all(|gap| GAPS.iter().any(|row| row.1 == *gap)));
}

#[test]
fn a_hole_is_excused_and_is_a_gap_only_where_the_papers_would_drop_the_message() {
    let gaps = |run: &Run| run.holes().iter().map(|hole| hole.what.gap).collect::<Vec<_>>();
    assert_eq!(gaps(&play("hole")), [Some(Gap::Hole)]);
    assert_eq!(gaps(&play("hole").under(RuleSet::Strict).unwrap().0), []);
    assert_eq!(gaps(&play("amir-waits").under(RuleSet::Strict).unwrap().0), [None]);
    assert_eq!(gaps(&play("fifo-pair")), []);
}

#[test]
fn no_cause_is_named_where_two_gaps_meet() {
    let run = play("two-gaps");
    let [breach] = run.breaches() else { panic!("{:?}", run.breaches()) };
    assert_eq!((breach.what.guarantee(), run.cause(&breach.what)), (SelfDelivery, None));
}

#[test]
fn causes_read_well() {
    let mut page = String::new();
    let aborted = "processes p q\nsend p agreed x\nreceive p x\nsend q agreed m\nreceive q m\n\
                   evs-start p abort\nevs-join q\nsettle";
    let aborted = Run::parse(aborted).unwrap().under(RuleSet::Strict).unwrap().0;
    let runs = GAPS.iter().map(|&(name, ..)| (name, play(name)));
    for (name, run) in runs.chain([("an aborter’s message, under strict", aborted)]) {
        writeln!(page, "{name}").unwrap();
        for breach in run.breaches() {
            let (naming, cause) = (run.naming(), run.cause(&breach.what).unwrap());
            writeln!(page, "  {}: {}", breach.what.guarantee(), naming.breach(&breach.what))
                .unwrap();
            writeln!(page, "    {}. {}", cause.gap.title(), naming.cause(&cause)).unwrap();
        }
        for hole in run.holes() {
            writeln!(page, "  excused: {}", run.naming().hole(&hole.what)).unwrap();
        }
    }
    insta::assert_snapshot!(page);
}
