use evs_lab::diagram::old_shape::{Form, Point, Shape, Tone};
use evs_lab::diagram::timeline::{Layout, Options, Rows, View, legend, thumbnail};
use evs_lab::model::{MessageId, ProcessId, RuleSet, Step};
use evs_lab::play::{Moment, Run};

use crate::support::RandomRun;

const OPENING: &str = include_str!("../../www/examples/opening.evs");

fn random_run(seed: u64, steps: usize) -> Run {
    let processes = [2, 3, 4, 5, 8, 16][seed as usize % 6];
    let mut run = RandomRun::new(seed, processes, RuleSet::Strict);
    while run.history.len() < steps {
        run.advance();
    }
    let text = run.text();
    let long_labels = text.replace(" m1", " a-label-that-goes-on-and-on-1");
    Run::parse(if seed.is_multiple_of(5) { &long_labels } else { &text }).unwrap()
}

/// Each mixture of zoom, hidden acks and folding, in turn.
fn options(seed: u64) -> Options {
    let gap = [6, 2, 14, 6, 1, 30, 6][seed as usize % 7];
    Options { gap, labels: gap > 1, acks: !(seed / 2).is_multiple_of(4), fold: seed / 3 % 2 == 1 }
}

fn tightest_rows(run: &Run) -> Rows {
    Rows::fitting(run.names().processes.len(), 0)
}

fn whole(run: &Run, options: Options) -> Vec<Shape> {
    let layout = Layout::new(run, options, run.len());
    layout.draw(&View::whole(&layout, run.end(), tightest_rows(run)))
}

fn texts(shapes: &[Shape]) -> Vec<&str> {
    shapes.iter().filter_map(|shape| shape.element().1).collect()
}

fn count(shapes: &[Shape], class: &str) -> usize {
    shapes.iter().filter(|shape| shape.class.split(' ').any(|it| it == class)).count()
}

/// The text, and the left, right, top and bottom of its box.
fn text_box(shape: &Shape) -> Option<(&str, [i32; 4])> {
    let Form::Text { at, font, text, .. } = &shape.form else { return None };
    let (across, down) = (font.width(text) / 2, font.height() / 2);
    Some((text, [at.x - across, at.x + across, at.y - down, at.y + down]))
}

#[test]
fn labels_keep_apart_and_within_any_window() {
    let mut seen = 0;
    for seed in 0..84 {
        let run = random_run(seed, 400);
        let layout = Layout::new(&run, options(seed), run.len());
        let rows = Rows::fitting(run.names().processes.len(), seed as i32 % 4 * 170);
        for position in (seed as usize % 40..run.len()).step_by(40) {
            let state = run.state_at(position);
            let left = (layout.x(position) - 400).max(0);
            let view = View::whole(&layout, Moment { run: &run, state: &state }, rows);
            let shapes = layout.draw(&View { window: [left, left + 600], now_line: true, ..view });
            let boxes: Vec<_> = shapes.iter().filter_map(text_box).collect();
            for (index, &(text, [l, r, t, b])) in boxes.iter().enumerate() {
                let case = format!("seed {seed}, position {position}: {text}");
                assert!(left <= l && r <= left + 600 && 0 <= t && b <= rows.height(), "{case}");
                let mut earlier = boxes[..index].iter();
                let hit = earlier.find(|(_, it)| l < it[1] && it[0] < r && t < it[3] && it[2] < b);
                assert_eq!(hit, None, "{case}");
            }
            seen += boxes.len();
        }
    }
    assert!(seen > 5_000, "only {seen} labels were measured");
}

#[test]
fn a_layout_that_grew_with_its_run_is_the_one_made_at_once_and_keeps_the_steps_in_order() {
    for seed in 0..42 {
        let (run, options) = (random_run(seed, 200), options(seed));
        let mut layout = Layout::new(&run, options, 0);
        for steps in 1..=run.len() {
            layout.extend(&run.prefix(steps), steps);
        }
        assert!(layout == Layout::new(&run, options, run.len()), "seed {seed}");
        assert!((0..=run.len()).map(|at| layout.x(at)).is_sorted(), "seed {seed}");
        assert!(layout.x(run.len()) < layout.width());
    }
}

#[test]
fn every_step_that_is_shown_is_drawn_and_a_click_on_it_picks_it() {
    for seed in 0..42 {
        let (run, options) = (random_run(seed, 300), Options { labels: true, ..options(seed) });
        let (layout, rows) = (Layout::new(&run, options, run.len()), tightest_rows(&run));
        let shapes = whole(&run, options);
        for (at, &step) in (1..).zip(run.history().steps()) {
            let case = format!("seed {seed}, step {at}: {step:?}");
            let is_drawn = shapes.iter().any(|shape| shape.step == Some(at));
            assert_eq!(is_drawn, layout.shows(at), "{case}");
            let is_seen_by_application = matches!(step, Step::Deliver { .. } | Step::Install(_));
            assert!(is_drawn || !(step.is_action() || is_seen_by_application), "{case}");
            for lane in run.history().actors(at).iter().filter(|_| is_drawn) {
                let point = Point { x: layout.x(at) - 2, y: rows.y(lane) };
                assert_eq!(layout.pick(run.history(), rows, point), at, "{case}");
            }
        }
    }
}

