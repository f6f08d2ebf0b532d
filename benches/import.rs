//! How `evs import` compares with `grep -c` on 100 MB of logs: `cargo bench --bench import`.

#[path = "command/measure.rs"]
mod measure;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use wait4::Wait4;

const MEGABYTE: usize = 1_000_000;
const ROUNDS: usize = 9;
const MOST_RATIO: f64 = 3.0;
/// Ten times the skipped lines may take so much more memory, which is the noise of the measure.
const MOST_GROWTH: f64 = 1.1;

struct Case {
    title: &'static str,
    recording: &'static str,
    /// What an operator would search the logs for.
    pattern: &'static str,
    /// The lines of the recording that have none of these are its padding.
    not_padding: &'static [&'static str],
}

const CASES: [Case; 2] = [
    Case {
        title: "Corosync, debug level",
        recording: "corosync-cut-at-install-debug",
        pattern: "A new membership",
        not_padding: &["A new membership", "Cluster Engine", "embers[", "primary component"],
    },
    Case {
        title: "Galera",
        recording: "galera-partition",
        pattern: "view(view_id",
        not_padding: &["view(", "') listening at", ",0", "} ", "})"],
    },
];

/// Each log of the recording, followed by its own other lines again and again, up to `bytes` in all.
fn padded(case: &Case, bytes: usize, folder: &Path) -> Vec<PathBuf> {
    let recording =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors/recordings").join(case.recording);
    let mut logs: Vec<PathBuf> =
        fs::read_dir(recording).unwrap().map(|it| it.unwrap().path()).collect();
    logs.retain(|path| path.extension().is_some_and(|extension| extension == "log"));
    logs.sort();
    let write = |log: &PathBuf| {
        let text = fs::read_to_string(log).unwrap();
        let is_padding = |line: &&str| case.not_padding.iter().all(|word| !line.contains(word));
        let padding: String = text.split_inclusive('\n').filter(is_padding).collect();
        let path = folder.join(log.file_name().unwrap());
        let mut file = BufWriter::new(File::create(&path).unwrap());
        file.write_all(text.as_bytes()).unwrap();
        for _ in 0..(bytes / logs.len()).div_ceil(padding.len()) {
            file.write_all(padding.as_bytes()).unwrap();
        }
        path
    };
    logs.iter().map(write).collect()
}

/// User and system time, in seconds.
fn grep(pattern: &str, logs: &[PathBuf]) -> f64 {
    let mut command = Command::new("grep");
    // With nowhere to write, GNU grep would stop at the first match.
    command.env("LC_ALL", "C").args(["-c", pattern]).args(logs).stdout(Stdio::piped());
    let used = command.spawn().unwrap().wait4().unwrap();
    assert!(used.status.success());
    (used.rusage.utime + used.rusage.stime).as_secs_f64()
}

fn import(logs: &[PathBuf]) -> measure::Cost {
    let paths = logs.iter().map(|log| log.to_str().unwrap());
    let (cost, error) = measure::evs(&["import"].into_iter().chain(paths).collect::<Vec<_>>());
    assert_eq!((cost.status, error.as_str()), (Some(0), ""));
    cost
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> ExitCode {
    measure::serve_as_helper();
    println!(
        "| 100 MB of | `grep -c`, CPU ms | `evs import`, CPU ms | Ratio | Memory at 10 MB → 100 MB |"
    );
    println!("|---|---|---|---|---|");
    let mut is_within_bounds = true;
    for case in &CASES {
        let folder = tempfile::tempdir().unwrap();
        let small = padded(case, 10 * MEGABYTE, folder.path());
        let before = median((0..ROUNDS).map(|_| import(&small).memory));
        let logs = padded(case, 100 * MEGABYTE, folder.path());
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| (grep(case.pattern, &logs), import(&logs))).collect();
        let theirs = median(rounds.iter().map(|(grep, _)| grep * 1e3));
        let ours = median(rounds.iter().map(|(_, cost)| cost.cpu * 1e3));
        let after = median(rounds.iter().map(|(_, cost)| cost.memory));
        let (title, ratio) = (case.title, ours / theirs);
        println!(
            "| {title} | {theirs:.0} | {ours:.0} | {ratio:.1} | {before:.1} → {after:.1} MB |"
        );
        is_within_bounds &= ratio <= MOST_RATIO && after <= before * MOST_GROWTH;
    }
    if is_within_bounds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
