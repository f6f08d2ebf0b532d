//! Users' text cannot steer the terminal, and a closed pipe is no error.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::OVERTAKING;
use crate::command::evs;

/// Clears the screen, sets the window's title, rubs out and reverses text.
const HOSTILE: &str = "\u{1b}[2J\u{9b}2J\u{1b}]0;x\u{7}\u{8}\u{7f}\u{202e}";

#[track_caller]
fn assert_inert(shown: &str) {
    let steers = |found: char| found != '\n' && (found.is_control() || found == '\u{202e}');
    assert!(shown.contains("2J") && !shown.contains(steers), "{shown:?}");
}

#[test]
fn notes_quoted_lines_and_file_names_show_as_text() {
    assert_inert(&evs(&["run", "--trace", "-"], format!("processes p\nnote {HOSTILE}")).result(0));
    assert_inert(&evs(&["run", "-"], format!("processes p\nfail q # {HOSTILE}")).refusal());
    assert_inert(&evs(&["run", "-"], format!("processes p\nfail p {HOSTILE}")).refusal());
    assert_inert(&evs(&["why", "-", "fail", HOSTILE], "processes p").refusal());
    assert_inert(&evs(&["run", HOSTILE], "").refusal());
}

#[cfg(unix)]
#[test]
fn json_escapes_what_it_need_not_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("\"\n{HOSTILE}.evs"));
    std::fs::write(&path, "processes p").unwrap();
    let path = path.to_str().unwrap();
    let plain = evs(&["check", path, path], "").result(0);
    assert_inert(&plain);
    assert_eq!(plain.lines().count(), 16);
    let ran = evs(&["check", "--json", path], "");
    assert_inert(&ran.out);
    assert_eq!(ran.json(0)["files"][0]["file"], path);
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let long = format!("{OVERTAKING}{}", "change p p\n".repeat(1000));
    for (arguments, status) in [(&["run", "--trace", "-"][..], 0), (&["check", "-"], 1)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_evs"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(long.as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(status), &b""[..]));
    }
}

#[test]
fn a_title_a_name_and_a_note_reach_json_and_a_file_unchanged() {
    let written = format!("\"}}</script>\\n{HOSTILE}.");
    let text = format!(
        "title {written}\nprocesses p\nrules strict\ngoal holds\nstudent {written}\nnote {written}"
    );
    let exported = evs(&["export", "--json", "-"], &text);
    assert_inert(&exported.out);
    assert_eq!(exported.json(0)["title"], written);

    let link = evs(&["link", "-"], &text).result(0);
    assert_inert(&evs(&["mark", "-", &link], &text).result(0));
    let marked = evs(&["mark", "--json", "-", &link], &text);
    assert_inert(&marked.out);
    let answer = &marked.json(0)["answers"][0];
    assert_eq!([&answer["student"], &answer["notes"][0]], [&written, &written]);
    assert_eq!(evs(&["export", "--format", "evs", &link], "").result(0), text);
}
