//! The page's offers to go on under `full`.

use evs_lab::app::view::narration::NarrationView;
use evs_lab::app::view::script::ScriptView;
use evs_lab::app::{Action, Play, Work};
use evs_lab::model::{ProcessId, RuleSet, Step};

use crate::browser::{Tab, lines};

const FAIL_P: Play = Play::Step(Step::Fail(ProcessId(0)));

fn offered(tab: &Tab) -> Option<Action> {
    let ways = NarrationView::of(&tab.sight()).stuck.into_iter().flat_map(|advice| advice.ways);
    ways.filter(|(label, _)| label.to_string() == "Go on under full").map(|way| way.1).next()
}

#[test]
fn a_refused_crash_is_played_under_full_in_one_click() {
    let mut tab = Tab::on("processes p q; evs-start p; evs-join q", 2);
    tab.act(FAIL_P).accept_offer();
    assert_eq!(tab.script(), "processes p q; rules full; evs-start p; evs-join q; fail p");
    assert_eq!(tab.branches(), 1);
    tab.act(Work::Undo).act(Work::Undo).pause();
    assert_eq!(tab.script(), "processes p q; evs-start p; evs-join q");
}

#[test]
fn the_rest_of_the_old_run_stays_as_a_branch() {
    let mut tab = Tab::on("processes p q; evs-start p; evs-join q; settle", 3);
    tab.act(FAIL_P).accept_offer();
    assert_eq!(tab.outcome(), "p failed: | q blocked:");
    assert_eq!(tab.switch_to(0).script(), "processes p q; evs-start p; evs-join q; settle");
}

#[test]
fn a_run_with_an_abort_is_replayed_only_as_far_as_that() {
    let mut tab = Tab::on("processes p q; evs-start p; evs-join q abort", 2);
    assert!(tab.act(FAIL_P).notice().ends_with("they refuse step 2, “evs-join q abort”."));
    assert_eq!(tab.accept_offer().position(), 1);
    assert_eq!(tab.act(FAIL_P).outcome(), "p failed: | q:");
}

#[test]
fn a_change_that_is_blocked_for_good_goes_on() {
    let mut tab = Tab::on("processes p q r; rules spec; fail r; evs-start p; evs-join q", 3);
    tab.act(offered(&tab).unwrap()).act(Play::Settle);
    assert_eq!(tab.outcome(), "p: T{p,q} R{p,q} | q: T{p,q} R{p,q} | r failed:");
    for ordinary in ["evs-start p", "rules strict; fail r; evs-start p"] {
        assert_eq!(offered(&Tab::on(&format!("processes p q r; {ordinary}"), 9)), None);
    }
}

#[test]
fn a_packet_that_a_short_cut_lost_is_resent() {
    let cut = "processes p q; send p safe m; partition p | q; settle";
    assert_eq!(offered(&Tab::on(cut, 99)), None);
    let mut tab = Tab::on(&format!("{cut}; partition p q"), 99);
    tab.act(offered(&tab).unwrap()).act(Play::Settle);
    assert_eq!(tab.outcome(), "p: m | q: m");
}

#[test]
fn an_exercise_keeps_its_rules() {
    let exercise = "processes p q r; fail r; evs-start p; goal p failed:";
    let mut tab = Tab::on(exercise, 2);
    assert_eq!(offered(&tab), None);
    assert_eq!(tab.act(FAIL_P).sight().notice().unwrap().offer, None);
}

#[test]
fn the_editor_tells_a_text_that_needs_full_from_one_that_is_wrong() {
    let needs_full = |text| match ScriptView::of(&Tab::at("").write(&lines(text)).sight()) {
        ScriptView::Editor(editor) => editor.mistake.unwrap().plays_under == Some(RuleSet::Full),
        ScriptView::Covered(_) => panic!(),
    };
    assert!(needs_full("processes p q; evs-start p; fail p"));
    assert!(!needs_full("processes p q; evs-start p; fail p; fail p"));
}

#[test]
fn no_way_out_leads_into_the_setup_of_an_exercise() {
    let ways = |exercise: &str| {
        let mut tab = Tab::on(&format!("processes p q; rules full; evs-start p{exercise}"), 1);
        let stuck = NarrationView::of(&tab.play("fail q").sight()).stuck;
        let labels = stuck.into_iter().flat_map(|advice| advice.ways).map(|way| way.0.to_string());
        labels.filter(|label| label.starts_with("Back to")).count()
    };
    assert_eq!([ways(""), ways("; goal p: T{p} R{p}")], [1, 0]);
}
