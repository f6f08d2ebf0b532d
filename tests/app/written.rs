//! The page of a written history.

use evs_lab::app::view::header::as_history;
use evs_lab::app::view::page::{PageView, WindowShape};
use evs_lab::app::view::written::*;
use evs_lab::app::*;
use evs_lab::diagram::shape::Point;
use evs_lab::history::Truth;
use evs_lab::lesson::{Exercise, Response};
use evs_lab::model::ProcessId;
use evs_lab::play::Run;

use crate::browser::{Tab, linked};

fn moving(process: u8, from: usize, to: usize) -> Revision {
    Revision::Move { process: ProcessId(process), from, to }
}

fn verdict(tab: &Tab) -> String {
    SummaryView::of(&tab.sight()).verdict.to_string()
}

fn marks(tab: &Tab) -> usize {
    WrittenFigureView::of(&tab.sight()).unwrap().emphasis.evidence.len()
}

#[test]
fn a_move_changes_the_text_and_the_verdict_and_is_kept_shared_and_undone() {
    let mut tab = Tab::on("p: a b # mine; q: b a", 0);
    assert!(
        verdict(&tab).starts_with("Total order is broken: p delivered a before b")
            && marks(&tab) == 4
    );
    assert!(!BarView::of(&tab.sight()).can_undo);
    assert!(BarView::of(&tab.act(moving(0, 1, 2)).sight()).can_undo);
    assert!(verdict(&tab).starts_with("No guarantee is broken") && marks(&tab) == 0);
    assert_eq!(linked(&tab.act(Share::Link).clipboard.take().unwrap()), "p: b a # mine\nq: b a\n");
    assert_eq!(tab.act(Work::Undo).script(), "p: a b # mine; q: b a");
    assert_eq!(tab.act(moving(1, 2, 1)).reload().script(), "p: a b # mine; q: a b");
}

#[test]
fn a_move_that_cannot_be_says_why_and_changes_nothing() {
    let mut tab = Tab::on("p: send(a) a", 0);
    assert!(tab.act(moving(0, 2, 1)).notice().contains("p delivers a before it sends a"));
    assert!(tab.act(moving(0, 2, 3)).notice().starts_with("That is as far as it goes"));
    assert!(tab.act(Go::Step).notice().starts_with("A history has no steps"));
    assert!(
        tab.write("p: send(a) a {").act(moving(0, 1, 2)).notice().starts_with("Mend line 1 first.")
    );
    assert_eq!(tab.editor(), "p: send(a) a {");
}

#[test]
fn a_click_on_a_broken_verdict_marks_its_entries() {
    let mut tab = Tab::on("p: send(a) a b; q: a send(b) b; r: b a", 0);
    assert!(verdict(&tab).starts_with("Causal order is broken"));
    let total = VerdictsView::of(&tab.sight()).unwrap().terms.remove(5);
    assert_eq!((total.title, total.truth), ("Total order", Truth::Broken));
    assert!(verdict(tab.act(Show::Mark(total.evidence))).starts_with("Total order is broken"));
}

#[test]
fn an_entry_is_dropped_between_its_neighbours() {
    let run = Run::parse("p: a b V{p} c crash").unwrap();
    let laid_out = LaidOut::of(run.written().unwrap(), Point::new(800, 300));
    let [a, b, c] = &laid_out.grips[..] else { panic!() };
    let places = [0, a.at.x + 1, b.at.x + 1, c.at.x - 1, 9_999].map(|x| laid_out.place_at(a, x));
    assert_eq!(places, [1, 1, 2, 3, 4]);
    assert_eq!(
        laid_out.rows,
        ["p starts in R{p}, delivers a, delivers b, installs R{p}, delivers c, crashes."]
    );
}

#[test]
fn a_transitional_configuration_stands_directly_before_its_merge() {
    let run = Run::parse("p: R{p} T{p} R{p} T{p} R{p,q} | q: R{q} T{q} R{p,q}").unwrap();
    let history = run.written().unwrap();
    let figure = LaidOut::of(history, Point::new(800, 300)).figure;
    assert_eq!(figure.locate(history.rows[0][3].at).x, figure.locate(history.rows[1][1].at).x);
}

