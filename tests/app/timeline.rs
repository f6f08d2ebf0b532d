//! The Timeline follows the run, answers the pointer and the keys, and gives nothing away.

use evs_lab::app::view::logs::{LogsRoom, LogsView};
use evs_lab::app::view::timeline::{Extent, FigureView, KeyResponse, MarkedView, Viewport};
use evs_lab::app::*;
use evs_lab::diagram::shape::{Point, Rect, leaves};
use evs_lab::diagram::timeline::Zoom;
use evs_lab::model::{MessageId, ProcessId};

use crate::browser::Tab;

const OPENING: &str = "processes p q r; send p safe m; settle at q r; settle at p; \
                       partition p | q r; reconfigure; settle";
const LAPTOP: Extent = Extent { size: Point::new(790, 450), text_scale: 100, zoom: Zoom::Fit };

struct Panel {
    tab: Tab,
    viewport: Viewport,
    extent: Extent,
}

impl Panel {
    fn on(scenario: &str, at: usize) -> Self {
        Self { tab: Tab::on(scenario, at), viewport: Viewport::default(), extent: LAPTOP }
    }

    fn view(&mut self) -> FigureView {
        FigureView::of(&self.tab.sight(), &mut self.viewport, self.extent)
    }

    fn areas(&mut self, role: &str) -> Vec<Rect> {
        let view = self.view();
        let shapes = leaves(&view.sheet.lanes.shapes).into_iter();
        shapes.filter(|leaf| leaf.shape.key.role == role).map(|leaf| leaf.bounds()).collect()
    }

    fn press(&mut self, key: &str, has_shift: bool) {
        self.view();
        match self.viewport.press(&self.tab.sight(), key, has_shift) {
            Some(KeyResponse::Act(action)) => _ = self.tab.act(action),
            other => panic!("{other:?}"),
        }
    }
}

fn long_run() -> String {
    (0..80)
        .fold("processes p q r".to_owned(), |text, n| format!("{text}; send p fifo m{n}; settle"))
}

fn logs(tab: &Tab, width: i32) -> LogsView {
    LogsView::of(&tab.sight(), &LogsRoom { width, asked: None })
}

fn row(view: &LogsView, process: usize) -> Vec<&str> {
    let cells = view.tables[0].rows[process].cells.iter();
    cells.map(|cell| cell.content.as_ref().map_or("-", |entry| &entry.label)).collect()
}

#[test]
fn pointing_at_a_sign_names_it_and_a_click_goes_there_and_follows_its_message() {
    let mut panel = Panel::on(OPENING, 0);
    let chip = panel.areas("chip-body")[0].centre();
    assert!(panel.viewport.hover(&panel.tab.sight(), Some(chip)));
    assert_eq!(panel.view().hint.unwrap(), "Step 15 · deliver p m");
    for action in panel.viewport.click(&panel.tab.sight(), chip) {
        panel.tab.act(action);
    }
    assert_eq!(panel.tab.position(), 15);
    assert_eq!(MarkedView::of(&panel.tab.sight()).following.unwrap().to_string(), "following m");
}

#[test]
fn the_keys_choose_a_lane_as_drawn_go_to_its_events_and_follow_a_message() {
    let mut panel = Panel::on("processes p q r; send r fifo m; settle; partition p r | q", 0);
    panel.press("ArrowDown", false);
    assert_eq!(panel.tab.sight().screen.selected, ProcessId(2));
    panel.press("ArrowRight", true);
    assert_eq!(panel.tab.position(), 1);
    panel.press("Enter", false);
    assert_eq!(panel.tab.sight().screen.highlighted, Some(MessageId(0)));
    panel.press("ArrowLeft", true);
    assert_eq!(panel.tab.position(), 0);
}

#[test]
fn a_long_run_keeps_its_present_in_sight_and_seldom_scrolls_even_as_it_grows() {
    let mut panel = Panel::on(&long_run(), 100);
    let before = panel.view().scroll.moves;
    for step in 0..600 {
        match panel.tab.sight().step_refusal() {
            None => panel.tab.act(Go::Step),
            Some(_) => panel.tab.play(&format!("send q fifo n{step}")),
        };
        let (left, ring) = (panel.view().scroll.to.x, panel.areas("present")[0]);
        assert!(left <= ring.left && ring.right <= left + 750, "step {step}");
    }
    let moves = panel.view().scroll.moves - before;
    assert!((10..60).contains(&moves), "{moves}");
}

#[test]
fn the_user_may_scroll_away_until_the_next_step() {
    let mut panel = Panel::on(&long_run(), 400);
    let sent = panel.view().scroll;
    assert!(panel.viewport.scrolled(Point::default()));
    assert_eq!((panel.view().scroll, panel.view().sheet.drawn[0]), (sent, 0));
    assert_eq!(panel.areas("present"), []);
    panel.tab.act(Go::Step);
    assert_eq!(panel.areas("present").len(), 1);
}

#[test]
fn a_short_run_that_grows_leaves_its_signs_where_they_are() {
    let mut panel = Panel::on("processes p q r; send p safe m", 1);
    let send = panel.areas("send");
    panel.tab.play("settle");
    assert_eq!(panel.areas("send"), send);
    let chips = panel.areas("chip-body");
    panel.tab.play("partition p | q r");
    assert_eq!((panel.areas("chip-body"), chips.len()), (chips, 3));
}

