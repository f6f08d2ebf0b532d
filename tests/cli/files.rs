//! What FILE may be.

use std::fs;

use evs_lab::lesson::catalog;

use crate::command::evs;
use crate::{MENDED, OUTCOME, SPLIT};

#[test]
fn a_path_a_link_and_a_file_that_holds_one_give_one_result() {
    let text = format!("{SPLIT}{MENDED}");
    let link = evs(&["link", "-"], &text).result(0).trim_end().replace("&s=", "&at=2&s=");
    let (head, tail) = link.split_at(72);
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [
        ("from Notepad.txt", format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        ("named like a link#v=1&s=.evs", text.clone()),
        ("link.txt", format!("{link}\n")),
        ("mail.txt", format!("Here is my run:\r\n\r\n> <{head}\r\n> {tail}>.\r\n\r\nThanks")),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, &contents).unwrap();
        assert_eq!(evs(&["run", path.to_str().unwrap()], "").result(0), OUTCOME, "{name}");
        assert_eq!(evs(&["run", "-"], contents).result(0), OUTCOME, "{name}");
    }
    assert_eq!(evs(&["run", &link], "").result(0), OUTCOME);
}

#[test]
fn a_link_to_a_built_in_scenario_opens_its_file() {
    for kind in ["lesson", "example"] {
        let folder = format!("{}/www/{kind}s", env!("CARGO_MANIFEST_DIR"));
        let entries = catalog(&fs::read_to_string(format!("{folder}/index.tsv")).unwrap());
        assert!(entries.len() >= 10);
        for name in entries.iter().map(|entry| &entry.name) {
            let link = format!("https://example.org/evs/#{kind}={name}");
            let from_file = evs(&["link", &format!("{folder}/{name}.evs")], "").out;
            assert!(from_file.contains("&s="), "{name}");
            assert_eq!(evs(&["link", &link], "").out, from_file);
        }
    }
    let error = evs(&["run", "#lesson=overtak"], "").refusal();
    assert!(error.contains("no lesson “overtak”") && error.contains("overtake,"), "{error}");
}
