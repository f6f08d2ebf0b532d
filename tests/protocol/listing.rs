use evs_lab::model::{
    FewMessages, MessageId, MessageSet, Messages, Packet, ProcessSet, RuleSet, Step,
};
use evs_lab::protocol::{Refusal, StepFilter, World};

use crate::support::RandomRun;

/// Every step that could be written, in settle's order.
fn conceivable_steps(world: &World) -> Vec<Step> {
    let processes = world.everyone().iter();
    let messages = (0..=world.catalog().len() as u16).map(MessageId);
    let mut packets = Vec::new();
    let mut pairs = Vec::new();
    for message in messages {
        for acker in std::iter::once(None).chain(processes.clone().map(Some)) {
            packets.extend(processes.clone().map(|to| Packet { message, acker, to }));
        }
        pairs.extend(processes.clone().map(|process| (process, message)));
    }
    let mut steps: Vec<Step> = packets.iter().map(|&packet| Step::Receive(packet)).collect();
    steps.extend(pairs.iter().map(|&(process, message)| Step::Ack { process, message }));
    steps.extend(pairs.iter().map(|&(process, message)| Step::Deliver { process, message }));
    for kind in [Step::Agree, Step::Exchange, Step::Close, Step::Install] {
        steps.extend(processes.clone().map(kind));
    }
    steps.extend(packets.iter().map(|&packet| Step::Lose(packet)));
    steps.extend(packets.iter().map(|&packet| Step::Resend(packet)));
    steps
}

fn at_every_moment(mut check: impl FnMut(&mut RandomRun)) {
    for &rules in RuleSet::ALL {
        for seed in 0..15 {
            let mut run = RandomRun::new(seed, 2 + seed as usize % 4, rules);
            for _ in 0..200 {
                run.advance();
                check(&mut run);
            }
        }
    }
}

#[test]
fn a_step_is_listed_exactly_when_it_applies() {
    let mut kinds = std::collections::HashSet::new();
    at_every_moment(|run| {
        let mut applying = Vec::new();
        let mut scratch = run.world.clone();
        for step in conceivable_steps(&run.world) {
            if scratch.apply(step, &mut |_| {}).is_ok() {
                // Any member may name an agreement, but it is listed once.
                let first = run.world.process(step.process()).change.proposal.first();
                if !matches!(step, Step::Agree(member) if Some(member) != first) {
                    applying.push(step);
                }
                scratch.clone_from(&run.world);
            }
        }
        assert!(scratch == run.world, "a refused step changed the world");
        assert_eq!(run.world.steps(), applying);
        kinds.extend(applying.iter().map(std::mem::discriminant));
    });
    assert_eq!(kinds.len(), 9, "the runs reach every kind of step");
}

#[test]
fn a_process_may_close_exactly_when_it_has_nothing_to_deliver() {
    at_every_moment(|run| {
        let world = &run.world;
        for process in world.everyone().filter(|id| world.process(id).phase.is_delivering()).iter()
        {
            let mut held = world.process(process).held.messages.iter();
            let delivers = held.any(|message| world.is_enabled(Step::Deliver { process, message }));
            match world.check(Step::Close(process)) {
                Err(Refusal::CutOff(_) | Refusal::DeadAttempt) => {}
                closes => assert_eq!(closes.is_ok(), !delivers),
            }
        }
    });
}

#[test]
fn a_filter_finds_the_first_listed_step_within_it() {
    at_every_moment(|run| {
        let at = ProcessSet(run.rng.u16(..));
        let chosen = (0..40).map(MessageId).filter(|_| run.rng.bool());
        let messages = Some(Messages::of(chosen)).filter(|_| run.rng.bool());
        let expected = run.world.steps().into_iter().find(|step| {
            at.contains(step.process())
                && messages.is_none_or(|set| step.message().is_some_and(|&m| set.contains(m)))
        });
        assert_eq!(run.world.first_step(&StepFilter { messages, at }), expected);
    });
}

#[test]
fn a_narrow_world_follows_the_same_rules() {
    for (seed, &rules) in (0..200).zip(RuleSet::ALL.iter().cycle()) {
        let run = RandomRun::played(seed, rules, 150);
        let mut wide: World = World::new(&run.groups, rules);
        let mut narrow = World::<FewMessages, 6>::new(&run.groups, rules);
        for &step in &run.steps {
            if step.message() == Some(&MessageId(8)) {
                assert!(!narrow.is_enabled(step));
                break;
            }
            wide.apply(step, &mut |_| {}).unwrap();
            narrow.apply(step, &mut |_| {}).unwrap();
            assert_eq!(narrow.steps(), wide.steps());
        }
    }
}