#[test]
fn a_run_turns_into_a_branch_with_its_history_as_far_as_it_is_on_show() {
    let mut tab = Tab::on("processes p q; send p fifo m; settle", 1);
    assert!(!PageView::of(&tab.sight(), &WindowShape::Wide).is_written);
    let turn = as_history(&tab.sight());
    assert_eq!(tab.act(turn).script(), "history; p: send(m fifo) ...; q: ...");
    assert!(PageView::of(&tab.sight(), &WindowShape::Wide).is_written);
    assert_eq!(tab.switch_to(0).outcome(), "p: m | q: m");
}

#[test]
fn each_card_shows_its_history_and_a_question_hides_the_verdicts() {
    let mut tab = Tab::at("#lesson=histories");
    let shown = |tab: &Tab| {
        (VerdictsView::of(&tab.sight()).is_some(), marks(tab), BarView::of(&tab.sight()).is_movable)
    };
    assert_eq!(shown(&tab), (true, 0, false));
    assert!(tab.act(moving(2, 1, 2)).notice().starts_with("Only the last card"));
    assert_eq!(shown(tab.press("Next").press("Next")), (false, 0, false));
    assert_eq!(shown(tab.act(Study::Respond(Response::Chose(1)))), (true, 4, false));
    assert_eq!(shown(tab.press("Next")), (false, 0, false), "a note before the question");
    while tab.card().cards.0 < tab.card().cards.1 {
        tab.act(Go::NextLandmark);
    }
    let last = tab.card().cards;
    assert!(
        tab.act(moving(0, 2, 3))
            .script()
            .ends_with("history; p: send(m) T{p} m R{p}; q: T{q,r} R{q,r}; r: T{q,r} R{q,r}")
    );
    assert_eq!((tab.card().cards, shown(&tab)), (last, (true, 0, true)));
}

#[test]
fn an_exercise_is_won_by_moves_or_by_typing_and_marked_alike() {
    let mut tab = Tab::at("#lesson=fifo-not-causal");
    let is_marked_won = |tab: &mut Tab| {
        let answer =
            tab.act(Study::Sign("Kim".into())).act(Share::AnswerFile).download.take().unwrap().1;
        let source =
            Run::parse(&std::fs::read_to_string("www/lessons/fifo-not-causal.evs").unwrap())
                .unwrap();
        Exercise::of(&source).unwrap().mark(&answer, None).fault.is_none()
    };
    assert_eq!(
        (tab.act(moving(1, 2, 1)).verdict(), is_marked_won(&mut tab)),
        (String::new(), false)
    );
    assert_eq!(
        (tab.act(moving(2, 2, 1)).verdict(), is_marked_won(&mut tab)),
        ("You won!".into(), true)
    );
    assert_eq!((tab.branches(), tab.reload().verdict()), (2, "You won!".into()));
    assert_eq!(tab.press("Start over").verdict(), "");
    tab.act(Revision::Rows("x: send(m) | y: m send(n) | z: n".into()));
    assert_eq!((tab.verdict(), is_marked_won(&mut tab)), ("You won!".into(), true));
    assert_eq!(tab.press("Show a solution").verdict(), "This is one solution.");
}

#[test]
fn what_is_pasted_is_work_or_logs_or_neither() {
    for (text, kind) in [
        ("p: a b", Arrival::Work),
        ("p: b send(a)\nq: a send(b) {", Arrival::Work),
        ("processes p\nnote [TOTEM ] A new membership (1.5) was formed.", Arrival::Work),
        ("Dec 29 02:49:09 a corosync[1]: [TOTEM ] no processes here", Arrival::Logs),
        ("2026-12-29 2:56:17 0 [Note] WSREP: Start replication", Arrival::Logs),
        ("2026-12-29 2:56:17 0 [Note] WSREP: listening at tcp://10.0.0.1:4567", Arrival::Logs),
        ("https://example.org/#lesson=safe", Arrival::Work),
        ("see you at 10: bring the slides", Arrival::Stray),
    ] {
        assert_eq!(Arrival::of(text), kind, "{text}");
    }
    let kinds = ["a.log", "corosync.log-20261229.gz", "log.evs", "notes.txt"].map(Arrival::by_name);
    assert_eq!(kinds, [Some(Arrival::Logs), Some(Arrival::Logs), Some(Arrival::Work), None]);
}
