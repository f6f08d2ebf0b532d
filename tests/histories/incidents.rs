//! Logs as operators bring them. Each folder of `vectors/logs` says in `right.txt` what is right.

use std::fs;

use evs_lab::history::Truth;
use evs_lab::import::{Finding, ImportError, Imported};

use crate::{found, import, logs, rows, vectors, views};

fn files(case: &str) -> Vec<(String, String)> {
    let paths = vectors(&format!("logs/{case}")).into_iter();
    let named = paths.map(|it| (it.file_name().unwrap().to_str().unwrap().to_owned(), it));
    let logs = named.filter(|(name, _)| !name.ends_with(".txt"));
    logs.map(|(name, path)| (name, fs::read_to_string(path).unwrap())).collect()
}

fn case(name: &str) -> Imported {
    import(&files(name)).unwrap()
}

/// `outage 03:14:15 03:40:00 a b`
pub(crate) fn outline(finding: &Finding) -> String {
    let [from, to] = [finding.from, finding.to]
        .map(|time| time.map_or("-".to_owned(), |it| it.text()[11..19].to_owned()));
    format!("{} {from} {to} {}", finding.kind.name(), finding.nodes.join(" "))
}

pub(crate) fn outlines(imported: &Imported) -> Vec<String> {
    imported.findings.iter().map(outline).collect()
}

#[test]
fn every_case_gives_its_nodes_and_findings() {
    const TRIO: &str = "alpha bravo charlie";
    let expected: [(&str, &str, &[&str]); 21] = [
        (
            "container-prefix",
            "ash birch",
            &["outage 10:05:00 - ash birch", "lost 10:05:00 - ash", "lost 10:05:00 - birch"],
        ),
        (
            "corosync-forced-quorum",
            TRIO,
            &[
                "forced 11:48:54 - alpha",
                "not-primary 11:48:28 11:48:54 alpha",
                "lost 11:48:28 - alpha",
            ],
        ),
        (
            "corosync-second-process",
            TRIO,
            &["not-primary 11:48:32 11:48:40 alpha", "lost 11:48:32 11:48:40 alpha"],
        ),
        (
            "corosync-wrapped-members",
            "alpha bravo charlie delta echo foxtrot",
            &["not-primary 11:53:48 11:53:52 alpha", "lost 11:53:48 11:53:52 alpha"],
        ),
        ("date-range", "node2 node3 oak", &["lost 04:34:30 07:17:16 node3"]),
        ("docker-json", TRIO, &["not-primary 11:48:47 - alpha", "lost 11:48:47 - alpha"]),
        ("failed-start", "ash", &["failed-start 19:42:38 19:43:23 ash"]),
        ("first-loss", "ash node-2b2b2b2b", &["lost 17:02:06 - node-2b2b2b2b"]),
        ("first-view", "cedar", &[]),
        ("galera-3-names", "ash birch cedar", &["lost 11:00:00 12:00:00 cedar"]),
        ("galera-compose", TRIO, &["not-primary 11:48:47 - alpha", "lost 11:48:47 - alpha"]),
        (
            "galera-rotated-syslog",
            TRIO,
            &["not-primary 11:48:47 - alpha", "restarted 11:53:10 11:53:10 alpha"],
        ),
        (
            "galera-unspecified",
            TRIO,
            &[
                "outage 11:48:48 11:49:10 alpha bravo charlie",
                "outage 11:49:27 11:49:48 alpha bravo charlie",
                "lost 11:48:48 11:49:10 bravo charlie",
                "lost 11:49:27 11:49:48 bravo charlie",
                "restarted 11:48:55 11:48:55 bravo",
                "restarted 11:49:07 11:49:07 charlie",
                "restarted 11:49:34 11:49:34 charlie",
                "restarted 11:49:46 11:49:46 bravo",
            ],
        ),
        (
            "ghost-nodes",
            "ash birch cedar garb garb-2",
            &["flapping 03:30:00 03:30:00 garb", "lost 05:30:00 - garb garb-2"],
        ),
        ("journalctl-reverse", "alpha node2 node3", &["not-primary 11:48:32 11:48:40 alpha"]),
        (
            "outage-untold",
            "node2 node3 node4 node5 node6 node7 oak",
            &[
                "not-primary 03:00:00 03:40:00 oak",
                "lost 12:00:00 12:05:00 node2",
                "lost 13:00:00 13:05:00 node3",
                "lost 14:00:00 14:05:00 node4",
                "lost 15:00:00 15:05:00 node5",
                "lost 16:00:00 16:05:00 node6",
            ],
        ),
        (
            "quorum-loss-dropped",
            "elm node1",
            &["not-primary 20:22:01 - elm", "lost 20:22:01 - node1"],
        ),
        (
            "rolling-restart",
            "pve1 pve2 pve3",
            &[
                "outage 03:14:15 03:40:00 pve1 pve2 pve3",
                "restarted 21:00:00 23:05:00 pve1 pve2 pve3",
            ],
        ),
        (
            "rotated-order",
            "ash birch cedar",
            &["forced 04:00:01 - cedar", "restarted 09:00:00 04:00:00 cedar"],
        ),
        (
            "stale-ending",
            "elm node3 oak",
            &["not-primary 23:45:01 - elm", "lost 23:45:01 00:36:43 elm"],
        ),
        (
            "two-primaries",
            "ash birch cedar",
            &[
                "split-brain 04:00:01 18:00:00 ash birch cedar",
                "forced 04:00:01 - cedar",
                "restarted 09:00:00 18:00:00 cedar",
            ],
        ),
    ];
    for (name, nodes, findings) in expected {
        let imported = case(name);
        assert_eq!(imported.nodes.join(" "), nodes, "{name}");
        assert_eq!(outlines(&imported), findings, "{name}");
        assert_eq!(found(Truth::Broken, &imported.history), "", "{name}");
    }
    assert_eq!(import(&files("format-refused")), Err(ImportError::OldCorosync));
    assert_eq!(case("view-on-one-line").nodes.len(), 3);
    assert_eq!(vectors("logs").len(), expected.len() + 2);
}

