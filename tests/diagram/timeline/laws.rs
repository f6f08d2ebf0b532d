//! What holds of the figure of any run.

use evs_lab::diagram::shape::{Key, Path, Segment};
use evs_lab::model::{LogEntry, MessageSet, RuleSet, Step};
use evs_lab::play::Moment;

use super::*;
use crate::support::RandomRun;

/// From 2 to 16 processes, under each rule set in turn.
fn random_run(seed: u64, steps: usize) -> Run {
    let processes = [2, 3, 4, 3, 5, 8, 16][seed as usize % 7];
    let mut run = RandomRun::new(seed, processes, RuleSet::ALL[seed as usize % RuleSet::ALL.len()]);
    while run.record.len() < steps {
        run.advance();
    }
    Run::parse(&run.text()).unwrap()
}

fn each_figure(mut check: impl FnMut(&Run, &Figure, &str)) {
    for seed in 0..21 {
        let run = random_run(seed, 400);
        let room = [laptop(), Room::new(350, 150), Room::new(4000, 900)][seed as usize / 7];
        for level in LEVELS {
            let figure = Figure::new(Chart::new(Trace::of(&run), level), room);
            check(&run, &figure, &format!("seed {seed} at {level:?}"));
        }
    }
}

#[test]
fn no_label_overlaps_another_or_is_clipped() {
    each_figure(|run, figure, context| {
        let left = figure.size().x / 2;
        for emphasis in [
            at(run.len() / 3),
            Emphasis { horizon: Some(run.len() / 2), ..at(run.len() / 2) },
            Emphasis { window: Some([left, left + 700]), ..at(run.len()) },
        ] {
            assert_eq!(illegible(figure, &emphasis), None, "{context}");
        }
    });
}

#[test]
fn no_arrow_points_backward_and_each_lane_keeps_its_order() {
    let mut arrows = 0;
    each_figure(|run, figure, context| {
        for (shape, _) in all(&lanes(figure, &at(run.len() / 2))) {
            if let (Form::Path(path), "arrow" | "ack-arrow") = (&shape.form, shape.key.role) {
                let xs: Vec<_> = path.points().map(|point| point.x).collect();
                assert!(xs[0] <= xs[xs.len() - 1], "{context}: {path:?}");
                arrows += 1;
            }
        }
        for &lane in figure.order() {
            let is_own = |&at: &usize| at > 0 && run.steps()[at - 1].process() == lane;
            let xs = figure.stops(lane).filter(is_own).map(|position| figure.locate(position).x);
            assert!(xs.is_sorted(), "{context}");
        }
    });
    assert!(arrows > 2_500, "{arrows}");
}

#[test]
fn a_bar_covers_exactly_the_steps_in_which_its_process_holds_the_message() {
    let mut held = 0;
    for seed in 0..14 {
        let run = random_run(seed, 150);
        let figure =
            Figure::new(Chart::new(Trace::of(&run), Level::Messages), Room::new(4000, 2000));
        let lane_at = |y: i32| {
            *figure.order().iter().min_by_key(|&&lane| figure.height_of(lane).abs_diff(y)).unwrap()
        };
        let visit = |_, moment: Moment<'_>| {
            let (world, position) = (&moment.state.world, moment.state.position);
            let shapes = lanes(&figure, &at(position));
            let bars = all(&shapes).into_iter().filter(|(shape, _)| shape.key.role == "holding");
            let named = |(bar, origin): (&Shape, Point)| {
                let label = words(std::slice::from_ref(bar), "bar-label").concat();
                (lane_at(bar.bounds().moved(origin).centre().y), label)
            };
            let pending = world.everyone().iter().flat_map(|id| {
                let messages = world.pending(id);
                messages.iter().map(|m| (id, run.names().message(m).to_owned())).collect::<Vec<_>>()
            });
            let [mut drawn, mut pending]: [Vec<_>; 2] =
                [bars.map(named).collect(), pending.collect()];
            drawn.sort();
            pending.sort();
            assert_eq!(drawn, pending, "seed {seed}, step {position}");
            held += pending.len();
            Ok::<_, ()>(())
        };
        run.trace(visit).unwrap();
    }
    assert!(held > 2_000, "{held}");
}

/// By the even-odd rule, with each rounded corner cut straight.
fn is_inside(path: &Path, point: Point) -> bool {
    let (mut start, mut from, mut crossings) = (Point::default(), Point::default(), 0);
    for segment in &path.segments {
        let to = match *segment {
            Segment::Move(to) => {
                (start, from) = (to, to);
                continue;
            }
            Segment::Line(to) | Segment::Curve([_, _, to]) => to,
            Segment::Close => start,
        };
        let spans = (from.y > point.y) != (to.y > point.y);
        crossings += i32::from(spans && (from.x + to.x) / 2 > point.x);
        from = to;
    }
    crossings % 2 == 1
}

