//! Seeded live runs under `full`, with random faults that then stop.

use evs_lab::live::Settings;
use evs_lab::model::{Event, MessageSet, Phase, ProcessId, ProcessSet, Step};
use evs_lab::play::Run;
use evs_lab::syntax::{partition_line, step_line};
use fastrand::Rng;

use super::command::evs;
use super::{LiveRun, QUIET};

/// Two to five processes under `full`. One run in five has an account.
fn start(seed: u64, settings: Settings) -> LiveRun {
    let processes = &"p q r s t"[..3 + 2 * (seed % 4) as usize];
    let account = if seed.is_multiple_of(5) { "; replicate account 100" } else { "" };
    LiveRun::new(&format!("processes {processes}; rules full{account}"), seed, settings)
}

fn random_fault(run: &Run, rng: &mut Rng) -> String {
    let (world, names) = (run.world(), run.names());
    let failed = world.in_phase(Phase::Failed);
    let alive = world.everyone() - failed;
    let process = ProcessId(rng.u8(..world.everyone().len() as u8));
    let some = alive & ProcessSet(rng.u16(..));
    match rng.u8(..10) {
        _ if failed.contains(process) => step_line(&Step::Recover(process), names),
        0..2 => step_line(&Step::Fail(process), names),
        2..4 => step_line(&Step::Change { process, reachable: some.with(process) }, names),
        4..7 if !some.is_empty() && some != alive => partition_line(&[some, alive - some], names),
        _ => partition_line(&[alive], names),
    }
}

fn with_faults(seed: u64) -> LiveRun {
    let mut rng = Rng::with_seed(seed);
    let timeout = [1_000, 2_000, 4_000][rng.usize(..3)];
    let mut live = start(seed, Settings { timeout, has_traffic: true });
    for _ in 0..rng.usize(1..=5) {
        let fault = random_fault(&live.wait(rng.u64(..8_000)).run, &mut rng);
        live.act(&fault);
        if rng.u8(..4) == 0 {
            let world = live.wait(rng.u64(..2 * timeout)).run.world();
            let alive = world.everyone() - world.in_phase(Phase::Failed);
            if !alive.is_empty() {
                live.act(&partition_line(&[alive], live.run.names()));
            }
        }
    }
    live.wait(3_000).configure(Settings { timeout, has_traffic: false }).wait(120_000);
    live
}

#[test]
fn a_thousand_runs_with_faults_keep_every_guarantee_and_end_in_agreement() {
    // How many runs have each thing that makes a run hard.
    let mut seen = [0; 5];
    for seed in 0..1_000 {
        let live = with_faults(seed);
        let (run, world, text) = (&live.run, live.run.world(), live.run.script().text());
        assert_eq!(run.breaches(), [], "{text}");
        assert_eq!((live.scheduler.next_due(), live.scheduler.stop(run.end())), (None, None));
        let alive = world.everyone() - world.in_phase(Phase::Failed);
        for id in alive.iter() {
            let (process, group) = (world.process(id), world.linked_to(id) & alive);
            assert_eq!(process.phase, Phase::Operational, "{text}");
            assert_eq!(process.configuration.members, group, "{text}");
            let is_together = |other| world.process(other).configuration == process.configuration;
            assert!(group.iter().all(is_together) && world.pending(id).is_empty(), "{text}");
        }
        assert_eq!(Run::parse(text).unwrap().end().outcome().to_string(), live.outcome());
        if seed.is_multiple_of(25) {
            assert_eq!(evs(&["run", "-"], text).result(0).trim_end(), live.outcome());
        }
        let is_abandoned = |it: &_| matches!(it, Event::Abandoned { .. });
        let has = [
            live.count(|step| matches!(step, Step::Timeout(_))) > 0,
            live.count(|step| matches!(step, Step::Resend(_))) > 0,
            live.count(|step| matches!(step, Step::Recover(_))) > 0,
            run.record().events().iter().any(|event| is_abandoned(&event.what)),
            alive.iter().any(|id| world.linked_to(id) != alive),
        ];
        seen.iter_mut().zip(has).for_each(|(count, has)| *count += usize::from(has));
    }
    assert!(seen.iter().all(|&count| count >= 30), "{seen:?}");
}

#[test]
fn a_link_that_heals_before_the_countdown_causes_no_change_and_leaves_nothing_held() {
    let mut with_losses = 0;
    for seed in 0..200 {
        let (mut rng, mut live) = (Rng::with_seed(seed), start(seed, Settings::default()));
        let (everyone, names) = (live.run.world().everyone(), live.run.names().clone());
        for _ in 0..3 {
            let side = ProcessSet(rng.u16(1..everyone.0));
            live.wait(rng.u64(1..5_000)).act(&partition_line(&[side, everyone - side], &names));
            live.wait(rng.u64(..QUIET.timeout)).act(&partition_line(&[everyone], &names));
        }
        live.configure(QUIET).wait(60_000);
        let (world, text) = (live.run.world(), live.run.script().text());
        assert_eq!(live.count(|it| matches!(it, Step::Start { .. } | Step::Join { .. })), 0);
        let has_all = |id| world.process(id).delivered.len() == world.catalog().len();
        assert!(live.holds_nothing() && everyone.iter().all(has_all), "{text}");
        with_losses += usize::from(live.count(|step| matches!(step, Step::Lose(_))) > 0);
    }
    assert!(with_losses > 100, "{with_losses}");
}

#[test]
fn a_seed_gives_one_run_however_its_time_is_divided() {
    let script = |seed, slice: u64| {
        let mut live =
            LiveRun::new("processes p q r; rules full; fail r", seed, Settings::default());
        (0..30_000 / slice).for_each(|_| _ = live.wait(slice));
        live.run.script().text().to_owned()
    };
    assert_eq!(script(1, 30_000), script(1, 15));
    assert_ne!(script(1, 30_000), script(2, 30_000));
}
