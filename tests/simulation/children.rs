//! The command, with programs that are shell scripts.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::command::{Ran, evs};

const REPEATS: &str = "tests/corpus/v3/files/node-repeats.sh";

fn test(flags: &str, program: &[&str]) -> Ran {
    evs(
        &Vec::from_iter(
            ["test"]
                .into_iter()
                .chain(flags.split(' '))
                .chain(["--"])
                .chain(program.iter().copied()),
        ),
        "",
    )
}

/// Each node starts a process of its own, notes both ids in a file, and then runs `script`.
fn with_grandchild(script: &str, ids: &Path) -> String {
    format!("sleep 60 & echo $$ $! >> '{}'; {script}", ids.display())
}

fn eventually(is_so: impl Fn() -> bool) -> bool {
    (0..600).any(|_| {
        is_so() || {
            thread::sleep(Duration::from_millis(50));
            false
        }
    })
}

fn assert_all_ended(ids: &Path) {
    let ids =
        Vec::from_iter(fs::read_to_string(ids).unwrap().split_whitespace().map(str::to_owned));
    assert!(ids.len() >= 2);
    let have_ended = || {
        let listed =
            Command::new("ps").args(["-o", "stat=", "-p", &ids.join(",")]).output().unwrap();
        String::from_utf8_lossy(&listed.stdout).lines().all(|state| state.trim().starts_with('Z'))
    };
    assert!(eventually(have_ended), "{ids:?}");
}

#[test]
fn a_pass_tells_its_costs_and_saves_a_trace_with_every_packet() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("run.evs").display().to_string();
    let out =
        test(&format!("--stage reliable --runs 2 --nodes 3 --trace {trace}"), &["sh", REPEATS])
            .result(0);
    let start = "Passed stage reliable: 2 runs, with the seeds 1 to 2.\nPackets for each multicast: 24.0\nTime to delivery: ";
    assert!(out.starts_with(start), "{out}");
    let text = fs::read_to_string(&trace).unwrap();
    assert!(text.contains(" lost(") && !text.contains("This shows"));
    assert!(evs(&["check", &trace], "").result(0).contains("term holds Reliable broadcast"));
}

#[test]
fn a_failure_has_the_same_bytes_on_one_core_or_many_and_its_link_shows_the_breach() {
    let [one, many] = [1, 4].map(|jobs| {
        test(&format!("--stage total --nodes 3 --jobs {jobs}"), &["sh", REPEATS]).result(1)
    });
    assert_eq!(one, many);
    let (report, link) = one.split_once("Step through it: ").unwrap();
    insta::assert_snapshot!(report);
    assert!(evs(&["check", link.trim()], "").result(1).contains("term broken Total order"));
}

#[test]
fn each_misbehaviour_is_told_under_a_cap_on_memory_and_leaves_no_process() {
    let cases = [
        ("read l; echo 'KeyError: 7' >&2; exit 3", "exited with status 3 instead of answering."),
        (
            "read l; echo 'KeyError: 7' >&2; exit 3",
            "The end of its standard error:\n  KeyError: 7\n",
        ),
        ("exit 0", "It must go on reading"),
        ("kill -9 $$", "was ended (signal: 9"),
        ("while read l; do :; done", "within 1 second. Did you flush standard output?"),
        ("read l; printf '[]'; read l", "printed “[]”, but no line end"),
        ("read l; yes chatter >&2", "did not answer"),
        ("read l; printf '[]\\n[]\\n'; read l", "more than one line for one input"),
        ("yes hello", "printed “hello”, which is not a JSON array"),
        ("cat /dev/zero", "past the limit of 1 MiB"),
        ("read l; printf '\\377\\n'; read l", "not UTF-8"),
        ("read l; printf '\\033[2J\\n'; read l", "printed “\u{fffd}[2J”"),
        (
            r#"while read l; do echo "[{\"type\":\"store\",\"value\":$$}]"; done"#,
            "is not deterministic",
        ),
    ];
    for (script, cause) in cases {
        let ids = tempfile::NamedTempFile::new().unwrap();
        // A node that is only slow to start must not be taken for one that hangs.
        let timeout = if ["within", "no line end", "did not"].iter().any(|it| cause.contains(it)) {
            1
        } else {
            60
        };
        let capped = format!(
            r#"ulimit -v 500000; exec "$0" test --stage fifo --jobs 2 --timeout {timeout} -- sh -c "$1""#
        );
        let arguments =
            ["-c", &capped, env!("CARGO_BIN_EXE_evs"), &with_grandchild(script, ids.path())];
        let ran = Command::new("sh").args(arguments).output().unwrap();
        let out = String::from_utf8(ran.stdout).unwrap();
        assert_eq!(ran.status.code(), Some(1), "{script}");
        assert!(
            out.contains(cause) && out.contains("Its last input:\n  {\"type\":\"init\""),
            "{script}\n{out}"
        );
        assert_all_ended(ids.path());
    }
}

#[test]
fn a_pass_and_an_interrupt_leave_no_process() {
    let ids = tempfile::NamedTempFile::new().unwrap();
    let script = with_grandchild(&format!(". {REPEATS}"), ids.path());
    test("--stage reliable --runs 1 --nodes 2", &["sh", "-c", &script]).result(0);
    assert_all_ended(ids.path());

    for signal in ["-INT", "-TERM"] {
        let ids = tempfile::NamedTempFile::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_evs"));
        command.args(["test", "--stage", "fifo", "--timeout", "60", "--", "sh", "-c"]);
        let running = command
            .arg(with_grandchild("wait", ids.path()))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(eventually(|| fs::read_to_string(ids.path()).unwrap().lines().count() >= 3));
        Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", running.id())])
            .status()
            .unwrap();
        let ran = running.wait_with_output().unwrap();
        assert_eq!((ran.status.code(), &*ran.stdout), (Some(130), &b""[..]));
        assert_all_ended(ids.path());
    }
}

#[test]
fn a_program_that_cannot_be_started_is_bad_input() {
    let refusal = |program| test("--stage fifo", &[program]).refusal();
    assert!(refusal("./no-such-program").contains("“./no-such-program” cannot be started"));
    assert!(refusal("python3 node.py").contains("without quotes"));
    assert!(refusal(REPEATS).contains("name its interpreter"));
    assert_eq!(test("--stage views --json", &["sh", REPEATS]).json(1)["failure"]["seed"], 1);
}
