//! See as q shows the causal past of q, and nothing that lies outside it.

use evs_lab::app::view::export::Choices;
use evs_lab::app::view::guarantees::{AlertsView, ChipView};
use evs_lab::app::view::logs::{LogsRoom, LogsView};
use evs_lab::app::view::narration::NarrationView;
use evs_lab::app::view::network::NetworkView;
use evs_lab::app::view::page::{PageView, WindowShape};
use evs_lab::app::view::timeline::{Extent, FigureView, MarkedView, Viewport};
use evs_lab::app::view::transport::{TransportView, stretches};
use evs_lab::app::*;
use evs_lab::diagram::Level;
use evs_lab::diagram::causal_view::CoverText;
use evs_lab::diagram::export::Format;
use evs_lab::diagram::shape::Point;
use evs_lab::diagram::timeline::Zoom;
use evs_lab::lesson::Response;
use evs_lab::model::{Event, MessageId, ProcessId, RuleSet, Step};
use evs_lab::syntax::step_line;

use crate::browser::{SITE, Tab};
use crate::export::written;
use crate::support::RandomRun;

const Q: ProcessId = ProcessId(1);
const PAID: &str = "processes p q r; replicate account 100; send p safe m withdraw 80; \
                    settle at q r; settle at p; partition p | q r; reconfigure; settle";

/// An array of tabs would not fit on a test's stack.
fn at_their_ends(scenarios: [&str; 2]) -> Vec<Tab> {
    let mut tabs = Vec::new();
    for scenario in scenarios {
        tabs.push(Tab::on(scenario, 999));
    }
    tabs
}

/// All that the page shows of the run, coordinates included.
fn shown(tab: &Tab) -> String {
    let sight = tab.sight();
    let extent = Extent { size: Point::new(790, 450), text_scale: 100, zoom: Zoom::Fit };
    let network = NetworkView::of(&sight, &Point::new(520, 450));
    let descriptions: Vec<_> = network.controls.iter().map(|it| &it.description).collect();
    format!(
        "{:#?}",
        (
            NarrationView::of(&sight),
            (TransportView::of(&sight), stretches(&sight)),
            (PageView::of(&sight, &WindowShape::Wide), MarkedView::of(&sight)),
            (ChipView::of(&sight), AlertsView::of(&sight)),
            LogsView::of(&sight, &LogsRoom { width: 790, asked: None }),
            (&network.network, descriptions),
            FigureView::of(&sight, &mut Viewport::default(), extent),
        )
    )
}

fn pictures(tab: &Tab) -> Vec<String> {
    let (sight, whole) = (tab.sight(), Choices::of(&tab.sight()));
    let levels = Level::ALL.map(|level| Choices { level, ..whole });
    let all = levels.into_iter().chain([Choices { is_network: true, ..whole }]);
    all.map(|choices| written(&choices.order(&sight, Format::Svg, "svg").unwrap())).collect()
}

fn assert_same(one: &str, other: &str, context: &str) {
    let difference = one.lines().zip(other.lines()).find(|(one, other)| one != other);
    assert!(one == other, "{context}: {difference:?}");
}

/// The positions of the steps that happen before some step of `Q`, and for each step those that it
/// directly follows. This goes backward over the causes, and so shares nothing with the projection.
fn past_of_q(run: &RandomRun) -> (Vec<usize>, Vec<Vec<usize>>) {
    let record = &run.record;
    let is_known = |at: &usize| !matches!(record.first_event(*at), Some(Event::Lost(_)));
    let mut before = vec![Vec::new()];
    for (at, causes) in (1..).zip(record.causes()) {
        let shares_actor =
            |earlier: &usize| !(record.actors(*earlier) & record.actors(at)).is_empty();
        before.push((1..at).filter(is_known).filter(shares_actor).chain(causes).collect());
    }
    let mut past: Vec<usize> = Vec::new();
    for at in (1..=record.len()).rev().filter(is_known) {
        if record.actors(at).contains(Q) || past.iter().any(|&later| before[later].contains(&at)) {
            past.insert(0, at);
        }
    }
    (past, before)
}

