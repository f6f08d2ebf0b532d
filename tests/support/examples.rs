//! Every scenario that comes with the project.

use std::fs;
use std::path::{Path, PathBuf};

use evs_lab::syntax::{Script, upgraded};

fn collect(folder: &Path, files: &mut Vec<(PathBuf, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect(&path, files);
        } else if path.extension().is_some_and(|extension| extension == "evs") {
            // A vector with no `rules` line is a run of the specification.
            let text = upgraded(&fs::read_to_string(&path).unwrap());
            files.push((path, text));
        }
    }
}

/// The path and text of each vector, lesson, exercise and example that is a run.
pub(crate) fn all() -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for folder in ["tests/vectors", "www"] {
        collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    files.retain(|(_, text)| !Script::parse(text).is_ok_and(|script| script.is_history()));
    assert!(files.len() > 20);
    files.sort();
    files
}
