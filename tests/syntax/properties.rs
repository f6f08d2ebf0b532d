//! Seeded properties of the parser and the link decoder.

use evs_lab::play::Run;
use evs_lab::syntax::{Link, LinkError, LinkTarget, Script, Shown};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{examples, link_laws, scenario_laws};

/// A letter in brackets is filled from `FILLINGS`.
const LINES: &[&str] = &[
    "[S]",
    "[S]",
    "[S]",
    "send [P] safe [M]",
    "send [P] Fifo [M]",
    "partition [P] | [P]",
    "settle",
    "settle [M] at [P] until [C]",
    "reconfigure",
    "expect [C]",
    "expect not [C]",
    "goal [C]",
    "allow [S] max 2",
    "title A # b",
    "note …",
    "rules strict",
    "ask Which?",
    "right This",
    "wrong That",
    "because So",
    "hint Look",
    "student Zoë",
    "compare Other",
    "try 2",
    "solution",
    "explore",
    "# comment",
    "",
];
const FILLINGS: [(&str, &[&str]); 4] = [
    (
        "[C]",
        &[
            "holds",
            "settled",
            "broken fifo causal",
            "did [S]",
            "can [S]",
            "held [P] [M]",
            "[P]: [M] ... T{[P],[P]}",
            "[P] blocked: R{[P]} …",
        ],
    ),
    (
        "[S]",
        &[
            "change [P] {[P] [P]}",
            "fail [P]",
            "recover [P]",
            "evs-start [P] abort",
            "evs-start′ [P]",
            "evs-join [P] [P] abort",
            "evs-timeout [P]",
            "receive [P] [M]",
            "lose [P] ack [P] [M]",
            "ack [P] [M]",
            "deliver [P] [M]",
            "evs-agree [P]",
            "evs-exchange [P]",
            "evs-close [P]",
            "evs-install [P]",
        ],
    ),
    ("[P]", &["p", "P", "É", "e\u{301}", "holds", "R"]),
    ("[M]", &["a", "A", "t", "ß", "SS", "m′", "m.1", "settled"]),
];
const SCRAPS: &[&str] = &[
    " ",
    "\n",
    "\r",
    "\u{2028}",
    "\u{feff}",
    "\u{200b}",
    "\u{301}",
    "\0",
    "#",
    "|",
    ":",
    "{",
    "}",
    ",",
    "…",
    "'",
    "not ",
    "ack ",
    "p",
    "&",
    "=",
    "%",
    "%25",
    "-",
    ">",
    "v=",
    "s=",
    "lesson=",
    ".",
    "//",
    "\nbranch ",
];

/// A valid scenario, grown from those of some random lines that it accepts.
fn grown(seed: u64) -> Script {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut script = Script::parse("processes p é | holds r").unwrap();
    for _ in 0..40 {
        let mut line = random.choice(LINES).unwrap().to_string();
        for (blank, fillings) in FILLINGS {
            while line.contains(blank) {
                line = line.replacen(blank, random.choice(fillings).unwrap(), 1);
            }
        }
        let before = script.text().to_owned();
        if script.push_line(&line).is_err() {
            assert_eq!(script.text(), before);
        }
    }
    // Finishes a question that is still open, and is refused otherwise.
    _ = script.push_line("right At last");
    script
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    vec((any::<Index>(), 0..4usize, select(SCRAPS)), 0..4)
}

fn edited(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (place, removed, inserted) in edits {
        let start = place.index(characters.len() + 1);
        characters.splice(start..characters.len().min(start + removed), inserted.chars());
    }
    characters.into_iter().collect()
}

fn any_text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..200).prop_map(String::from_iter)
}

fn any_example() -> impl Strategy<Value = String> {
    select(examples::all()).prop_map(|(_, text)| text)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1994),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn grown_scenarios_round_trip(seed: u64) {
        let script = grown(seed);
        let parsed = Script::parse(script.text()).unwrap();
        prop_assert_eq!(parsed.lines(), script.lines());
        scenario_laws::check(script.text());
    }

    #[test]
    fn a_run_that_grows_line_by_line_is_the_run_of_its_text(seed: u64) {
        let script = grown(seed);
        let mut run = Run::parse(&format!("{}\n# kept", script.source(&script.lines()[0]))).unwrap();
        for line in &script.lines()[1..] {
            let before = run.script().clone();
            if run.unplayed().is_empty() && run.append(script.source(line)).is_err() {
                prop_assert_eq!(run.script(), &before);
            }
        }
        let played = Run::play(run.script().clone()).unwrap();
        prop_assert!(run.end().state == played.end().state);
        prop_assert_eq!(run.failed_expectations(), played.failed_expectations());
    }

    #[test]
    fn damaged_scenarios_keep_the_laws(seed: u64, example in any_example(), edits in edits()) {
        scenario_laws::check(&edited(grown(seed).text(), &edits));
        scenario_laws::check(&edited(&example, &edits));
    }

    #[test]
    fn noise_keeps_the_laws(text in any_text(), bytes in vec(any::<u8>(), 0..40)) {
        scenario_laws::check(&text);
        scenario_laws::check(&format!("processes {text}"));
        link_laws::check(&text);
        link_laws::check_payload(&bytes);
    }

    #[test]
    fn any_text_round_trips_and_no_cut_opens(text in any_text(), at: Option<usize>, embed: bool, cut: Index) {
        let shown = Shown { branch: cut.index(3), compared: embed.then(|| cut.index(2)) };
        let link = Link { text, at, embed, shown };
        let fragment = link.fragment();
        prop_assert_eq!(LinkTarget::parse(&fragment), Ok(LinkTarget::Scenario(link)));
        let end = 1 + cut.index(fragment.len() - 1);
        prop_assert_eq!(LinkTarget::parse(&fragment[..end]), Err(LinkError::CutOff));
    }

    #[test]
    fn damaged_links_keep_the_laws(text in any_example(), edits in edits()) {
        link_laws::check(&edited(&Link { text, at: Some(3), embed: false, ..Link::default() }.url("https://x/"), &edits));
    }
}
