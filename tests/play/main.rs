//! Playing scripts: the vectors, shorthands, conditions, seeking, branches and narration.

mod advice;
mod conditions;
mod default_rules;
mod narration;
mod onward;
mod properties;
mod scenario;
mod shorthands;
mod specification;
#[path = "../support/mod.rs"]
mod support;
mod vectors;

use evs_lab::play::Run;

/// Plays lines that `;` separates.
fn run(lines: &str) -> Run {
    Run::parse(&lines.replace("; ", "\n")).unwrap_or_else(|error| panic!("{lines}: {error}"))
}

/// The same under `spec`, unless the lines name their rules.
fn run_under_spec(lines: &str) -> Run {
    run(&evs_lab::syntax::upgraded(&lines.replace("; ", "\n")))
}
