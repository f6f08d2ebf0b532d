//! Changes of the network and losses are drawn as they happened.

use evs_lab::model::{Event, RuleSet, Step};

use super::*;
use crate::support::RandomRun;

fn random_runs() -> impl Iterator<Item = Run> {
    let rules = [RuleSet::Spec, RuleSet::Strict, RuleSet::Full].into_iter().cycle();
    (0..30)
        .zip(rules)
        .map(|(seed, rules)| Run::parse(&RandomRun::played(seed, rules, 200).text()).unwrap())
}

fn change_labels(run: &Run) -> Vec<String> {
    let mut labels = words(&lanes(&figure(run, Level::Protocol), &Emphasis::default()), "caption");
    labels.retain(|label| label.starts_with("CHANGE"));
    labels
}

#[test]
fn each_change_is_labelled_with_its_own_set() {
    let twice = played("processes p q r; partition p | q r; partition p q r");
    assert_eq!(change_labels(&twice)[0], "CHANGE {p}");
    assert_eq!(change_labels(&played("processes p q r; fail r; change p {p r}")), ["CHANGE {p,r}"]);
    let mut count = 0;
    for run in random_runs() {
        let sets = run.steps().iter().filter_map(|step| match *step {
            Step::Change { reachable, .. } => {
                Some(format!("CHANGE {}", run.names().set(reachable)))
            }
            _ => None,
        });
        let sets: Vec<_> = sets.collect();
        assert_eq!(change_labels(&run), sets, "{}", run.script().text());
        count += sets.len();
    }
    assert!(count > 200, "{count}");
}

/// For each loss, its position and that of the step which cut its way, if that followed its send.
fn losses_and_cuts(run: &Run) -> Vec<(usize, usize)> {
    let record = run.record();
    let cut_of = |at: usize| {
        let Some(Event::Lost(packet)) = record.first_event(at) else { return None };
        let has_left = |position| {
            let inbound = record.state_at(position).process(packet.to).inbound;
            inbound.contains(packet.packet().unwrap())
        };
        let is_whole = |&position: &usize| {
            record.state_at(position).linked_to(packet.to).contains(packet.from)
        };
        (0..at).rev().take_while(|&it| has_left(it)).find(is_whole).map(|whole| (at, whole + 1))
    };
    (1..=run.len()).filter_map(cut_of).collect()
}

#[test]
fn no_loss_is_drawn_before_its_cut() {
    let one_way = played("processes p q r; send p agreed a; change q {q r}; lose q a");
    assert_eq!(losses_and_cuts(&one_way), [(3, 2)]);
    let mut count = 0;
    for run in random_runs().chain([one_way]) {
        let pairs = losses_and_cuts(&run);
        for level in LEVELS {
            let figure = figure(&run, level);
            for &(loss, cut) in &pairs {
                let [loss_x, cut_x] = [loss, cut].map(|at| figure.locate(at).x);
                assert!(loss_x > cut_x, "{level:?}, steps {cut}, {loss}:\n{}", run.script().text());
            }
        }
        count += pairs.len();
    }
    assert!(count > 30, "{count}");
}
