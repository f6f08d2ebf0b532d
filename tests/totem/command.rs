//! Totem and the starters as real programs. These need a build or Python, so `.ci/run` runs them.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::evs;

/// Builds it, and gives the path of its executable.
fn built(manifest: &str, target: &[&str]) -> String {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(env!("CARGO"))
        .args(["build", "--message-format", "json", "--manifest-path"])
        .arg(root.join(manifest))
        .args(target)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let paths = messages.filter_map(|it| it.unwrap()["executable"].as_str().map(str::to_owned));
    paths.last().unwrap()
}

#[test]
#[ignore = "builds the example"]
fn totem_passes_hundreds_of_runs() {
    let totem = built("Cargo.toml", &["--example", "totem"]);
    for stage in ["views", "evs"] {
        let arguments = ["test", "--stage", stage, "--seed", "101", "--runs", "200", "--json"];
        let report = evs(&[&arguments[..], &["--", &totem]].concat(), "").json(0);
        assert_eq!((&report["passed"], &report["runs"]), (&true.into(), &200.into()));
    }
}

fn assert_answers_and_solves_nothing(program: &[&str]) {
    let arguments = [&["test", "--stage", "reliable", "--json", "--"], program].concat();
    let report = evs(&arguments, "").json(1);
    let text = report["failure"]["text"].as_str().unwrap();
    assert!(text.starts_with("Reliable broadcast is broken"), "{text}");
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_answers_and_solves_nothing() {
    assert_answers_and_solves_nothing(&["python3", "starters/python/node.py"]);
}

#[test]
#[ignore = "builds the starter"]
fn the_rust_starter_answers_and_solves_nothing() {
    assert_answers_and_solves_nothing(&[&built("starters/rust/Cargo.toml", &[])]);
}
