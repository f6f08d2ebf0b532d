//! `explore concurrent`, and `reconfigure` in a story.

use evs_lab::explore::{Aim, Reductions};
use evs_lab::play::Run;
use serde_json::json;

use crate::command::evs;
use crate::{assert_witnesses_replay, finished, lines, story_of};

const TWO_BY_TWO: &str = "processes p q\nexplore concurrent\nsend p agreed a\nsend p agreed b\n\
                          send q agreed x\nsend q agreed y\n";

fn endings(text: &str) -> Vec<String> {
    let search = finished(&story_of(&Run::parse(text).unwrap()), Aim::Endings, Reductions::ALL);
    assert_witnesses_replay(&search);
    lines(&search)
}

#[test]
fn two_senders_of_two_agreed_messages_have_six_orders() {
    let orders = ["a b x y", "a x b y", "a x y b", "x a b y", "x a y b", "x y a b"];
    let expected = orders.map(|order| format!("p: {order} | q: {order}"));
    assert_eq!(endings(&TWO_BY_TWO.replacen('\n', "\nrules strict\n", 1)), expected);
}

#[test]
fn endings_says_which_of_the_specifications_other_orders_break_what_and_why() {
    let report = evs(&["endings", "-", "--rules", "spec", "--json"], TWO_BY_TWO).json(0);
    let lines = report["endings"].as_array().unwrap();
    let is_fifo = |line: &str| line.find('a') < line.find('b') && line.find('x') < line.find('y');
    let unfair = (1..=lines.len()).filter(|number| !is_fifo(lines[number - 1].as_str().unwrap()));
    assert_eq!((lines.len(), &report["judged"]), (24, &json!(24)));
    assert_eq!(
        report["broken"][0],
        json!({"guarantee": "fifo", "gap": "first-message", "endings": Vec::from_iter(unfair)})
    );
    let ran = evs(&["endings", "-", "--rules", "spec"], TWO_BY_TWO);
    assert_eq!((ran.status, ran.out.lines().count()), (0, 24));
    let remark = ran.err.lines().next().unwrap();
    assert!(remark.starts_with("The runs to endings 2, "), "{remark}");
    assert!(
        remark.ends_with(" and 10 more break fifo, through the gap first-message."),
        "{remark}"
    );
    assert_eq!(evs(&["endings", "-"], TWO_BY_TWO).err, "");
}

#[test]
fn reconfigure_after_a_split_has_the_endings_of_its_starts_and_joins() {
    let split = "processes p q r\nrules strict\nexplore\nsend p safe m\npartition p | q r\n";
    let spelled = endings(&format!("{split}evs-start p\nevs-start q\nevs-join r\n"));
    assert_eq!(spelled.len(), 5);
    assert_eq!(endings(&format!("{split}reconfigure\n")), spelled);
}

#[test]
fn no_concurrent_action_passes_a_reconfigure() {
    let story = "processes p q\nrules strict\nexplore concurrent\nsend q agreed a\nreconfigure\n\
                 send p agreed b\n";
    assert_eq!(endings(story), ["p: a b | q: a b"]);
}
