//! The report on a cluster's logs, through the reducer and a real worker.

use std::rc::Rc;

use evs_lab::app::view::incident::{IncidentView, figure};
use evs_lab::app::*;
use evs_lab::diagram::export::Format;

use crate::browser::{Tab, chosen, linked};

const NIGHT: &str = include_str!("../support/incident.evs");
const NODES: [&str; 3] = ["alpha", "bravo", "charlie"];

fn text_of(node: &str) -> String {
    std::fs::read_to_string(format!("tests/vectors/recordings/corosync-partition/{node}.log"))
        .unwrap()
}

fn log(node: &str) -> ChosenFile {
    chosen(&format!("{node}.log"), text_of(node))
}

fn drop_log<'a>(tab: &'a mut Tab, node: &str) -> &'a mut Tab {
    tab.act(ImportAction::Logs(vec![log(node)]))
}

fn with_all_logs() -> Tab {
    let mut tab = Tab::at("");
    tab.act(ImportAction::Logs(NODES.map(log).into())).await_workers();
    tab
}

fn report(tab: &Tab) -> IncidentView {
    IncidentView::of(&tab.sight()).expect("a report")
}

#[test]
fn logs_that_are_dropped_one_after_another_add_up_to_one_piece_of_work() {
    let (whole, mut slow, mut quick) = (with_all_logs(), Tab::at(""), Tab::at(""));
    for node in NODES {
        drop_log(&mut slow, node).await_workers().pause();
        drop_log(&mut quick, node);
    }
    for tab in [&mut slow, quick.await_workers()] {
        assert_eq!((tab.script(), tab.sight().title), (whole.script(), whole.sight().title));
        assert_eq!(report(tab).logs, ["alpha.log", "bravo.log", "charlie.log"]);
        assert_eq!((tab.branches(), tab.notice()), (1, String::new()));
        assert!(tab.profile.storage.borrow().len() <= 1);
    }
}

#[test]
fn logs_of_one_name_add_up_and_are_told_apart() {
    let mut tab = Tab::at("");
    for node in NODES {
        tab.act(ImportAction::Logs(vec![chosen("corosync.log", text_of(node))])).await_workers();
    }
    assert_eq!(report(&tab).logs, ["corosync.log", "corosync.log (2)", "corosync.log (3)"]);
    assert_eq!(tab.script(), with_all_logs().script());
}

#[test]
fn a_log_can_be_left_out_and_other_logs_start_afresh() {
    let mut tab = with_all_logs();
    assert_eq!(
        report(tab.act(ImportAction::LeaveOut(1)).await_workers()).logs,
        ["alpha.log", "charlie.log"]
    );
    assert!(!tab.script().contains("bravo:"));
    tab.act(ImportAction::OtherLogs(vec![log("bravo")])).await_workers();
    assert!(tab.act(ImportAction::LeaveOut(0)).notice().contains("at least one log"));
    assert_eq!(report(&tab).logs, ["bravo.log"]);
    tab.act(Source::Text("processes p q\n".to_owned()));
    assert_eq!(report(drop_log(&mut tab, "alpha").await_workers()).logs, ["alpha.log"]);
}

#[test]
fn an_addition_that_fails_or_is_stopped_loses_nothing() {
    let mut tab = Tab::at("");
    drop_log(&mut tab, "alpha").await_workers();
    drop_log(&mut tab, "bravo").accept_offer();
    drop_log(&mut tab, "charlie").fail_worker(Job::Import);
    assert_eq!(report(&tab).logs, ["alpha.log"]);
    assert_eq!(report(tab.accept_offer().await_workers()).logs, ["charlie.log"]);
}

#[test]
fn the_worst_findings_lines_are_shown_and_no_link_or_storage_holds_them() {
    let mut tab = Tab::at("");
    NODES.iter().for_each(|node| _ = drop_log(&mut tab, node).await_workers());
    let view = report(&tab);
    let lines = view.lines.unwrap();
    assert!(view.findings[0].title.contains("alpha") && !lines.is_empty());
    for line in &lines {
        let whole = text_of(line.file.strip_suffix(".log").unwrap());
        assert!(whole.lines().nth(line.line - 1).unwrap().contains(&line.text), "{line:?}");
    }
    assert!(tab.pause().act(Share::Link).notice().contains("host names"));
    assert_eq!(tab.profile.storage.borrow().len(), 1);
    let link = tab.clipboard.clone().unwrap();
    let kept = linked(&link) + &tab.profile.storage.borrow().values().cloned().collect::<String>();
    assert!(
        kept.contains("alpha")
            && ["[TOTEM", "[QUORUM", "[KNET"].iter().all(|it| !kept.contains(it))
    );
    let drawn = figure(&tab.sight(), 900);
    for other in [&Tab::visit(&Rc::default(), &link), tab.reload()] {
        let shared = report(other);
        assert_eq!((&shared.findings, shared.lines, shared.logs), (&view.findings, None, vec![]));
        assert_eq!(figure(&other.sight(), 900), drawn);
    }
}

#[test]
fn a_report_opens_on_the_worst_and_a_choice_holds_for_that_report_only() {
    let mut tab = Tab::at("");
    let view = report(tab.act(Source::Text(NIGHT.to_owned())));
    let severities: Vec<_> = view.findings.iter().map(|it| it.severity.name()).collect();
    assert_eq!((view.chosen, severities), (0, vec!["bad", "warning", "warning", "info"]));
    assert_eq!(view.period, "Dec 29, 03:00:00 to Jan 2, 09:14:30");
    assert_eq!(view.remarks, ["The clock of bravo is 2 s ahead."]);
    let marked = |tab: &Tab| figure(&tab.sight(), 900).unwrap().marked.unwrap();
    let [worst, _] = marked(&tab);
    assert_eq!(marked(tab.act(ImportAction::Choose(1)))[1], worst);
    assert_eq!(tab.sight().key_action("ArrowRight"), None);
    tab.act(ExportAction::SavePicture(Format::Svg, "png")).await_workers();
    assert!(tab.download.take().unwrap().1.contains("Split brain for 41 s"));
    assert_eq!(report(drop_log(&mut tab, "alpha").await_workers()).chosen, 0);
}