#[test]
fn the_cases_are_told_in_true_words() {
    for (name, words) in [
        ("corosync-forced-quorum", "this was a split brain, but the logs do not say."),
        (
            "corosync-second-process",
            "At the end, alpha, bravo and charlie were together and primary.",
        ),
        ("date-range", "From 04:34:30 on May 25 to 07:17:16 on May 29: node3 left, twice."),
        ("failed-start", "ash started, was alone and not primary, and gave up, twice."),
        ("first-loss", "17:02:06: ash went on without node-2b2b2b2b."),
        ("first-view", "At the end, cedar was alone and not primary."),
        ("galera-3-names", "cedar left, twice. It came back each time."),
        (
            "galera-rotated-syslog",
            "At the end, alpha, bravo and charlie were together and primary.",
        ),
        ("quorum-loss-dropped", "R2.1e{elm} is(not-primary)"),
        (
            "rotated-order",
            "At the end, cedar was alone and primary; ash and birch were together and primary when",
        ),
        ("stale-ending", "At the end, elm, node3 and oak were together."),
        ("view-on-one-line", "were together and not primary."),
    ] {
        let history = case(name).history;
        assert!(history.contains(words), "{name}: {history}");
    }
    assert_eq!(views(&case("first-view")), ["cedar: R{cedar}"]);
    assert_eq!(
        views(&case("rotated-order"))[1],
        "cedar: R{ash,birch,cedar} T{cedar} crash R{cedar}"
    );
    assert!(!rows(&case("corosync-second-process")).concat().contains("crash"));
    for file in files("galera-unspecified") {
        assert_eq!(import(&[file]).unwrap().nodes, ["alpha", "bravo", "charlie"]);
    }
}

#[test]
fn evidence_is_the_line_of_that_number() {
    for name in ["two-primaries", "journalctl-reverse", "galera-compose", "galera-unspecified"] {
        let files = files(name);
        for line in case(name).findings.iter().flat_map(|finding| &finding.evidence) {
            let (_, text) = files.iter().find(|(name, _)| *name == line.file).unwrap();
            let written = text.lines().nth(line.line - 1).unwrap().replace('\t', " ");
            assert!(written.trim().starts_with(&line.text) && line.text.len() > 20, "{line:?}");
        }
    }
}

