//! The processes as SVG, each with its configuration and its phase.

use yew::prelude::*;

use super::drag::Drag;
use super::drawing::{capsule, on_press, text, translate};
use crate::diagram::network::{Area, Network, Node, Point};
use crate::model::{ConfigurationId, ProcessId, Step};
use crate::protocol::Phase;
use crate::web::browser::aria;
use crate::web::state::{Action, State};
use crate::web::store::Lab;
use crate::web::widgets::{kept, process_class};

/// For each process, its configuration, and how many of its configurations have been announced.
#[derive(Default)]
pub(super) struct Announcements(Vec<(ConfigurationId, u32)>);

impl Announcements {
    pub(super) fn update(&mut self, state: &State) {
        let world = state.session.world();
        let now = |id: ProcessId| {
            let configuration = world.process(id).configuration.id;
            let (before, count) = self.0.get(id.index()).copied().unwrap_or((configuration, 0));
            (configuration, count + u32::from(before != configuration && !state.has_sought))
        };
        self.0 = world.everyone().iter().map(now).collect();
    }
}

#[derive(PartialEq)]
struct Look {
    id: ProcessId,
    node: Node,
    phase: Phase,
    description: String,
    is_transitional: bool,
    announced: u32,
    is_selected: bool,
    is_acting: bool,
    /// Where it has been dragged to.
    held: Option<Point>,
    pointer: Callback<(ProcessId, PointerEvent)>,
}

pub(super) fn nodes(state: &State, layout: &Network, drag: &Drag, news: &Announcements) -> Html {
    let (world, names, scene) =
        (state.session.world(), state.session.run().names(), state.session.scene());
    let acting = match state.hovered {
        Some(Step::Agree(member)) => world.process(member).change.proposal,
        hovered => hovered.iter().map(Step::process).collect(),
    };
    let node = |id: ProcessId| {
        let process = world.process(id);
        let description = format!(
            "{} {}, in {}, and reaches {}",
            names.process(id),
            scene.activity(id),
            names.configuration(&process.configuration),
            names.set(process.reachable),
        );
        let look = Look {
            id,
            node: layout.nodes[id.index()].clone(),
            phase: process.phase,
            description,
            is_transitional: process.configuration.is_transitional(),
            announced: news.0[id.index()].1,
            is_selected: id == state.selected,
            is_acting: acting.contains(id),
            held: drag.held.filter(|(held, _)| *held == id).map(|(_, at)| at),
            pointer: drag.pointer.clone(),
        };
        kept(look, draw)
    };
    html! {
        <g>
            <pattern id="network-hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                <path class="hatch-ground" d="M0 0h6v6H0z" />
                <path class="hatch-line" d="M0 0h2v6H0z" />
            </pattern>
            { world.everyone().iter().map(node).collect::<Html>() }
        </g>
    }
}

fn draw(lab: &Lab, look: &Look) -> Html {
    let Look { id, ref node, phase, held, .. } = *look;
    let origin = node.disc.centre;
    let class = classes!(
        "node",
        process_class(id),
        held.map(|_| "held"),
        (phase == Phase::Failed).then_some("failed"),
        phase.is_changing().then_some("changing"),
        look.is_acting.then_some("hovered"),
    );
    let select = lab.on(Action::Select(id));
    let pointer = look.pointer.reform(move |event| (id, event));
    // A new key restarts the animation.
    let announced = node.configuration.as_ref().map(|caption| {
        let patch = if look.is_transitional { "patch transitional" } else { "patch" };
        html! {
            <g key={look.announced} class="announced">
                { capsule(patch, Area { width: caption.area.width + 4, ..caption.area }, origin) }
                { text("configuration", caption, origin) }
            </g>
        }
    });
    html! {
        <g
            {class}
            transform={translate(held.unwrap_or(origin))}
            role="button"
            tabindex="0"
            aria-pressed={aria(look.is_selected)}
            data-process={lab.state().session.run().names().process(id).to_owned()}
            onkeydown={on_press(&select)}
            onclick={select.reform(|_| ())}
            onpointerdown={&pointer}
            onpointermove={&pointer}
            onpointerup={&pointer}
            onpointercancel={pointer}
        >
            <title>{ &look.description }</title>
            { capsule("halo", node.disc.grown(4), origin) }
            { capsule("disc", node.disc, origin) }
            { text("name", &node.name, origin) }
            <g>{ announced.into_iter().collect::<Html>() }</g>
            if let Some(phase) = &node.phase { { text("phase", phase, origin) } }
        </g>
    }
}
