//! What ten times the steps cost `evs run` and `evs check`: `cargo bench --bench scaling`.

#[path = "command/measure.rs"]
mod measure;
#[path = "command/scenarios.rs"]
mod scenarios;

use std::path::Path;
use std::process::ExitCode;

use evs_lab::model::limits;
use evs_lab::play::Run;
use evs_lab::protocol::StepFilter;
use evs_lab::syntax::step_line;

use self::measure::Cost;
use self::scenarios::{PROCESSES, backlog, held_back, splits_and_merges};

const SHORT: usize = limits::STEPS / 10;
const GREATEST_RATIO: f64 = 12.0;
const REPEATS: usize = 9;

type Scenario = fn(steps: usize) -> String;

const SCENARIOS: [(&str, Scenario); 5] = [
    ("splits and merges", |steps| text(&played("spec", splits_and_merges(), steps))),
    ("the same, strict", |steps| text(&played("strict", splits_and_merges(), steps))),
    ("the same, a line a step", |steps| spelled_out(&played("spec", splits_and_merges(), steps))),
    ("all in flight at once", |steps| text(&played("spec", backlog(steps / 305), steps))),
    ("all held back", |steps| text(&played("spec", held_back(steps / 100), steps))),
];

/// Exactly the first `steps` steps of `lines`.
fn played(rules: &str, mut lines: impl Iterator<Item = String>, steps: usize) -> Run {
    let mut run = Run::parse(&format!("{PROCESSES}\nrules {rules}")).unwrap();
    while run.len() < steps {
        if let Err(error) = run.append(&lines.next().unwrap()) {
            assert!(error.message.contains("100,000 steps"), "{error}");
            while run.len() < steps {
                run.append_step(run.world().first_step(&StepFilter::EVERYTHING).unwrap()).unwrap();
            }
        }
    }
    run.prefix(steps)
}

fn text(run: &Run) -> String {
    run.script().text().to_owned()
}

fn spelled_out(run: &Run) -> String {
    let lines = run.steps().iter().map(|step| step_line(step, run.names()));
    lines.fold(format!("{PROCESSES}\n"), |text, line| text + &line + "\n")
}

/// The run of median CPU time for each file. The files take turns, so that they share any noise.
fn medians(command: &str, files: [&Path; 2]) -> [Cost; 2] {
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..REPEATS {
        for (costs, file) in costs.iter_mut().zip(files) {
            let (cost, error) = measure::evs(&[command, file.to_str().unwrap()]);
            assert!(matches!(cost.status, Some(0 | 1)), "{error}");
            costs.push(cost);
        }
    }
    costs.map(|mut costs| {
        costs.sort_by(|left, right| left.cpu.total_cmp(&right.cpu));
        costs.swap_remove(REPEATS / 2)
    })
}

fn main() -> ExitCode {
    measure::serve_as_helper();
    let folder = tempfile::tempdir().unwrap();
    let mut within_bounds = true;
    println!("| Scenario | Command | CPU, ms | Ratio | Memory, MB | Ratio | Wall, ms |");
    println!("|---|---|---|---|---|---|---|");
    for (name, scenario) in SCENARIOS {
        let [short, long] = [SHORT, limits::STEPS].map(|steps| {
            let path = folder.path().join(format!("{steps}.evs"));
            std::fs::write(&path, scenario(steps)).unwrap();
            path
        });
        for command in ["run", "check"] {
            let [short, long] = medians(command, [&short, &long]);
            let (time, memory) = (long.cpu / short.cpu, long.memory / short.memory);
            within_bounds &= time.max(memory) <= GREATEST_RATIO && long.cpu <= 1.0;
            println!(
                "| {name} | {command} | {:.0} → {:.0} | {time:.1} | {:.1} → {:.1} | {memory:.1} | {:.0} |",
                short.cpu * 1e3,
                long.cpu * 1e3,
                short.memory,
                long.memory,
                long.wall * 1e3,
            );
        }
    }
    if within_bounds {
        return ExitCode::SUCCESS;
    }
    eprintln!("A ratio is above {GREATEST_RATIO}, or a run took more than a second.");
    ExitCode::FAILURE
}