/// The text of a run that takes the steps of that past in another order, with nothing between them,
/// and then goes its own way. None if the rules refuse that order.
fn twin(seed: u64, first: &RandomRun, rules: RuleSet) -> Option<String> {
    let (mut left, before) = past_of_q(first);
    let mut second = RandomRun::new(seed, first.groups.iter().map(|it| it.len()).sum(), rules);
    let (mut names, mut sent) = (first.names(), Vec::<MessageId>::new());
    // Whom a process joins is decided by who proposed first.
    let is_proposal =
        |at: usize| matches!(first.steps[at - 1], Step::Start { .. } | Step::Join { .. });
    while !left.is_empty() {
        let waits = |at: usize, it: usize| {
            before[at].contains(&it) || it < at && is_proposal(it) && is_proposal(at)
        };
        let ready: Vec<_> =
            left.iter().filter(|&&at| !left.iter().any(|&it| waits(at, it))).collect();
        let at = *ready[second.rng.usize(..ready.len())];
        let step = first.steps[at - 1];
        sent.extend(step.message().filter(|_| matches!(step, Step::Send { .. })));
        let renamed = step.try_rename(|old| {
            sent.iter().position(|it| it == old).map(|it| MessageId(it as u16)).ok_or(())
        });
        second.attempt(renamed.unwrap()).then_some(())?;
        left.retain(|&it| it != at);
    }
    let others = second.world.everyone().without(Q);
    for _ in 0..12 {
        let process = others.iter().nth(second.rng.usize(..others.len()))?;
        let mut choices = second.world.steps();
        choices.retain(|it| !matches!(it, Step::Agree(_) | Step::Resend(_)) && it.process() != Q);
        choices.push(Step::Fail(process));
        let step = choices[second.rng.usize(..choices.len())];
        second.attempt(step);
    }
    names.messages = sent.iter().map(|it| names.messages[it.index()].clone()).collect();
    let head = first.text().lines().take(2).collect::<Vec<_>>().join("\n");
    Some(second.steps.iter().fold(head, |text, step| text + "\n" + &step_line(step, &names)))
}

#[test]
fn runs_that_differ_only_outside_the_causal_past_look_the_same() {
    let (mut pairs, mut with_changes) = (0, 0);
    for seed in 0..40 {
        let rules = RuleSet::ALL[(seed / 5) as usize % RuleSet::ALL.len()];
        let first = RandomRun::played(seed, rules, 90);
        let Some(second) = twin(seed, &first, rules) else { continue };
        let mut tabs = at_their_ends([&first.text(), &second]);
        for tab in &mut tabs {
            tab.act(Show::Level(Level::ALL[1 + seed as usize % 3]))
                .act(Show::Headers(seed % 2 == 0));
        }
        assert!(shown(&tabs[0]) != shown(&tabs[1]), "seed {seed}: the runs do not differ");
        tabs.iter_mut().for_each(|tab| _ = tab.act(Show::SeeAs(Some(Q))));
        for (one, other) in pictures(&tabs[0]).iter().zip(pictures(&tabs[1])) {
            assert_same(one, &other, &format!("seed {seed}, an export"));
        }
        for go in
            [Go::Seek(999), Go::Back, Go::PreviousLandmark, Go::Scrub(9), Go::Step, Go::Seek(0)]
        {
            tabs.iter_mut().for_each(|tab| _ = tab.act(go));
            assert_same(&shown(&tabs[0]), &shown(&tabs[1]), &format!("seed {seed}, {go:?}"));
        }
        let sight = tabs[0].sight();
        assert_eq!(sight.end, past_of_q(&first).0.len(), "seed {seed}");
        pairs += 1;
        with_changes += usize::from(sight.trace().record.configurations().len() > 2);
    }
    assert!(pairs >= 25 && with_changes >= 10, "{pairs} pairs, {with_changes} with changes");
}

#[test]
fn q_cannot_tell_whether_p_has_paid() {
    let unpaid = PAID.replace("settle at p;", "");
    let mut tabs = at_their_ends([PAID, &unpaid]);
    assert!(shown(&tabs[0]).contains("pays out 80") && !shown(&tabs[1]).contains("pays out 80"));
    tabs.iter_mut().for_each(|tab| _ = tab.act(Show::SeeAs(Some(Q))));
    assert_same(&shown(&tabs[0]), &shown(&tabs[1]), "at the end");
    assert!(!shown(&tabs[0]).contains("paid out"));

    let sight = tabs[0].sight();
    let cover = CoverText::of(sight.trace(), ProcessId(0), sight.position()).unwrap();
    assert_eq!(cover.silence, "q has heard nothing of p since it sent m.");
    assert_eq!(cover.doubt.unwrap(), "It has not heard whether p delivered m.");
    assert_eq!(CoverText::of(sight.trace(), Q, sight.position()), None);
}