#[test]
fn zooming_widens_a_run_and_the_overview_holds_all_of_it() {
    let mut panel = Panel::on(&long_run(), 300);
    let widths = [Zoom::Overview, Zoom::Fit, Zoom::Close, Zoom::Closest].map(|zoom| {
        panel.extent.zoom = zoom;
        assert_eq!(panel.areas("present").len(), 1);
        panel.view().sheet.lanes.size.x
    });
    assert!(widths.is_sorted_by(|a, b| a < b) && widths[0] < widths[1] / 5, "{widths:?}");
}

#[test]
fn large_type_enlarges_the_figure_only_as_far_as_it_fits() {
    let scale = |scenario: &str| {
        let mut panel = Panel::on(scenario, 0);
        panel.extent.text_scale = 200;
        assert!(panel.view().is_whole);
        panel.view().scale
    };
    assert_eq!(scale("processes p q; send p safe m; settle"), 200);
    assert!((101..200).contains(&scale(OPENING)));
}

#[test]
fn an_open_prediction_hides_the_future_and_why_a_message_waits() {
    let quiz = "processes p q; send p safe m; receive q m; ask Now?; right No.; wrong Yes.; settle";
    let mut panel = Panel::on(quiz, 2);
    assert_eq!((panel.areas("send").len(), panel.areas("chip-body").len()), (1, 0));
    let view = logs(&panel.tab, 790);
    let held = &view.tables[0].rows[1].waiting.as_ref().unwrap().content.held[0];
    assert_eq!((held.reason.to_string().as_str(), &held.in_full), ("held", &None));
}

#[test]
fn a_phone_has_the_whole_of_the_openings_logs() {
    let view = logs(&Tab::on(OPENING, 42), 340);
    assert_eq!(row(&view, 0), ["R{p,q,r}", "m", "T{p}", "-", "R{p}"]);
    assert_eq!(row(&view, 1), ["R{p,q,r}", "-", "T{q,r}", "m", "R{q,r}"]);
    assert_eq!(view.more, None);
}

#[test]
fn a_long_log_shows_its_end_and_more_on_request() {
    let tab = Tab::on(&long_run(), 100_000);
    let view = logs(&tab, 790);
    assert_eq!(row(&view, 0).last(), Some(&"m79"));
    assert!(!row(&view, 0).contains(&"-"), "the logs are alike, so they line up");
    let wider = LogsView::of(&tab.sight(), &LogsRoom { width: 790, asked: view.more });
    assert!(row(&wider, 0).len() > row(&view, 0).len());
}

#[test]
fn among_many_processes_neighbours_share_a_reason() {
    let receipts: String = "qrstu".chars().map(|name| format!("; receive {name} b")).collect();
    let sent = "processes p q r s t u; rules strict; send p fifo a; send p fifo b";
    let view = logs(&Tab::on(&format!("{sent}{receipts}"), 7), 790);
    let spans = view.tables[0].rows.iter().map(|row| row.waiting.as_ref().map_or(0, |it| it.rows));
    assert_eq!(spans.collect::<Vec<_>>(), [1, 5, 0, 0, 0, 0]);
}

/// The first card of a lesson that sets two runs side by side.
fn at_comparison(lesson: &str) -> Tab {
    let mut tab = Tab::at(&format!("#lesson={lesson}"));
    assert!((0..60).any(|_| tab.act(Go::NextLandmark).sight().compared.is_some()), "{lesson}");
    tab
}

#[test]
fn two_banks_of_five_fit_a_small_laptop_with_their_verdicts_in_sight() {
    let extent = Extent { size: Point::new(1208, 536), ..LAPTOP };
    let mut panel = Panel { tab: at_comparison("quorums"), viewport: Viewport::default(), extent };
    let view = panel.view();
    assert!(view.sheet.lanes.size.y <= extent.size.y, "{:?}", view.sheet.lanes.size);
    let right = view.scroll.to.x + extent.size.x - view.sheet.names.size.x;
    let (verdicts, balances) = (panel.areas("verdict"), panel.areas("balance"));
    assert_eq!((verdicts.len(), balances.len()), (2, 10));
    assert!(verdicts.iter().chain(&balances).all(|area| area.right <= right));
}

#[test]
fn on_a_phone_compared_banks_show_their_balances_payouts_and_crashes() {
    let tables = |lesson| {
        LogsView::of(&at_comparison(lesson).sight(), &LogsRoom { width: 354, asked: None }).tables
    };
    let verdicts = tables("doubtful").into_iter().map(|table| table.verdict.unwrap().0);
    assert_eq!(Vec::from_iter(verdicts), ["✓ 80 paid out of 100", "✗ 150 paid out of 100"]);
    let rows = tables("vulnerable").remove(0).rows;
    let replicas: Vec<_> = rows.into_iter().map(|row| row.replica.unwrap()).collect();
    assert_eq!((&*replicas[0].balance, &*replicas[0].remarks[0]), ("20", "paid out 80"));
    assert!(replicas.iter().any(|it| it.remarks.iter().any(|remark| remark == "crashed")));
}
