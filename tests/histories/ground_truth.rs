//! The findings of each recording, against what `done.txt` says was done to the cluster.

use evs_lab::import::{Finding, FindingKind};
use evs_lab::record::Time;

use crate::recordings::{file, recordings, whole};

/// A cluster notices within so many seconds. A Galera node may take most of them to start.
const NOTICE: i64 = 35;

fn seconds(clock: &str) -> i64 {
    clock[..8].split(':').fold(0, |sum, part| sum * 60 + part.parse::<i64>().unwrap())
}

/// Whether the finding begins soon after that time, or stands for several that reach over it.
fn follows(finding: &Finding, done: i64) -> bool {
    let time = |time: Option<Time>| time.map(|it| seconds(&it.text()[11..]));
    let (from, to) = (time(finding.from), time(finding.to));
    from.is_none_or(|from| {
        (done..=done + NOTICE).contains(&from) || from < done && to >= Some(done)
    })
}

/// The kinds of finding that an action may lead to, and those of which it must lead to one.
fn effects(action: &str) -> (&'static [FindingKind], &'static [FindingKind]) {
    use FindingKind::{
        FailedStart, Flapping, Forced, Lost, NotPrimary, Outage, Restarted, SplitBrain, Stopped,
    };
    let has = |word| action.contains(word);
    match () {
        () if has("end:") => (&[], &[]),
        () if has("kill -TERM") => (&[Stopped, Restarted, Outage], &[Stopped, Restarted]),
        () if has("kill -KILL") => (&[Lost, NotPrimary, Outage], &[Lost, Outage]),
        () if has("kill -STOP") => (&[Lost, NotPrimary], &[Lost]),
        () if has("partition") => {
            (&[Lost, NotPrimary, Outage, SplitBrain, Flapping], &[Lost, Outage])
        }
        () if has("drops") => (&[Lost], &[]),
        () if has("pc.bootstrap") => (&[Forced], &[Forced]),
        () if has("start") => (&[Restarted, FailedStart], &[]),
        () => (&[], &[]),
    }
}

#[test]
fn each_finding_has_an_action_and_each_harmful_action_a_finding() {
    for recording in recordings() {
        let (done, findings) = (file(&recording, "done.txt"), whole(&recording).findings);
        let actions: Vec<(i64, &str)> =
            done.lines().map(|line| (seconds(line), &line[13..])).collect();
        let fits = |finding: &Finding, &(at, action): &(i64, &str)| {
            let is_about_all =
                finding.kind <= FindingKind::Flapping && finding.kind != FindingKind::FailedStart;
            let is_named = is_about_all || action.contains("drops") || action.contains("all");
            follows(finding, at) && (is_named || finding.nodes.iter().any(|it| action.contains(it)))
        };
        for finding in &findings {
            let causes =
                |it: &&(i64, &str)| effects(it.1).0.contains(&finding.kind) && fits(finding, it);
            let causes: Vec<&str> = actions.iter().filter(causes).map(|it| it.1).collect();
            assert!(!causes.is_empty(), "{recording}: nothing led to {finding:#?}");
            for (claim, actions) in [
                ("the network", &["partition", "drops"][..]),
                ("paused", &["kill -STOP"]),
                ("no clean stop", &["kill -KILL", "start"]),
                ("cleanly", &["kill -TERM"]),
            ] {
                let is_true =
                    causes.iter().any(|cause| actions.iter().any(|it| cause.contains(it)));
                assert!(is_true || !finding.text.contains(claim), "{recording}: {}", finding.text);
            }
        }
        for action in actions.iter().filter(|it| !effects(it.1).1.is_empty()) {
            let is_told = findings
                .iter()
                .any(|it| effects(action.1).1.contains(&it.kind) && fits(it, action));
            assert!(is_told, "{recording}: no finding tells of {action:?}");
        }
    }
}
