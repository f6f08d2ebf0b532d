use evs_lab::play::Run;
use evs_lab::syntax::step_line;

use crate::run;

/// The steps that the last line plays.
fn expansion(lines: &str) -> String {
    let run = run(lines);
    let steps = &run.steps()[run.positions_of(run.script().lines().len() - 1)];
    steps.iter().map(|step| step_line(step, run.names())).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_partition_changes_the_named_processes_from_left_to_right() {
    assert_eq!(
        expansion("processes p q r s; partition r q | p"),
        "change r {q r}; change q {q r}; change p {p}"
    );
}

#[test]
fn settle_goes_by_kind_then_message_then_acker_then_process() {
    assert_eq!(
        expansion("processes q p; send p safe a; send q reliable b; settle"),
        "receive q a; receive p a; receive q b; receive p b; ack q a; receive q ack q a; \
         receive p ack q a; ack p a; receive q ack p a; receive p ack p a; deliver q a; \
         deliver p a; deliver q b; deliver p b"
    );
}

#[test]
fn settle_loses_packets_last() {
    assert_eq!(
        expansion("processes p q; send p reliable a; partition p | q; settle"),
        "receive p a; deliver p a; lose q a"
    );
}

#[test]
fn settle_keeps_to_its_labels_and_processes() {
    let sent = "processes p q; send p reliable a; send p reliable b";
    assert_eq!(expansion(&format!("{sent}; settle b at q")), "receive q b; deliver q b");
    assert_eq!(expansion("processes p; send p fifo a; receive p a; evs-start p; settle a"), "");
    let gathered = "processes p q; evs-start q; evs-join p";
    assert_eq!(expansion(&format!("{gathered}; settle at q")), "");
}

#[test]
fn settle_stops_as_soon_as_its_condition_is_true() {
    let sent = "processes p q; send p reliable a";
    assert_eq!(expansion(&format!("{sent}; settle until held p a")), "receive p a");
    assert_eq!(expansion(&format!("{sent}; settle until not held p a")), "");
    let error = Run::parse("processes p q\nsend p reliable a\nsettle until q: a a").unwrap_err();
    assert_eq!(
        (error.line, error.message.as_str()),
        (3, "No step is left, and “q: a a” never became true. The row is “q: a”.")
    );
}

#[test]
fn reconfigure_drops_the_failed_and_receives_own_packets_first() {
    assert_eq!(
        expansion("processes p q r; send q agreed a; fail r; reconfigure"),
        "change p {p q}; change q {p q}; evs-start p; receive q a; evs-join q {p q}"
    );
}

#[test]
fn reconfigure_needs_a_cause() {
    assert_eq!(expansion("processes p q | r; reconfigure"), "");
    assert_eq!(expansion("processes p q; evs-start q; reconfigure"), "evs-join p {p q}");
    assert_eq!(
        expansion("processes p q; fail q; recover q; change q {p q}; reconfigure"),
        "evs-start p; evs-join q {p q}"
    );
}

#[test]
fn an_outcome_names_statuses_and_sorts_members_by_byte() {
    let outcome = |lines: &str| run(lines).end().outcome().to_string();
    assert_eq!(outcome("processes p q r; fail r; evs-start p"), "p blocked: | q: | r failed:");
    assert_eq!(outcome("processes p q; evs-start p; evs-join q"), "p changing: | q changing:");
    assert_eq!(
        outcome("processes b Z; evs-start b; reconfigure; settle"),
        "b: T{Z,b} R{Z,b} | Z: T{Z,b} R{Z,b}"
    );
}
