//! A record tells what the world held, without the rules.

use evs_lab::model::{Envelopes, Event, MessageSet, RuleSet};
use evs_lab::protocol::World;
use evs_lab::record::State;

use crate::support::RandomRun;

fn assert_equal(state: &State, world: &World, context: &str) {
    for id in world.everyone().iter() {
        let (ours, theirs) = (state.process(id), world.process(id));
        let context = format!("{context}, step {}, {id:?}", state.position());
        assert_eq!(ours.reaches(), theirs.reachable, "{context}");
        assert_eq!(ours.held.messages, theirs.held.messages - theirs.delivered, "{context}");
        assert_eq!(ours.pending(), world.pending(id) - theirs.delivered, "{context}");
        assert_eq!(ours.stale(), world.stale(id), "{context}");
        assert_eq!((ours.inbound, ours.delivered), (theirs.inbound, theirs.delivered), "{context}");
        assert_eq!((ours.phase, ours.configuration), (theirs.phase, Some(theirs.configuration)));
        assert_eq!(
            (ours.proposal, ours.is_aborting),
            (theirs.change.proposal, theirs.change.abort)
        );
        assert_eq!(ours.is_abandoned, world.is_in_dead_attempt(id), "{context}");
        let mut awaited: Vec<_> =
            theirs.change.formed.into_iter().chain(world.next_regular(id)).collect();
        awaited.dedup();
        assert_eq!(ours.awaited[..], awaited, "{context}");
        for message in ours.pending().iter() {
            let ackers = |held: &Envelopes| held.ackers(message, world.everyone());
            assert_eq!(ackers(&ours.held), ackers(&theirs.held), "{context}");
        }
    }
}

#[test]
fn the_links_packets_and_held_messages_of_a_record_equal_the_worlds_at_every_step() {
    for &rules in RuleSet::ALL {
        let mut copies = 0;
        for seed in 0..40 {
            let run = RandomRun::played(seed, rules, 300);
            let (mut world, mut state) =
                (Box::new(World::new(&run.groups, rules)), run.record.state_at(0));
            for &step in &run.steps {
                world.apply_enabled(step, &mut |_| {});
                state.advance(&run.record);
                assert_equal(&state, &world, &format!("{rules}, seed {seed}"));
            }
            let events = run.record.events().iter();
            copies += events.filter(|it| matches!(it.what, Event::Copied { .. })).count();
        }
        assert!(copies > 20, "{rules}: only {copies} copies");
    }
}

#[test]
fn a_state_found_from_a_checkpoint_is_the_one_reached_step_by_step() {
    let run = RandomRun::played(0, RuleSet::Full, 9_000);
    let mut state = run.record.state_at(0);
    while state.position() < run.record.len() {
        state.advance(&run.record);
        if state.position().is_multiple_of(64) {
            assert!(run.record.state_at(state.position()) == state, "at {}", state.position());
        }
    }
    assert!(*run.record.end() == state);
}
