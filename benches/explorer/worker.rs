//! The same requests, answered natively and by the page's worker in Chromium.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use evs_lab::explore::{Aim, Bounds};
use evs_lab::model::Mode;
use evs_lab::worker::{Reply, Request, SearchQuery, Worker};
use serde::Deserialize;
use serde_json::json;

/// A browser has no CPU clock. So each side repeats a request for this long, and reports the best
/// run, which is the one that other load disturbed least.
const DURATION: Duration = Duration::from_secs(5);

/// In milliseconds, from posting the request to hearing the answer.
#[derive(Deserialize)]
struct InBrowser {
    /// With a new worker, which has yet to fetch and compile its code.
    first: f64,
    best: f64,
    states: usize,
}

pub(crate) fn compare(stories: &[(&str, String)]) {
    let question = |scenario: &str, aim, bounds| {
        Request::Search(SearchQuery {
            aim,
            scenario: scenario.to_owned(),
            opening: 0,
            bounds,
            updates: Mode::Safe,
        })
    };
    let mut cases: Vec<_> =
        stories.iter().map(|(name, text)| (*name, question(text, Aim::Endings, None))).collect();
    let strict = question("processes p\nrules strict", Aim::Break(None), Some(Bounds::DEFAULT));
    cases.push(("`strict`, default bounds", strict));

    println!("\n| Request | Native | Worker | Ratio | Worker, first use |\n|---|--:|--:|--:|--:|");
    for (name, request) in cases {
        let message = json!(request);
        let (native, states) = natively(&message);
        let InBrowser { first, best, states: in_browser } = in_browser(&message);
        assert_eq!(in_browser, states, "{name}");
        let ratio = best / native;
        println!("| {name} | {native:.2}ms | {best:.2}ms | {ratio:.1} | {first:.0}ms |");
    }
}

/// The best time in milliseconds, and the number of states.
fn natively(request: &serde_json::Value) -> (f64, usize) {
    let mut worker = Worker::default();
    let run = || {
        let began = Instant::now();
        worker.handle(Request::deserialize(request).unwrap());
        let Some(Reply::Answer { states, .. }) = worker.resume(|| true) else {
            panic!("no answer")
        };
        (began.elapsed(), states)
    };
    let began = Instant::now();
    let runs = std::iter::repeat_with(run).take_while(|_| began.elapsed() < DURATION);
    let (best, states) = runs.min().unwrap();
    (best.as_secs_f64() * 1000.0, states)
}

fn in_browser(message: &serde_json::Value) -> InBrowser {
    let mut node = Command::new("node");
    node.args([
        "benches/explorer/worker.js",
        &message.to_string(),
        &DURATION.as_millis().to_string(),
    ]);
    let output = node.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "run scripts/test once, or pass --without worker");
    serde_json::from_slice(&output.stdout).unwrap()
}