#[test]
fn a_delivery_lies_inside_the_configuration_in_which_it_was_made_and_no_other() {
    let mut transitional = 0;
    each_figure(|run, figure, context| {
        let (record, shapes) = (run.record(), lanes(figure, &Emphasis::default()));
        let (drawn, chips) = (all(&shapes), areas(&shapes, "delivery"));
        let around = |point: Point| -> Vec<Key> {
            let holds = |(shape, origin): &&(&Shape, Point)| match &shape.form {
                Form::Path(path) if shape.key.role == "configuration" => {
                    is_inside(path, point - *origin)
                }
                _ => false,
            };
            drawn.iter().filter(holds).map(|(shape, _)| shape.key).collect()
        };
        for process in record.everyone().iter() {
            let mut current = record.starting_configuration(process);
            for entry in record.all_lives(process, run.len()) {
                if let LogEntry::Configuration { configuration, .. } = entry.what {
                    current = configuration;
                    continue;
                }
                let centre = figure.locate(entry.at);
                let chip = chips.iter().find(|chip| chip.contains(centre)).unwrap();
                for corner in [Point::new(chip.left, chip.top), Point::new(chip.right, chip.bottom)]
                {
                    let own = Key::new("configuration", record.number(current.id));
                    assert_eq!(around(corner), [own], "{context}, step {}", entry.at);
                }
                transitional += usize::from(current.is_transitional());
            }
        }
    });
    assert!(transitional > 10, "{transitional}");
}

#[test]
fn a_click_on_a_sign_picks_its_step() {
    each_figure(|_, figure, context| {
        for position in figure.stops(figure.order()[0]).filter(|&at| at > 0).step_by(7) {
            let picked = figure.pick(figure.locate(position), &Emphasis::default());
            assert_eq!(
                picked.map(|at| figure.locate(at)),
                Some(figure.locate(position)),
                "{context}"
            );
        }
    });
}

#[test]
fn a_figure_that_grew_with_its_run_is_the_one_made_at_once() {
    for seed in 0..14 {
        let (run, level) = (random_run(seed, 240), LEVELS[seed as usize % 3]);
        let mut grown = figure(&run.prefix(0), level);
        // A `partition` arrives whole.
        let is_cut = |&at: &usize| !matches!(run.steps()[at], Step::Change { .. });
        for end in (1..run.len()).step_by(37).filter(is_cut).chain([run.len()]) {
            grown.grow(Trace::of(&run.prefix(end)));
        }
        grown.refit(laptop());
        assert!(grown.draw(&at(100)) == figure(&run, level).draw(&at(100)), "seed {seed}");
    }
}

#[test]
fn any_range_of_steps_draws_its_own_deliveries_and_no_others() {
    for seed in 0..21 {
        let (run, level) = (random_run(seed, 300), LEVELS[seed as usize % 3]);
        let (from, to) = (40 + 7 * seed as usize, 280);
        let figure = Figure::new(Chart::between(Trace::of(&run), level, from..=to), laptop());
        let steps = run.steps()[from..to].iter();
        let deliveries = steps.filter(|step| matches!(step, Step::Deliver { .. })).count();
        assert_eq!(areas(&lanes(&figure, &at(to)), "delivery").len(), deliveries, "seed {seed}");
        assert_eq!(illegible(&figure, &Emphasis::default()), None, "seed {seed}");
    }
}

#[test]
fn a_window_has_every_sign_and_arrowhead_that_lies_in_it() {
    each_figure(|_, figure, context| {
        let window = [figure.size().x / 2, figure.size().x / 2 + 500];
        let [whole, part] = [None, Some(window)]
            .map(|window| lanes(figure, &Emphasis { window, ..Emphasis::default() }));
        for role in ["delivery", "send", "receipt", "arrow", "lost"] {
            let within = |shapes| -> Vec<_> {
                areas(shapes, role)
                    .into_iter()
                    .filter(|it| (window[0]..window[1]).contains(&it.right))
                    .collect()
            };
            assert_eq!(within(&part), within(&whole), "{role}: {context}");
        }
    });
}

#[test]
fn a_window_holds_no_more_late_in_a_run_than_early_and_names_what_it_begins_in() {
    let round = |n| {
        format!(
            "send p safe a{n}; settle; partition p | q r; reconfigure; settle; send q fifo b{n}; \
             settle; partition p q r; reconfigure; settle; "
        )
    };
    let run = played(&format!("processes p q r; {}", (0..60).map(round).collect::<String>()));
    let figure = figure(&run, Level::Messages);
    let around = |position| {
        let left = figure.locate(position).x - 5;
        (left, lanes(&figure, &Emphasis { window: Some([left, left + 740]), ..at(position) }))
    };
    let count = |position| leaves(&around(position).1).len();
    let (early, late) = (count(200), count(run.len() - 300));
    assert!(late < early * 5 / 4 && late < 250, "{early}, {late}");

    let (left, shapes) = around(1);
    let first = areas(&shapes, "configuration-label")[0];
    assert!(first.left >= left, "R{{p,q,r}} has slid into sight");
}
