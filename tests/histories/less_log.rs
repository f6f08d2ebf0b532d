//! Less log never gives a false finding, and the same log in another form gives the same ones.

use evs_lab::import::{Finding, FindingKind, Imported};
use evs_lab::record::Time;
use fastrand::Rng;

use crate::incidents::{outline, outlines};
use crate::recordings::recordings;
use crate::{import, logs, rows};

type Logs = Vec<(String, String)>;

/// Without the lines of debugging, which only take time.
fn short_logs(recording: &str) -> Logs {
    let short =
        |log: String| log.split_inclusive('\n').filter(|it| !it.contains(" debug ")).collect();
    logs(recording).into_iter().map(|(name, log)| (name, short(log))).collect()
}

fn lines(log: &str) -> Vec<&str> {
    log.split_inclusive('\n').collect()
}

/// Drops files, and cuts the others at either end.
fn cut(logs: &Logs, rng: &mut Rng) -> Logs {
    let cut = |(name, log): &(String, String)| {
        let lines = lines(log);
        let start = if rng.bool() { rng.usize(..lines.len()) } else { 0 };
        let end = if rng.bool() { rng.usize(start..=lines.len()) } else { lines.len() };
        (rng.u8(..5) > 0).then(|| (name.clone(), lines[start..end].concat()))
    };
    logs.iter().filter_map(cut).collect()
}

/// Rotates, reverses, prefixes or interleaves the logs.
fn reshaped(logs: &Logs, rng: &mut Rng) -> Logs {
    let (form, mut all) = (rng.u8(..5), Logs::new());
    let reversed = |log: &str| lines(log).into_iter().rev().collect::<String>();
    for (name, log) in logs {
        let (lines, node) = (lines(log), name.trim_end_matches(".log"));
        let prefixed =
            |prefix: String| lines.iter().map(|line| format!("{prefix}{line}")).collect();
        let json = |line: &&str| format!("{{\"log\":{}}}\n", serde_json::Value::from(*line));
        match form {
            0 => {
                let (old, new) = lines.split_at(rng.usize(..=lines.len()));
                all.extend([(name.clone(), new.concat()), (format!("{name}.1"), old.concat())]);
            }
            1 => all.push((name.clone(), if rng.bool() { reversed(log) } else { log.clone() })),
            2 => all.push((name.clone(), lines.iter().map(json).collect())),
            3 => all.push((name.clone(), prefixed(format!("{node:8} | ")))),
            _ => all.push((name.clone(), prefixed(format!("[pod/{node}/main] ")))),
        }
    }
    rng.shuffle(&mut all);
    if form < 3 {
        return all;
    }
    let mut rest: Vec<_> = all.iter().map(|(_, log)| log.split_inclusive('\n')).collect();
    let mut mixed = String::new();
    while !rest.is_empty() {
        let index = rng.usize(..rest.len());
        match rest[index].next() {
            Some(line) => mixed += line,
            None => _ = rest.remove(index),
        }
    }
    vec![("all.log".to_owned(), if rng.bool() { reversed(&mixed) } else { mixed })]
}

fn milliseconds(time: Option<Time>) -> Option<i64> {
    time.map(|time| match time {
        Time::Calendar(at) => at,
        Time::Elapsed(_) => panic!("{time:?} is no date"),
    })
}

/// Whether `whole` says at least what `part` does.
fn supports(whole: &Finding, part: &Finding) -> bool {
    use FindingKind::{Flapping, Lost, NotPrimary, Outage, Restarted, SplitBrain, Stopped};
    let [from, to, whole_from, whole_to] =
        [part.from, part.to, whole.from, whole.to].map(milliseconds);
    // The sides of a split notice it at different times.
    let slack = if part.kind == Lost { 15_000 } else { 2_000 };
    let is_near = |ours: Option<i64>, theirs: Option<i64>| {
        ours.is_none_or(|ours| theirs.is_some_and(|theirs| (ours - theirs).abs() <= slack))
    };
    let is_within = from.is_none_or(|from| {
        whole_from.is_none_or(|it| it - slack <= from)
            && whole_to.is_none_or(|it| from <= it + slack)
    });
    // A node whose log is gone is known by its number, or by an id.
    let has = |name: &String| match name.strip_prefix("node").map(str::parse::<usize>) {
        Some(Ok(number)) => {
            whole.nodes.iter().any(|it| it == ["alpha", "bravo", "charlie", "delta"][number - 1])
        }
        Some(Err(_)) => true,
        None => whole.nodes.contains(name),
    };
    let (has_all, has_any) = (part.nodes.iter().all(has), part.nodes.iter().any(has));
    match (part.kind, whole.kind) {
        // Each side of a split drops the other.
        (Lost, Lost) => {
            is_near(from, whole_from)
                && (has_any || whole.text.contains("network") || whole.text.contains("paused"))
        }
        (Lost, Stopped | Restarted) => {
            has_any && is_within && part.text.contains("whether it stopped")
        }
        (NotPrimary, Outage) | (Stopped | Restarted, Restarted) | (Flapping, Flapping) => {
            has_all && is_within
        }
        (Outage, Outage) if part.text.contains("may have been a later one") => {
            has_any && is_near(from, whole_from) && is_near(to, whole_to)
        }
        (SplitBrain, SplitBrain) if part.from.is_none() => has_all && is_near(to, whole_to),
        (ours, theirs) => {
            ours == theirs && has_all && is_near(from, whole_from) && is_near(to, whole_to)
        }
    }
}

#[test]
fn less_log_never_gives_a_false_finding() {
    let (mut checked, mut faults) = (0, Vec::new());
    for recording in recordings() {
        let logs = short_logs(&recording);
        let whole = import(&logs).unwrap().findings;
        for seed in 0..60 {
            let mut rng = Rng::with_seed(seed);
            let less = cut(&logs, &mut rng);
            let less = if rng.bool() { reshaped(&less, &mut rng) } else { less };
            for part in import(&less).map(|it| it.findings).unwrap_or_default() {
                let is_claimed = |claim: &&str| {
                    !part.text.contains(claim) || whole.iter().any(|it| it.text.contains(claim))
                };
                let claims = ["the network", "paused", "no clean stop", "cleanly"];
                if !whole.iter().any(|it| supports(it, &part)) || !claims.iter().all(is_claimed) {
                    faults.push(format!(
                        "{recording}, seed {seed}: {}: {}",
                        outline(&part),
                        part.text
                    ));
                }
                checked += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(checked > 500, "{checked}");
}

#[test]
fn reordering_and_prefixing_change_nothing() {
    let mut faults = Vec::new();
    for recording in recordings() {
        let logs = short_logs(&recording);
        let whole = import(&logs).unwrap();
        for seed in 0..16 {
            let told = |it: &Imported| (rows(it), outlines(it), it.story.clone());
            let other = import(&reshaped(&logs, &mut Rng::with_seed(seed))).map(|it| told(&it));
            if other != Ok(told(&whole)) {
                faults.push(format!("{recording}, seed {seed}: {other:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
