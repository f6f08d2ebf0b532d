//! The menu that does what dragging a process or clicking a link does.

use yew::prelude::*;

use crate::diagram::network::{components, regroup};
use crate::model::{ProcessId, ProcessSet, Step};
use crate::narration::{Scene, Sentence, say};
use crate::protocol::Phase;
use crate::syntax::step_line;
use crate::web::state::Action;
use crate::web::store::Lab;
use crate::web::widgets::{Menu, MenuItem, inert, process_name, when_shown};

/// The step that cuts, or restores, the way from `from` to `to`, and what to call it. A process
/// receives from those that it reaches, so it is the set of `to` that changes.
pub(super) fn toggle(scene: &Scene<'_>, from: ProcessId, to: ProcessId) -> (Sentence, Step) {
    let reachable = scene.world.process(to).reachable.with(to);
    let (verb, reachable) = if scene.world.reaches(to, from) {
        ("Cut", reachable.without(from))
    } else {
        ("Restore", reachable.with(from))
    };
    (
        say!(scene.naming, "{verb} {from} → {to}", verb, from, to),
        Step::Change { process: to, reachable },
    )
}

pub(super) fn menu(lab: &Lab) -> Html {
    let state = lab.state();
    let names = state.session.run().names();
    html! {
        if names.processes.len() > 1 {
            <Menu button_class="compact" label={html! { <span>{ "Links of " }{ process_name(names, state.selected) }</span> }}>
                { when_shown(lab, items) }
            </Menu>
        }
    }
}

fn items(lab: &Lab) -> Html {
    let state = lab.state();
    let (scene, p) = (state.session.scene(), state.selected);
    let (naming, world) = (scene.naming, scene.world);
    let alive = world.everyone() - world.in_phase(Phase::Failed);
    let mut moves = Vec::new();
    let mut offer = |label, process, company| {
        moves.extend(regroup(world, naming.names, process, company).map(|line| (label, line)));
    };
    offer(say!(naming, "Cut {p} off from everyone", p), p, ProcessSet::EMPTY);
    let groups: Vec<_> = components(world).into_iter().filter(|it| it.is_subset(alive)).collect();
    for &others in &groups {
        offer(say!(naming, "Move {p} to {others}", p, others), p, others);
    }
    if let Some(first) = alive.first().filter(|_| groups.len() > 2) {
        offer(say!(naming, "Join everyone up"), first, alive);
    }
    for other in world.everyone().without(p).iter() {
        for (from, to) in [(other, p), (p, other)] {
            let (label, step) = toggle(&scene, from, to);
            moves.push((label, step_line(&step, naming.names)));
        }
    }
    let item = |(label, line): (Sentence, String)| {
        html! { <MenuItem detail={line.clone()} onclick={lab.on(Action::Play(line))}>{ inert(&label) }</MenuItem> }
    };
    moves.into_iter().map(item).collect()
}
