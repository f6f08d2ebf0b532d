//! What each kind of line means.

use evs_lab::model::{Label, MessageId, Mode, Packet, ProcessId, ProcessSet, Step};
use evs_lab::syntax::{Allow, Condition, Script, Settle, Statement, condition_text, step_line};

const P: ProcessId = ProcessId(0);
const Q: ProcessId = ProcessId(1);
const OPENING: &str = "processes p q | holds\nsend p safe a\nsend q fifo B\n";

fn last(line: &str) -> (Statement, Script) {
    let script = Script::parse(&format!("{OPENING}{line}")).unwrap();
    (script.lines().last().unwrap().statement.clone(), script)
}

#[test]
fn steps_are_read_and_printed() {
    let (a, b, both) = (MessageId(0), MessageId(1), ProcessSet(0b11));
    for (line, step) in [
        (
            "send q causal c",
            Step::Send { process: Q, mode: Mode::Causal, message: MessageId(2), update: None },
        ),
        ("change q {p q}", Step::Change { process: Q, reachable: both }),
        ("fail q", Step::Fail(Q)),
        ("recover q", Step::Recover(Q)),
        ("evs-start q", Step::Start { process: Q, abort: false }),
        ("evs-start q abort", Step::Start { process: Q, abort: true }),
        ("evs-join q", Step::Join { process: Q, proposal: None, abort: false }),
        ("evs-join q {p q} abort", Step::Join { process: Q, proposal: Some(both), abort: true }),
        ("evs-timeout q", Step::Timeout(Q)),
        ("receive q a", Step::Receive(Packet { message: a, acker: None, to: Q })),
        ("lose q ack p B", Step::Lose(Packet { message: b, acker: Some(P), to: Q })),
        ("ack q a", Step::Ack { process: Q, message: a }),
        ("deliver q B", Step::Deliver { process: Q, message: b }),
        ("evs-agree q", Step::Agree(Q)),
        ("evs-exchange q", Step::Exchange(Q)),
        ("evs-close q", Step::Close(Q)),
        ("evs-install q", Step::Install(Q)),
    ] {
        let (statement, script) = last(line);
        assert_eq!(statement, Statement::Step(step));
        assert_eq!(step_line(&step, script.names()), line);
    }
}

#[test]
fn conditions_print_canonically() {
    for (typed, canonical) in [
        ("Q FAILED:b...t{q p}r{holds}later", "q failed: B ... T{p,q} R{holds} later"),
        ("p: r t", "p: r t"),
        ("holds", "holds"),
        ("holds:", "holds:"),
        ("not holds blocked: …", "not holds blocked: ..."),
        ("not not settled", "settled"),
        ("broken FIFO, total-order", "broken fifo total-order"),
        ("did deliver p unsent", "did deliver p unsent"),
        ("can EVS-START' p abort", "can evs-join p abort"),
        ("held holds b", "held holds B"),
    ] {
        let (Statement::Expect(condition), script) = last(&format!("expect {typed}")) else {
            panic!()
        };
        assert_eq!(condition_text(&condition, script.names()), canonical);
    }
}

#[test]
fn shorthands_keep_what_was_written() {
    assert_eq!(
        last("partition q p | holds").0,
        Statement::Partition(vec![vec![Q, P], vec![ProcessId(2)]])
    );
    let settle = Settle {
        messages: vec![MessageId(1), MessageId(0)],
        at: Some(ProcessSet::only(Q)),
        until: Some(Condition::Held(Q, Label::new("a"))),
    };
    assert_eq!(last("settle b a at q until held q a").0, Statement::Settle(Box::new(settle)));
}

#[test]
fn a_hash_within_text_is_text() {
    assert_eq!(last("note  #1: see C# ").0, Statement::Note("#1: see C#".to_owned()));
}

#[test]
fn an_allow_line_is_a_prefix_and_a_count() {
    let allow = |words: &str, max| {
        Statement::Allow(Allow { prefix: words.split(' ').map(Label::new).collect(), max })
    };
    assert_eq!(last("allow EVS-START′ p abort max 2").0, allow("evs-join p abort", Some(2)));
    assert_eq!(last("allow partition {p}|q").0, allow("partition p | q", None));
}
