//! The page's worker, without a browser.

use evs_lab::explore::{Aim, Bounds};
use evs_lab::model::Mode;
use evs_lab::play::Run;
use evs_lab::worker::{Reply, Request, SearchQuery, Severity, Worker};

const RACE: &str = "processes p q\nsend p reliable a\nsend q reliable b\nsettle\n";

fn ask(aim: Aim, scenario: &str, opening: usize, bounds: Option<Bounds>) -> Worker {
    let question =
        SearchQuery { aim, scenario: scenario.to_owned(), opening, bounds, updates: Mode::Safe };
    let mut worker = Worker::default();
    assert_eq!(worker.handle(Request::Search(question)), None);
    worker
}

fn endings(worker: &mut Worker) -> Vec<String> {
    match worker.resume(|| true) {
        Some(Reply::Answer { endings, severity: Severity::Info, .. }) => {
            endings.iter().map(ToString::to_string).collect()
        }
        reply => panic!("{reply:?}"),
    }
}

#[test]
fn the_actions_of_a_run_are_rescheduled_after_the_steps_that_stay() {
    let mut worker = ask(Aim::Endings, RACE, 0, None);
    let all = endings(&mut worker);
    assert_eq!(all, ["p: a b | q: a b", "p: a b | q: b a", "p: b a | q: a b", "p: b a | q: b a"]);
    for (index, ending) in all.iter().enumerate() {
        let Some(Reply::Witness { scenario }) = worker.handle(Request::Witness(index)) else {
            panic!("no witness of {ending}");
        };
        assert_eq!(Run::parse(&scenario).unwrap().end().outcome().to_string(), *ending);
    }
    assert_eq!(worker.handle(Request::Witness(all.len())), None);
    assert_eq!((worker.handle(Request::Stop), worker.resume(|| true)), (None, None));

    // The seventh step, in the middle of `settle`, is p's delivery of a.
    assert_eq!(endings(&mut ask(Aim::Endings, RACE, 7, None)), all[..2]);
}

#[test]
fn a_stopped_search_gives_no_verdict() {
    let bounds = Bounds { processes: 4, messages: 4, ..Bounds::DEFAULT };
    let mut worker = ask(Aim::Break(None), "processes p\nrules strict", 0, Some(bounds));
    assert!(matches!(worker.resume(|| false), Some(Reply::Progress { .. })));
    let Some(Reply::Answer { text, severity, scenario, .. }) = worker.handle(Request::Stop) else {
        panic!("Stop was not answered");
    };
    assert_eq!((severity, scenario), (Severity::Warning, None));
    assert!(text.starts_with("Incomplete: stopped after"), "{text}");
    assert_eq!(worker.resume(|| true), None);
}

#[test]
fn a_question_that_cannot_be_asked_gets_its_cause() {
    let cases = [
        ("processes p\nsned p fifo a", None, "send"),
        (RACE, Some(Bounds { processes: 0, ..Bounds::DEFAULT }), "1 to 5 processes"),
        (RACE, Some(Bounds { messages: 1001, ..Bounds::DEFAULT }), "1,000 messages"),
    ];
    for (scenario, bounds, cause) in cases {
        let scenario = scenario.to_owned();
        let question = SearchQuery {
            aim: Aim::Break(None),
            scenario,
            opening: 0,
            bounds,
            updates: Mode::Safe,
        };
        let reply = Worker::default().handle(Request::Search(question));
        assert!(
            matches!(&reply, Some(Reply::Failure { text }) if text.contains(cause)),
            "{reply:?}"
        );
    }
}
