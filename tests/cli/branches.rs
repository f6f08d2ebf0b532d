//! Files and links with several branches.

use crate::command::evs;

const FILE: &str = "tests/corpus/v1/files/branches.evs";
const SPLIT: &str = "p: T{p} m R{p} | q: T{q} R{q}\n";

#[test]
fn a_link_keeps_every_branch_and_the_one_on_show() {
    let link = evs(&["link", FILE, "--branch", "2"], "").result(0);
    assert!(link.contains("&branch=2&"));
    assert_eq!(evs(&["run", "-"], &link).result(0), SPLIT);
    assert_eq!(evs(&["run", "-", "--branch", "1"], &link).result(0), "p: m | q: m\n");
    let file = evs(&["export", "-", "--format", "evs"], &link).result(0);
    assert_eq!(
        file.replacen("rules strict\n", "", 1),
        include_str!("../corpus/v1/files/branches.evs")
    );
}

#[test]
fn one_branch_is_exported_as_a_scenario_of_its_own() {
    let alone = evs(&["export", FILE, "--format", "evs", "--branch", "2"], "").result(0);
    assert!(!alone.contains("\nbranch "));
    assert_eq!(evs(&["run", "-"], alone).result(0), SPLIT);
}

#[test]
fn other_rules_are_written_into_every_branch() {
    let text = "branch a\nprocesses p\nbranch b\nprocesses q\nrules spec\n";
    let file = evs(&["export", "-", "--format", "evs", "--rules", "amir"], text).result(0);
    assert_eq!(file, "branch a\nprocesses p\nrules amir\nbranch b\nprocesses q\nrules amir\n");
}

#[test]
fn check_fails_on_any_branch_with_the_line_of_the_file() {
    let text = "processes p\nbranch a\nbranch\nexpect not settled\n";
    let report = evs(&["check", "-"], text).result(1);
    let last = report.lines().last().unwrap();
    assert!(last.starts_with("branch 2: failed") && last.ends_with("(line 4)"), "{last}");
    evs(&["check", "-", "--branch", "a"], text).result(0);
}

#[test]
fn a_shared_mistake_is_told_once() {
    let errors = evs(&["check", "-"], "processes p\nsetle\nbranch a\nbranch b\n").refusal();
    assert_eq!(errors.matches("error:").count(), 1);
}

#[test]
fn a_branch_that_is_not_there_is_named() {
    let error = evs(&["run", FILE, "--branch", "The acks arive"], "").refusal();
    assert!(error.contains("Did you mean “The acks arrive”?"), "{error}");
    let error = evs(&["check", "-"], "processes p\ncompare other\nnote x").refusal();
    assert!(error.contains("There is no branch “other”."), "{error}");
}
