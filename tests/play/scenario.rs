//! The public interface, used as a program outside the package would use it.

use evs_lab::syntax::Link;
use evs_lab::{Guarantee, RuleSet, Scenario};

const OVERTAKEN: &str = "processes p q\nrules spec\nsend p fifo a\nsend p fifo b\nreceive q b\n";

#[test]
fn a_broken_guarantee_comes_with_its_step_and_evidence() {
    let mut scenario: Scenario = OVERTAKEN.parse().unwrap();
    assert_eq!((scenario.rules(), scenario.position()), (RuleSet::Spec, 3));
    assert_eq!(scenario.broken(), []);
    scenario.play("deliver q b").unwrap();
    let [broken] = &scenario.broken()[..] else { panic!("{:?}", scenario.broken()) };
    assert_eq!((broken.guarantee, broken.at), (Guarantee::Fifo, 4));
    assert!(broken.evidence.contains("q delivered b"), "{}", broken.evidence);
    assert_eq!(scenario.outcome(), "p: | q: b");
}

#[test]
fn a_refused_line_gives_the_reason_that_why_gives_and_changes_nothing() {
    let text = OVERTAKEN.replace("spec", "strict");
    let mut scenario = Scenario::parse(&text).unwrap();
    let explanation = scenario.why("deliver q b").unwrap();
    assert!(!explanation.enabled);
    let error = scenario.play("deliver q b").unwrap_err();
    assert_eq!((&error.message, error.place), (&explanation.reason, Some((6, 1))));
    assert_eq!(scenario.text(), text);
    assert!(scenario.why("receive q a").unwrap().enabled);
}

#[test]
fn a_typo_is_placed_in_the_line_that_was_asked_about() {
    let error = Scenario::parse(OVERTAKEN).unwrap().why("deliver x b").unwrap_err();
    assert!(error.to_string().starts_with("line 1, column 9: "), "{error}");
}

#[test]
fn playing_on_from_an_exercise_replaces_its_solution_unless_the_line_is_refused() {
    let exercise = format!("{OVERTAKEN}goal q: b\nsolution\ndeliver q b\n");
    let mut scenario = Scenario::parse(&exercise).unwrap();
    scenario.play("deliver q a").unwrap_err();
    assert_eq!(scenario.text(), exercise);
    scenario.play("receive q a").unwrap();
    assert_eq!(scenario.text(), format!("{OVERTAKEN}goal q: b\nreceive q a\n"));
}

#[test]
fn a_link_opens_as_its_scenario_and_a_cut_one_does_not() {
    let link = Scenario::parse(OVERTAKEN).unwrap().link("https://example.org/evs/");
    assert!(link.starts_with("https://example.org/evs/#v=2&s="), "{link}");
    assert_eq!(Scenario::from_link(&link).unwrap().text(), OVERTAKEN);
    let error = Scenario::from_link(&link[..link.len() - 5]).unwrap_err();
    assert!(error.place.is_none() && error.to_string().contains("cut off"), "{error}");
    let error = Scenario::from_link("#lesson=safe").unwrap_err();
    assert!(error.message.contains("comes with the page"), "{error}");
}

#[test]
fn a_history_is_refused_as_a_text_and_as_a_link() {
    let text = "p: a b\nq: b a\n";
    let link = Link { text: text.to_owned(), ..Link::default() }.url("https://example.org/evs/");
    let error = Scenario::parse(text).unwrap_err();
    assert!(error.message.contains("is a history"), "{error}");
    assert_eq!(Scenario::from_link(&link).unwrap_err(), error);
}

#[test]
fn a_refused_line_keeps_the_comments_before_it() {
    for ending in ["", "\n", " # here", "\n\n# set aside: deliver q b\n", "\r# last"] {
        let text = format!("{}{ending}", OVERTAKEN.trim_end());
        let mut scenario = Scenario::parse(&text).unwrap();
        for line in ["deliver q a", "settle until p: b b", "delivr q a"] {
            let afresh = Scenario::parse(&text).unwrap().play(line).unwrap_err();
            assert_eq!(scenario.play(line), Err(afresh));
            assert_eq!(scenario.text(), text);
        }
    }
}
