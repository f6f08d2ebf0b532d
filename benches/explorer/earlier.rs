//! `evs endings` beside that of an earlier release.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use evs_lab::syntax::lacks_rules;
use serde_json::Value;

use crate::cost::Cost;
use crate::geometric_mean;

pub(crate) fn compare(earlier: Option<&Path>) {
    println!("\n| Story | Endings | States | CPU | Memory | Earlier: states | CPU | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (folder, runs) in [("tests/vectors/bench", 51), ("tests/vectors/bench/large", 3)] {
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let mut stories: Vec<PathBuf> =
            files.filter(|file| file.extension().is_some_and(|it| it == "evs")).collect();
        stories.sort();
        let ratios: Vec<f64> = stories.iter().filter_map(|it| row(it, earlier, runs)).collect();
        println!("| Geometric mean | | | | | | | {} |", geometric_mean(&ratios));
    }
}

/// The ratio, if the story has a vector. The first release finishes none of the others.
fn row(story: &Path, earlier: Option<&Path>, runs: usize) -> Option<f64> {
    let measure = |evs: &Path| {
        let mut command = Command::new(evs);
        command.args(["endings", "--json"]).arg(story);
        if lacks_rules(&fs::read_to_string(story).unwrap()) {
            command.args(["--rules", "spec"]);
        }
        let (cost, output) = Cost::median(runs, command);
        let report: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(report["complete"], true);
        (cost, report)
    };
    let (cost, report) = measure(env!("CARGO_BIN_EXE_evs").as_ref());
    let (name, endings) = (story.file_stem()?.display(), report["endings"].as_array()?.len());
    print!("| {name} | {endings} | {} | {} | {} |", report["states"], cost.time(), cost.memory());
    let has_vector =
        story.with_extension(format!("{}.endings", report["rules"].as_str()?)).exists();
    let Some((earlier, theirs)) = earlier.filter(|_| has_vector).map(measure) else {
        println!(" | | |");
        return None;
    };
    assert_eq!(report["endings"], theirs["endings"], "{name}");
    let ratio = earlier.cpu.div_duration_f64(cost.cpu);
    println!(" {} | {} | {ratio:.1} |", theirs["states"], earlier.time());
    Some(ratio)
}
