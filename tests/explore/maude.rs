//! The state machine against the specification itself, run by Maude.

use std::io::Write;
use std::process::Command;

use evs_lab::explore::{Aim, Reductions};
use evs_lab::play::Run;

use crate::random_story::{Dialect, assert_varied, random_stories};
use crate::{finished, lines, story_of};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/spec/endings");
const STORIES: usize = 120;
/// Maude needs about a second for a thousand unreduced states.
const MOST_STATES: u64 = 1_000;

#[test]
#[ignore = "needs Maude and ../shared/spec: .ci/run runs it"]
fn random_stories_have_the_endings_that_maude_finds() {
    let has_choices =
        |run: &Run| finished(&story_of(run), Aim::Endings, Reductions::ALL).endings().len() > 1;
    let runs = random_stories(0, Dialect::Maude, Reductions::NONE, MOST_STATES);
    let mut all_endings = Vec::new();
    for run in runs.filter(has_choices).take(STORIES) {
        let text = run.script().text();
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let maude = Command::new(SCRIPT).arg(file.path()).output().unwrap();
        assert!(maude.status.success(), "{}on\n{text}", String::from_utf8_lossy(&maude.stderr));
        let expected = String::from_utf8(maude.stdout).unwrap();
        let search = finished(&story_of(&run), Aim::Endings, Reductions::ALL);
        assert_eq!(lines(&search), Vec::from_iter(expected.lines()), "{text}");
        all_endings.extend(lines(&search));
    }
    assert_varied(&all_endings);
}