#[test]
fn the_opening_shows_its_configurations_deliveries_partition_and_losses() {
    let shapes = whole(&Run::parse(OPENING).unwrap(), Options::default());
    let in_lane = |lane: u8| {
        let y = Rows::fitting(3, 0).y(ProcessId(lane));
        let boxes = shapes.iter().filter_map(text_box);
        boxes.filter(|(_, it)| it[2] + it[3] == 2 * y).map(|(text, _)| text).collect::<Vec<_>>()
    };
    assert_eq!(in_lane(0), ["R{p,q,r}₁", "m", "T{p}₂", "R{p}₄"]);
    assert_eq!(in_lane(1), ["R{p,q,r}₁", "T{q,r}₃", "m", "R{q,r}₅"]);
    for words in
        ["m · safe", "partition p | q r", "EVS-START", "EVS-START′", "exchange", "ack m lost"]
    {
        assert!(texts(&shapes).contains(&words), "{words}");
    }
    let counts = ["fig-loss", "fig-cut", "fig-one-way", "fig-ack"].map(|it| count(&shapes, it));
    assert_eq!(counts, [2, 1, 0, 3]);
}

#[test]
fn a_window_never_shows_a_tag_without_its_name() {
    let run = Run::parse(OPENING).unwrap();
    let layout = Layout::new(&run, Options::default(), run.len());
    for left in 0..layout.width() {
        let view = View::whole(&layout, run.end(), tightest_rows(&run));
        let shapes = layout.draw(&View { window: [left, left + 300], ..view });
        let names = texts(&shapes).into_iter().filter(|it| it[1..].starts_with('{')).count();
        let tags = count(&shapes, "fig-tag") + count(&shapes, "fig-tag-edge");
        assert_eq!(tags, names, "from {left}");
    }
}

#[test]
fn hiding_acks_and_folding_each_shorten_a_run_and_keep_its_deliveries() {
    let run =
        Run::parse("processes a b c d e\nsend a safe m\nsettle\nsend b safe n\nsettle").unwrap();
    let plain = Options::default();
    let [without_acks, folded] =
        [Options { acks: false, ..plain }, Options { fold: true, ..plain }];
    let width = |options| Layout::new(&run, options, run.len()).width();
    for options in [without_acks, folded] {
        assert!(width(options) * 2 < width(plain));
        let shapes = whole(&run, options);
        assert_eq!((count(&shapes, "fig-chip"), count(&shapes, "fig-ack-path")), (10, 0));
    }
    let labels = whole(&run, folded);
    assert_eq!(texts(&labels).iter().filter(|&&text| text == "35 steps").count(), 2);
}

#[test]
fn a_followed_message_stands_out_and_the_future_is_faint() {
    let run = Run::parse("processes p q\nsend p fifo a\nsend p fifo b\nsettle").unwrap();
    let (layout, state) = (Layout::new(&run, Options::default(), run.len()), run.state_at(8));
    let view = View::whole(&layout, Moment { run: &run, state: &state }, tightest_rows(&run));
    let shapes = layout.draw(&View { highlighted: Some(MessageId(0)), ..view });
    for (at, step) in (1..).zip(run.history().steps()) {
        let expected = match step.message() {
            _ if at > 8 => Tone::Faint,
            Some(MessageId(0)) => Tone::Highlighted,
            _ => Tone::Dim,
        };
        assert_eq!(shapes.iter().find(|shape| shape.step == Some(at)).unwrap().tone, expected);
    }
}

#[test]
fn a_window_holds_no_more_late_in_a_run_than_early_and_still_names_each_band() {
    let rounds = (0..60).map(|round| format!("send a safe m{round}\nsettle\n"));
    let run = Run::parse(&rounds.fold("processes a b c d e f g h\n".to_owned(), |a, b| a + &b));
    let run = run.unwrap();
    let layout = Layout::new(&run, Options::default(), run.len());
    let window_at = |position| {
        let view = View::whole(&layout, run.end(), tightest_rows(&run));
        let left = layout.x(position);
        layout.draw(&View { window: [left, left + 600], ..view })
    };
    let round = run.len() / 60;
    let (early, late) = (window_at(round), window_at(58 * round));
    assert!(run.len() > 5_000 && late.len() <= early.len() + 2 && late.len() < 200);
    assert_eq!(
        texts(&late).iter().filter(|text| text.ends_with('₁')).count(),
        1,
        "eight lanes in one configuration name it once"
    );
}

#[test]
fn every_sign_is_in_the_legend_and_has_a_style() {
    let styles = include_str!("../../www/styles/figure.css");
    let samples: Vec<_> = legend().into_iter().flat_map(|entry| entry.sample).collect();
    let self_evident = ["fig-backing", "fig-tag", "fig-tag-edge", "fig-operational", "fig-receive"];
    for shape in (0..12).flat_map(|seed| whole(&random_run(seed, 400), options(seed))) {
        for class in shape.class.split(' ') {
            assert!(styles.contains(&format!("\n.{class} {{")), "{class} has no style");
            let is_explained = count(&samples, class) > 0 || self_evident.contains(&class);
            assert!(is_explained || shape.element().1.is_some(), "{class} is not in the legend");
        }
    }
}

#[test]
fn a_thumbnail_has_every_delivery_and_no_text() {
    let (size, shapes) = thumbnail(&Run::parse(OPENING).unwrap());
    assert_eq!((size.x * 3 / 8, count(&shapes, "fig-chip")), (size.y, 3));
    assert_eq!(texts(&shapes), [""; 0]);
}