#[test]
fn step_and_back_move_between_the_steps_of_the_observer() {
    let mut tab =
        Tab::on("processes p q r; send p fifo m; receive r m; receive q m; deliver q m; fail p", 0);
    let sentence = |tab: &mut Tab| NarrationView::of(&tab.sight()).sentence.unwrap().to_string();
    tab.act(Show::SeeAs(Some(Q)));
    assert_eq!(sentence(tab.act(Go::Step)), "q receives m. That brings q news of p.");
    assert_eq!(tab.position(), 3);
    assert_eq!(sentence(tab.act(Go::Step)), "q delivers m.");
    assert_eq!(tab.act(Go::Step).notice(), "Nothing more has reached q so far.");
    assert_eq!(tab.act(Go::Back).act(Go::Back).position(), 0);

    // Another process takes the observer's place, and the details lift the cover.
    tab.act(Go::Seek(99)).act(Show::Select(ProcessId(2)));
    assert_eq!(sentence(&mut tab), "r receives m. That brings r news of p.");
    assert!(tab.act(Show::Drawer(Some(Drawer::Details(Detail::Orders)))).sight().is_playable());
}

#[test]
fn a_history_is_seen_without_its_verdict_or_the_rows_that_never_reached_q() {
    let rows = |rest: &str| format!("history; p: send(a) a {rest}; q: a send(b) b");
    let mut tabs = at_their_ends([&rows("b send(c) c"), &rows("crash")]);
    assert!(shown(&tabs[0]) != shown(&tabs[1]));
    tabs.iter_mut().for_each(|tab| _ = tab.act(Show::SeeAs(Some(Q))));
    assert_same(&shown(&tabs[0]), &shown(&tabs[1]), "a history");
    assert_eq!(pictures(&tabs[0]), pictures(&tabs[1]));
    assert_eq!(tabs[0].sight().end, 4);

    // With no sends, the first delivery of a message is no cause of the others.
    let mut tab = Tab::on("history; p: x a b; q: a b", 0);
    assert_eq!(tab.act(Show::SeeAs(Some(Q))).sight().trace().names.messages.len(), 2);
    assert!(shown(&tab).contains("q has heard nothing of p."));
}

#[test]
fn links_and_reloads_keep_the_observer_and_the_headers() {
    let mut tab = Tab::on(PAID, 20);
    let link = tab.act(Show::SeeAs(Some(Q))).act(Show::Headers(true)).sight().link(false);
    assert!(link.contains("#v=2&as=2&headers&at=20&s="), "{link}");
    let before = shown(&tab);
    assert_same(&before, &shown(&Tab::at(&link[SITE.len()..])), "a link");
    assert_same(&before, &shown(tab.pause().reload()), "a reload");

    tab.act(Source::Text(link.replace("as=2", "as=9")));
    assert!(tab.sight().is_playable() && tab.sight().screen.options.headers);
    tab.act(Source::Text(format!("{SITE}#v=1&headers&as=1&practice=40&level=1")));
    assert_eq!(tab.sight().screen.options.seen_as, Some(0));
    assert_eq!(tab.act(Source::Text(PAID.replace(';', "\n"))).sight().screen.options.seen_as, None);
}

#[test]
fn lesson_6_shows_two_runs_as_one_and_then_lifts_the_cover() {
    let mut tab = Tab::at("#lesson=transitional");
    let mut compared = Vec::new();
    for _ in 0..12 {
        tab.act(Go::NextLandmark).act(Study::Respond(Response::Skipped));
        let sight = tab.sight();
        if let Some(other) = sight.compared_trace().filter(|_| sight.pointed.processes.contains(Q))
        {
            compared.push((sight.causal_view().is_some(), sight.trace().record == other.record));
        }
    }
    compared.dedup();
    assert_eq!(compared[..2], [(true, true), (false, false)]);
}
