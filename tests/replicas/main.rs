//! The replicated account: its runs, its lines, its sentences, and what no run may do to it.

mod diagrams;
mod lines;
mod random;
mod rules;
mod sentences;
#[path = "../support/mod.rs"]
mod support;
mod vectors;

use std::fs;

use evs_lab::play::Run;

/// Three processes under `strict`, with an account of 100.
const BANK: &str = "processes p q r; rules strict; replicate account 100";

/// Plays lines that have semicolons between them.
fn run(lines: &str) -> Run {
    Run::parse(&lines.replace("; ", "\n")).unwrap_or_else(|error| panic!("{error}"))
}

/// The same, and every `expect` line must be true.
fn confirmed(lines: &str) -> Run {
    let run = run(lines);
    assert_eq!(run.failed_expectations(), []);
    run
}

fn vector(name: &str) -> Run {
    run(&fs::read_to_string(format!("tests/vectors/replicas/{name}.evs")).unwrap())
}
