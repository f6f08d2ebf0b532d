//! What is said of the account, read against its runs.

use std::collections::BTreeSet;
use std::convert::Infallible;

use evs_lab::model::Step;

use crate::{BANK, run, vector};

#[test]
fn the_steps_of_an_account_read_well() {
    let mut runs = Vec::from(
        [
            "split-brain",
            "trusts-the-transitional",
            "drops-the-transitional",
            "doubtful-then-applied",
            "agreed-is-not-enough",
            "minority-catches-up",
            "vulnerable-then-whole",
            "shrinks-by-last",
        ]
        .map(vector),
    );
    let merged = "partition p q r\nreconfigure\nsettle";
    runs.push(run(&format!("{}\n{merged}", vector("split-brain").script().text())));
    let crashed = vector("vulnerable").script().text().replace("careful", "timid");
    runs.push(run(&crashed));

    let (mut told, mut seen) = (String::new(), BTreeSet::new());
    let mut tell = |sentence: String| {
        if seen.insert(sentence.clone()) {
            told += &(sentence + "\n");
        }
    };
    for run in runs {
        let Ok(()) = run.trace::<Infallible>(|step, moment| {
            if let Step::Send { .. }
            | Step::Deliver { .. }
            | Step::Transfer(_)
            | Step::Fail(_)
            | Step::Recover(_) = step
            {
                tell(moment.narration(false).to_string());
            }
            Ok(())
        });
        run.breaches().iter().for_each(|it| tell(run.naming().breach(&it.what).to_string()));
    }
    insta::assert_snapshot!(told);
}

#[test]
fn a_transfer_that_must_wait_says_for_whom() {
    let split = format!("{BANK}; partition p | q r; reconfigure");
    let due = format!("{split}; settle until can transfer q");
    let told = [
        split.clone(),
        format!("{split}; settle until q: T{{q,r}} R{{q,r}}"),
        due.clone(),
        format!("{due}; fail r"),
        format!("{due}; fail r; recover r"),
        format!("{due}; change r {{r}}"),
        format!("{due}; settle"),
    ]
    .map(|lines| {
        let run = run(&lines);
        let step = run.end().resolve(&run.script().parse_step("transfer q").unwrap());
        format!("{}\n", run.end().narrator().why(step))
    });
    insta::assert_snapshot!(told.concat());
}
