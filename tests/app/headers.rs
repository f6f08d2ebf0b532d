//! Headers are the textbook's numbers, and a wait is put in their terms only if they are its reason.

use evs_lab::app::view::logs::{LogsRoom, LogsView};
use evs_lab::app::view::narration::NarrationView;
use evs_lab::app::*;
use evs_lab::model::{MessageId, MessageSet, Mode, ProcessId, RuleSet, Step};
use evs_lab::protocol::Refusal;
use evs_lab::record::{Comparison, Numbering, Vector};
use serde_json::{Value, json};

use crate::browser::{Tab, lines};
use crate::command::evs;
use crate::support::RandomRun;

fn counts(vector: Option<Vector>) -> Vec<usize> {
    vector.unwrap().0.into_iter().map(|(_, count)| count).collect()
}

/// Birman, Schiper and Stephenson's rule, kept beside the state machine.
#[test]
fn vectors_follow_the_rule_of_causal_multicast() {
    let mut waits = 0;
    for seed in 0..60 {
        let count = 2 + seed as usize % 4;
        let mut run = RandomRun::new(seed, count, RuleSet::Strict);
        if run.groups.len() > 1 {
            continue;
        }
        let (mut clocks, mut stamps) =
            (vec![vec![0; count]; count], Vec::<(usize, Vec<usize>)>::new());
        for _ in 0..70 {
            let (process, message) =
                (ProcessId(run.rng.u8(..count as u8)), MessageId(stamps.len() as u16));
            let mut steps = run.world.steps();
            steps.push(Step::Send { process, mode: Mode::Causal, message, update: None });
            let step = steps[run.rng.usize(..steps.len())];
            assert!(run.attempt(step));
            let (id, position) = (step.process(), run.record.len());
            let clock = &mut clocks[id.index()];
            match step {
                Step::Send { .. } => {
                    clock[id.index()] += 1;
                    stamps.push((id.index(), clock.clone()));
                    assert_eq!(counts(run.record.vector(message)), *clock);
                }
                Step::Deliver { message, .. } => {
                    clock
                        .iter_mut()
                        .zip(&stamps[message.index()].1)
                        .for_each(|(own, its)| *own = *its.max(own));
                }
                _ => {}
            }
            assert_eq!(counts(run.record.vector_of(id, position)), *clock, "seed {seed}");

            for held in run.world.pending(id).iter() {
                let (sender, mut needs) = stamps[held.index()].clone();
                needs[sender] -= 1;
                let is_early = needs.iter().zip(&*clock).any(|(needed, had)| needed > had);
                let Err(Refusal::Predecessor(earlier)) = run.world.check_deliverable(id, held)
                else {
                    assert!(!is_early, "seed {seed}");
                    continue;
                };
                // The rule takes a process's own messages as delivered when they are sent.
                match run.record.comparison(id, [earlier, held], position, Numbering::AtSend) {
                    Some(Comparison::Vector { needs: shown, has }) => {
                        assert!(is_early);
                        assert_eq!(
                            [counts(Some(shown)), counts(Some(has))],
                            [needs, clock.clone()]
                        );
                        waits += 1;
                    }
                    other => assert_eq!((other, stamps[earlier.index()].0), (None, id.index())),
                }
            }
        }
    }
    assert!(waits > 100, "{waits}");
}

/// Why r holds the last message that it has received.
fn reason(script: &str) -> String {
    let mut tab = Tab::on(&format!("processes p q r; {script}"), 999);
    let logs =
        LogsView::of(&tab.act(Show::Headers(true)).sight(), &LogsRoom { width: 900, asked: None });
    let waiting = &logs.tables[0].rows[2].waiting.as_ref().unwrap().content;
    waiting.held.last().unwrap().reason.to_string().replace("held: ", "")
}

#[test]
fn a_wait_is_a_comparison_in_each_mode() {
    assert_eq!(
        reason("send p fifo a; send p fifo b; receive r b"),
        "b is seq 2, and r expects seq 1"
    );
    assert_eq!(
        reason("send p causal a; receive q a; deliver q a; send q causal b; receive r b"),
        "b needs [1,0,0], and r has [0,0,0]"
    );
    assert_eq!(
        reason("send p agreed a; send q agreed b; receive r b"),
        "b is no. 2, and r expects no. 1"
    );
}

#[test]
fn a_wait_for_what_the_header_does_not_count_is_no_comparison() {
    let heard = "send p causal a; receive q a; deliver q a";
    for script in [
        format!("{heard}; send q agreed b; receive r b"),
        format!("{heard}; send q causal c; send q fifo b; receive r b"),
        "send p agreed a; send q agreed c; send q causal b; receive r b".to_owned(),
        "send p fifo a; send p fifo b; send p reliable c; receive r c; deliver r c; receive r b"
            .to_owned(),
    ] {
        assert_eq!(reason(&script), "a must be delivered first", "{script}");
    }
}

#[test]
fn numbers_begin_again_in_each_configuration() {
    let mut tab = Tab::on(
        "processes p q r; send q causal a; settle; partition p | q r; reconfigure; settle; send r causal b",
        999,
    );
    let sentence = NarrationView::of(&tab.act(Show::Headers(true)).sight()).sentence.unwrap();
    assert!(sentence.to_string().ends_with("It carries [0,1]."), "{sentence}");
}

#[test]
fn json_gives_each_message_of_a_run_or_history_its_vector() {
    let json = |text: &str| -> Value {
        serde_json::from_str(&evs(&["export", "-", "--format", "json"], lines(text)).out).unwrap()
    };
    let run = json("processes p q; send p reliable a; settle; send q safe b");
    assert_eq!(run["messages"][0]["vector"], json!({"p": 1, "q": 0}));
    assert_eq!(run["messages"][1]["vector"], json!({"p": 1, "q": 1}));
    let history = json("history; p: send(a) a b; q: a send(b) b");
    let entries = history["rows"][1]["entries"].as_array().unwrap();
    let send = entries.iter().find(|entry| entry["type"] == "send").unwrap();
    assert_eq!(send["vector"], json!({"p": 1, "q": 1}));
}
