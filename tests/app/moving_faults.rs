//! Dragging a split or a crash through time.

use evs_lab::app::view::timeline::{Extent, FaultHandle, FigureView, Viewport};
use evs_lab::app::*;
use evs_lab::diagram::shape::Point;
use evs_lab::diagram::timeline::Zoom;
use evs_lab::play::Run;

use crate::browser::Tab;

fn handles(tab: &Tab) -> Vec<FaultHandle> {
    let extent = Extent { size: Point::new(4000, 450), text_scale: 100, zoom: Zoom::Fit };
    FigureView::of(&tab.sight(), &mut Viewport::default(), extent).faults
}

fn drag(tab: &mut Tab, by: isize) -> &mut Tab {
    let action = handles(tab)[0].moved_by(by);
    tab.act(action)
}

fn opening() -> Tab {
    let mut tab = Tab::at("");
    tab.act(Go::Seek(usize::MAX));
    tab
}

#[test]
fn the_split_of_the_opening_sweeps_through_every_fate_in_one_branch() {
    let mut tab = opening();
    let (id, mut fates) = (handles(&tab)[0].fault, Vec::new());
    drag(&mut tab, isize::MIN);
    for _ in 0..30 {
        let run = Run::parse(&tab.editor()).unwrap();
        assert!(run.breaches().is_empty() && run.failed_expectations().is_empty());
        assert_eq!((tab.branches(), tab.position(), handles(&tab)[0].fault), (2, run.len(), id));
        fates.push(run.notes_at(run.len()).collect::<String>());
        drag(&mut tab, 1);
    }
    fates.dedup();
    for fate in [
        "p delivers m in T{p}. q and r do not deliver m.",
        "p delivers m in T{p}. q and r deliver m in T{q,r}.",
        "p delivers m in R{p,q,r}. q and r deliver m in T{q,r}.",
        "p, q and r deliver m in R{p,q,r}.",
    ] {
        assert!(fates.iter().any(|it| it == fate), "{fate} is not among {fates:#?}");
    }
    assert_eq!(tab.switch_to(0).editor(), OPENING);
}

#[test]
fn a_drag_from_the_first_run_replaces_the_branch_unless_the_user_has_played_on_in_it() {
    let mut tab = opening();
    drag(&mut tab, -1).switch_to(0);
    assert_eq!(drag(&mut tab, 1).branches(), 2);
    let own = tab.play("send q fifo x").script();
    assert_eq!(drag(&mut tab, -1).branches(), 3);
    assert!(tab.script().contains("send q fifo x"));
    assert_eq!(tab.switch_to(1).script(), own);
}

#[test]
fn later_actions_follow_as_far_as_they_are_possible() {
    let lines = "processes p q r; rules full; send p safe a; settle; send p safe b; settle; \
                 fail p; reconfigure; settle; send q safe c; settle";
    let mut tab = Tab::on(lines, usize::MAX);
    assert_eq!(handles(&tab)[0].name, "Move the crash of p");
    drag(&mut tab, isize::MIN);
    assert_eq!(tab.outcome(), "p failed: | q: T{q,r} R{q,r} c | r: T{q,r} R{q,r} c");
}

#[test]
fn a_fault_passes_a_later_send_and_a_crash_passes_over_the_time_when_its_process_is_down() {
    let mut tab = Tab::on("processes p q; partition p | q; send p safe a; settle", usize::MAX);
    assert!(drag(&mut tab, isize::MAX).outcome().starts_with("p: a T{p}"));

    let mut tab = Tab::on("processes p q; rules full; fail p; recover p; fail p", usize::MAX);
    let second = handles(&tab)[1].moved_by(-1);
    assert!(tab.act(second).script().contains("rules full; fail p; recover p;"));
}

#[test]
fn a_merge_and_a_lesson_have_no_handle_and_the_opening_has_none_before_its_split() {
    let merged = "processes p q; partition p | q; reconfigure; settle; partition p q";
    assert_eq!(handles(&Tab::on(merged, usize::MAX)).len(), 1);
    assert_eq!(handles(&Tab::at("")), []);
    let exercise = "processes p q; partition p | q; goal p: m; solution; send p fifo m; settle";
    assert_eq!(handles(&Tab::on(exercise, usize::MAX)), []);
}
