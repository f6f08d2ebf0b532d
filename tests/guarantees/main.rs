//! The checker, its evidence, and the causes that are named for it.

mod causes;
mod clauses;
mod failures;
mod gaps;
mod glossary;
mod oracle;
mod orders;
mod parting;
mod random;
mod state;
#[path = "../support/mod.rs"]
mod support;
mod written;

use evs_lab::guarantees::{Breach, Checker};
use evs_lab::model::{Messages, ProcessSet, Timed};
use evs_lab::play::Run;
use evs_lab::record::Record;

/// The checker after a whole history, and the first breach of each guarantee.
fn judge(groups: &[ProcessSet], record: &Record) -> (Checker, Vec<Timed<Breach>>) {
    let mut checker = Checker::<Messages>::new(groups);
    let mut firsts: Vec<Timed<Breach>> = Vec::new();
    for event in record.events() {
        checker.observe(&event.what, &mut |breach| {
            if firsts.iter().all(|first| first.what.guarantee() != breach.guarantee()) {
                firsts.push(Timed { at: event.at, what: breach });
            }
        });
    }
    (checker, firsts)
}

fn as_run(random: &support::RandomRun) -> Run {
    Run::parse(&random.text()).unwrap()
}