#[test]
fn a_clock_that_differs_steadily_is_shifted_and_so_is_a_time_zone() {
    let expected = outlines(&import(&logs("corosync-two-node")).unwrap());
    let mut late = logs("corosync-two-node");
    late[1].1 = late[1].1.replace("Dec 31 14:", "Jan  1 01:");
    let imported = import(&late).unwrap();
    assert_eq!(outlines(&imported), expected);
    assert!(imported.remarks[0].starts_with("The clock of bravo is 11 h ahead of the others."));

    let mut zoned = logs("corosync-two-node");
    for ((_, log), (hour, zone)) in zoned.iter_mut().zip([(14, "+01:00"), (8, "-0500")]) {
        let line = |it: &str| format!("2026-12-31T{hour:02}{}{zone}{}\n", &it[9..19], &it[19..]);
        *log = log.lines().map(line).collect();
    }
    let imported = import(&zoned).unwrap();
    let lengths = |imported: &Imported| {
        imported.findings.iter().map(|it| it.title.clone()).collect::<Vec<_>>()
    };
    assert_eq!(lengths(&imported), lengths(&import(&late).unwrap()));
    assert!(imported.remarks.len() == 1 && imported.remarks[0].contains("several time zones"));
}

/// The logs of three servers that an arbitrator joins each night, under a new id. On the ninth day
/// they split three ways for 20 minutes.
fn nightly_backups(days: usize, is_named: bool) -> Vec<(String, String)> {
    let servers = [("ash", 0xa0a0_a0a0_usize), ("birch", 0xb0b0_b0b0), ("cedar", 0xc0c0_c0c0)];
    let log = |own: usize| {
        let (mut log, mut sequence) = (String::new(), 0);
        let mut view = |day: usize, time: &str, members: &[(&str, usize)], step: usize| {
            sequence += step;
            let is_primary = members.len() > 1;
            let (kind, founder) = match is_primary {
                true => ("PRIM", servers[0].1),
                false => ("NON_PRIM", servers[own * step].1),
            };
            let at = format!("2026-03-{day:02} {time} 0 [Note] WSREP:");
            log += &format!("{at} view(view_id({kind},{founder:08x},{sequence}) memb {{\n");
            log.extend(members.iter().map(|(_, id)| format!("\t{id:08x},0\n")));
            log += "} joined {\n} left {\n} partitioned {\n})\n";
            let (index, count) = (if is_primary { own } else { 0 }, members.len());
            log += &format!(
                "{at} New COMPONENT: bootstrap = no, my_idx = {index}, memb_num = {count}\n"
            );
            for (index, (name, _)) in members.iter().enumerate().take(if is_named { 4 } else { 3 })
            {
                log += &format!("{at} STATE EXCHANGE: got state msg: 1 from {index} ({name})\n");
            }
        };
        view(1, "00:00:00", &servers, 1);
        for day in 1..=days {
            view(day, "03:00:00", &[&servers[..], &[("garb", 0xd000_0000 + day)]].concat(), 1);
            view(day, "03:30:00", &servers, 1);
            if day == 9 {
                view(day, "12:00:00", &servers[own..=own], 0);
                view(day, "12:00:00", &servers[own..=own], 1);
                view(day, "12:20:00", &servers, 1);
            }
        }
        (format!("{}.log", servers[own].0), log)
    };
    (0..3).map(log).collect()
}

#[test]
fn the_one_outage_in_13_days_of_nightly_backups_is_the_first_finding() {
    assert_eq!(
        outlines(&import(&nightly_backups(13, true)).unwrap()),
        ["outage 12:00:00 12:20:00 ash birch cedar", "flapping 03:30:00 03:30:00 garb"]
    );
}

#[test]
fn any_number_of_nodes_may_come_and_go() {
    let imported = import(&nightly_backups(30, false)).unwrap();
    assert_eq!(imported.nodes.len(), 33);
    assert_eq!(outlines(&imported)[0], "outage 12:00:00 12:20:00 ash birch cedar");
    assert!(
        imported
            .remarks
            .contains(&"In the rows, others1 stands for 30 nodes that came and went.".to_owned())
    );
}

#[test]
fn the_logs_of_two_clusters_are_refused() {
    let mut both = logs("corosync-partition");
    let other = &logs("corosync-kill-restart")[0].1;
    both.push(("x.log".to_owned(), other.replace("alpha", "xray").replace("(1.", "(1.f")));
    assert!(matches!(import(&both), Err(ImportError::Contradictory(_))));
}
