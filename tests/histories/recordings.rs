//! The logs of real clusters, whole and as operators come by them.

use std::fs;

use evs_lab::history::Truth;
use evs_lab::import::Imported;

use crate::incidents::outlines;
use crate::{found, import, logs, rows, vectors, views};

pub(crate) fn recordings() -> Vec<String> {
    let name = |path: std::path::PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
    let names: Vec<String> = vectors("recordings").into_iter().map(name).collect();
    assert_eq!(names.len(), 18);
    names
}

pub(crate) fn file(recording: &str, name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/vectors/recordings/{recording}/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub(crate) fn whole(recording: &str) -> Imported {
    import(&logs(recording)).unwrap()
}

#[test]
fn every_recording_imports_to_its_views() {
    for recording in recordings() {
        let imported = whole(&recording);
        // For Galera, the file has only the regular configurations.
        let is_listed = |word: &&str| recording.starts_with("corosync") || !word.starts_with("T{");
        let listed =
            |row: &String| row.split(' ').filter(is_listed).collect::<Vec<_>>().join(" ") + "\n";
        assert_eq!(
            views(&imported).iter().map(listed).collect::<String>(),
            file(&recording, "views.txt")
        );
        assert_eq!(
            (found(Truth::Broken, &imported.history), imported.remarks),
            (String::new(), vec![])
        );
    }
}

#[test]
fn every_story_reads_well() {
    let story =
        |recording: &String| format!("{recording}\n  {}\n", whole(recording).story.join("\n  "));
    insta::assert_snapshot!(recordings().iter().map(story).collect::<String>());
}

#[test]
fn every_form_of_one_log_gives_the_same_rows_alone_or_with_the_others() {
    let log = |name: &str| (name.to_owned(), file("corosync-formats", name));
    let forms =
        ["journal-cat", "journal-short-iso", "journal-short-precise", "journal-short", "rsyslog"];
    let (expected, mut all) = (whole("corosync-formats"), logs("corosync-formats"));
    for form in forms.map(|form| log(&format!("alpha.{form}.txt"))) {
        all.push(form.clone());
        assert_eq!(rows(&import(&[form, log("bravo.log")]).unwrap()), rows(&expected));
    }
    assert_eq!(rows(&import(&all).unwrap()), rows(&expected));
}

#[test]
fn logs_may_be_pasted_together_in_any_order() {
    for recording in recordings() {
        let pasted: String = logs(&recording).into_iter().rev().map(|(_, log)| log).collect();
        assert_eq!(
            rows(&import(&[("", pasted)]).unwrap()),
            rows(&whole(&recording)),
            "{recording}"
        );
    }
}

#[test]
fn the_lines_of_all_nodes_and_of_other_programs_may_be_mixed() {
    let noise = b"Dec 29 02:49:10 alpha sshd[7]: overview \xff { } 0: x, y\r\nDec 29 02:49:10 alpha pacemakerd[9]: notice: Membership 4: quorum lost\r\n";
    for recording in recordings() {
        let noisy = |(name, log): (String, String)| {
            let lines = log.lines().flat_map(|line| [line.as_bytes(), b"\r\n", noise].concat());
            (name, lines.collect::<Vec<u8>>())
        };
        let noisy: Vec<_> = logs(&recording).into_iter().map(noisy).collect();
        assert_eq!(import(&noisy).unwrap().history, whole(&recording).history, "{recording}");
    }
    let logs = logs("corosync-partition");
    let mut lines: Vec<&str> = logs.iter().flat_map(|(_, log)| log.lines()).collect();
    lines.sort_by_key(|line| &line[..19]);
    assert_eq!(
        rows(&import(&[("syslog", lines.join("\n"))]).unwrap()),
        rows(&whole("corosync-partition"))
    );
}

/// Where a log can be cut without cutting a message of several lines.
fn cuts(log: &str) -> Vec<usize> {
    let starts = log.match_indices('\n').map(|(at, _)| at + 1);
    let is_cut = |&at: &usize| {
        let line = log[at..].lines().next().unwrap_or_default();
        ["view(view_id", "Sync members", "starting up", "') listening at"]
            .iter()
            .any(|it| line.contains(it))
    };
    starts.filter(is_cut).collect()
}

#[test]
fn a_log_may_be_rotated_anywhere_and_its_parts_may_overlap() {
    for recording in recordings().iter().filter(|name| !name.ends_with("debug")) {
        let (logs, expected) = (logs(recording), whole(recording));
        for (index, (name, log)) in logs.iter().enumerate() {
            let cuts = cuts(log);
            for (place, &start) in cuts.iter().enumerate() {
                for &end in cuts[place..].iter().step_by(2).take(2) {
                    let mut parts = logs.clone();
                    parts[index].1 = log[start..].to_owned();
                    parts.push((format!("{name}.1"), log[..end].to_owned()));
                    assert_eq!(
                        rows(&import(&parts).unwrap()),
                        rows(&expected),
                        "{recording}: {name} {start} {end}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_log_that_starts_in_the_middle_gives_the_end_of_its_row() {
    for recording in recordings().iter().filter(|name| !name.ends_with("debug")) {
        let (logs, expected) = (logs(recording), whole(recording));
        for (index, (name, log)) in logs.iter().enumerate() {
            for start in cuts(log) {
                let mut cut = logs.clone();
                cut[index].1 = log[start..].to_owned();
                let imported = import(&cut).unwrap();
                let (row, all) = (&views(&imported)[index], &views(&expected)[index]);
                assert!(
                    all.ends_with(row.split_once(':').unwrap().1),
                    "{recording}: {name} {start}: {row}"
                );
                assert_eq!(found(Truth::Broken, &imported.history), "", "{}", imported.history);
            }
        }
    }
}

#[test]
fn the_lines_of_an_incident_alone_tell_of_the_split() {
    for (recording, start) in
        [("corosync-partition", "Dec 29 02:49:2"), ("galera-partition", "2026-12-29  2:56:36")]
    {
        let cut =
            |(name, log): (String, String)| (name, log[log.find(start).unwrap()..].to_owned());
        let imported = import(&logs(recording).into_iter().map(cut).collect::<Vec<_>>()).unwrap();
        assert_eq!(outlines(&imported), outlines(&whole(recording)));
    }
}

#[test]
fn a_node_without_a_log_is_unknown_and_has_what_name_the_others_know() {
    for (recording, name) in [("corosync-partition", "node1"), ("galera-partition", "alpha")] {
        let imported = import(&logs(recording)[1..]).unwrap();
        assert_eq!(imported.remarks, [format!("There is no log of {name}.")]);
        let history = crate::written(&imported.history);
        assert_eq!(history.names.sorted(history.unknown()), [name]);
        assert!(imported.story[0].contains(&format!("bravo and charlie went on without {name}.")));
    }
}
