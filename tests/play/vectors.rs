use std::fs;

use evs_lab::play::Run;
use evs_lab::syntax::{Statement, upgraded};

#[test]
fn every_run_gives_the_rows_that_it_expects() {
    let mut files = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/runs")).unwrap() {
        let path = entry.unwrap().path();
        let run = Run::parse(&upgraded(&fs::read_to_string(&path).unwrap())).unwrap();
        let lines = run.script().lines();
        assert!(lines.iter().any(|line| matches!(line.statement, Statement::Expect(_))));
        assert!(run.unplayed().is_empty());
        assert_eq!(run.failed_expectations(), [], "{}", path.display());
        files += 1;
    }
    assert_eq!(files, 10);
}

#[test]
fn a_false_expectation_is_reported_with_the_true_row() {
    let run = crate::run("processes p q; send p agreed a; settle at p; expect q: a; expect p: a");
    let [failed] = run.failed_expectations() else { panic!("exactly one is false") };
    assert_eq!((failed.line, failed.why.to_string().as_str()), (3, "The row is “q:”."));
}
