//! The reductions change no answer.

use std::collections::BTreeSet;

use evs_lab::explore::{Aim, Reduction, Reductions};
use evs_lab::model::Guarantee::{Causal, Fifo, SelfDelivery, TotalOrder};
use evs_lab::model::Step;
use evs_lab::play::Run;
use evs_lab::protocol::Phase;

use crate::random_story::{Dialect, assert_varied, random_stories};
use crate::{assert_witnesses_replay, broken, finished, lines, reference, story_of};

/// `EVS_STORIES=20000 cargo test --release --test explore differential` looks much harder.
fn count(usually: usize) -> usize {
    std::env::var("EVS_STORIES").map_or(usually, |count| count.parse().unwrap())
}

/// Every choice among the reductions that apply to a written story.
fn combinations() -> Vec<Reductions> {
    let each = [Reduction::Forgetting, Reduction::Commuting, Reduction::LazyPackets];
    each.iter().fold(vec![Reductions::NONE], |so_far, &reduction| {
        so_far.iter().flat_map(|&set| [set, set.with(reduction)]).collect()
    })
}

#[test]
fn endings_and_broken_guarantees_are_those_of_stateright_under_any_reductions() {
    let (mut all_endings, mut all_broken) = (Vec::new(), BTreeSet::new());
    let runs = random_stories(0, Dialect::Whole, Reductions::NONE, 1_000);
    for (run, in_turn) in runs.take(count(120)).zip(combinations().into_iter().cycle()) {
        let (story, text) = (story_of(&run), run.script().text());
        let expected = reference::explore(&run, true);
        let endings = Vec::from_iter(expected.endings);
        for reductions in combinations() {
            let search = finished(&story, Aim::Endings, reductions);
            assert_eq!(lines(&search), endings, "{reductions:?} on\n{text}");
        }
        for reductions in [Reductions::ALL, in_turn] {
            assert_eq!(broken(&story, reductions), expected.broken, "{reductions:?} on\n{text}");
        }
        all_endings.extend(endings);
        if run.breaches().is_empty() {
            all_broken.extend(expected.broken);
        }
    }
    assert_varied(&all_endings);
    assert!(
        all_broken.is_superset(&[SelfDelivery, Fifo, Causal, TotalOrder].into()),
        "{all_broken:?}"
    );
}

#[test]
fn endings_under_full_are_those_of_stateright_under_any_reductions() {
    let (mut all_endings, mut reached) = (Vec::new(), BTreeSet::new());
    for run in random_stories(0, Dialect::Failures, Reductions::NONE, 1_000).take(count(80)) {
        let (story, text) = (story_of(&run), run.script().text());
        let expected = reference::explore(&run, true);
        let endings = Vec::from_iter(expected.endings);
        for reductions in combinations() {
            let search = finished(&story, Aim::Endings, reductions);
            assert_eq!(lines(&search), endings, "{reductions:?} on\n{text}");
        }
        assert_eq!(
            (broken(&story, Reductions::ALL), expected.broken),
            Default::default(),
            "{text}"
        );
        let search = finished(&story, Aim::Endings, Reductions::ALL);
        for ending in search.endings() {
            reached
                .extend(failures_after(run.len(), &Run::parse(&search.witness(&ending)).unwrap()));
        }
        all_endings.extend(endings);
    }
    assert_varied(&all_endings);
    assert_eq!(reached.len(), 5, "the schedules show only {reached:?}");
}

/// What only `full` allows, among the steps of `run` after its `opening`.
fn failures_after(opening: usize, run: &Run) -> Vec<&'static str> {
    let (mut state, mut found) = (run.state_at(opening), Vec::new());
    for &step in &run.history().steps()[opening..] {
        let process = state.world.process(step.process());
        found.extend(match (step, process.phase > Phase::Gathering, process.change.formed) {
            (Step::Resend(_), ..) => Some("a resend"),
            (Step::Fail(_), true, None) => Some("a crash before a configuration forms"),
            (Step::Fail(_), true, Some(_)) => Some("a crash before an install"),
            (Step::Timeout(_), true, None) => Some("a timeout before a configuration forms"),
            (Step::Timeout(_), true, Some(_)) => Some("a timeout before an install"),
            _ => None,
        });
        state.world.apply(step, &mut drop).unwrap();
    }
    found
}

/// The two reductions that the tests above have compared with stateright reach larger stories.
#[test]
fn lazy_packets_change_no_answer_on_larger_stories_and_every_witness_replays() {
    let eager = Reductions::ALL.without(Reduction::LazyPackets);
    let stories = |dialect, n| random_stories(1 << 32, dialect, eager, 1_000).take(count(n));
    for run in stories(Dialect::Whole, 60).chain(stories(Dialect::Failures, 30)) {
        let (story, text) = (story_of(&run), run.script().text());
        let search = finished(&story, Aim::Endings, Reductions::ALL);
        assert_eq!(lines(&search), lines(&finished(&story, Aim::Endings, eager)), "{text}");
        assert_eq!(broken(&story, Reductions::ALL), broken(&story, eager), "{text}");
        assert_witnesses_replay(&search);
    }
}
