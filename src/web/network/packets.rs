//! The packets in flight as SVG, and their movement when one is sent, received or lost.

use yew::prelude::*;

use super::drawing::{capsule, on_press, polygon, text, translate};
use super::sheet::{Opener, Subject};
use crate::diagram::network::{Area, Caption, Network, PACKET_FONT, Point, Stack};
use crate::model::{MessageSet, Packet, ProcessId, Step};
use crate::narration::say;
use crate::play::Session;
use crate::web::state::Action;
use crate::web::store::Lab;
use crate::web::widgets::process_class;

fn last_step(session: &Session) -> Option<Step> {
    Some(session.run().history().steps()[session.position().checked_sub(1)?])
}

fn pill(label: &str, area: Area) -> Html {
    let caption = Caption { text: label.to_owned(), font: PACKET_FONT, area };
    html! { <>{ capsule("pill", area, area.centre) }{ text("label", &caption, area.centre) }</> }
}

/// If the run has just `stepped`, the packets that the step made set out from their source.
pub(super) fn stacks(lab: &Lab, layout: &Network, stepped: bool, open: &Opener) -> Html {
    let state = lab.state();
    let (session, world, scene) = (&state.session, state.session.world(), state.session.scene());
    let broadcast = last_step(session).filter(|_| stepped).and_then(|step| match step {
        Step::Send { process, message, .. } => Some((process, message, None)),
        Step::Ack { process, message } => Some((process, message, Some(process))),
        _ => None,
    });
    let stack = |stack: &Stack| {
        let Stack { route, first, count, area, .. } = *stack;
        let to = route.to;
        let sender = broadcast.and_then(|(sender, message, acker)| {
            let packet = Packet { message, acker, to };
            (world.process(to).inbound.contains(packet) && route.carries(world, packet))
                .then_some(sender)
        });
        let way_back = sender.map(|sender| {
            let Point { x, y } = layout.nodes[sender.index()].disc.centre - area.centre;
            format!("--source:{x}px {y}px")
        });
        // Two names for one animation, so that it restarts at consecutive steps.
        let setting_out =
            sender.map(|_| ["setting-out", "setting-out-again"][session.position() % 2]);
        let is_hovered = matches!(state.hovered, Some(Step::Receive(packet) | Step::Lose(packet))
            if route.carries(world, packet));
        let is_highlighted = state.highlighted.is_some_and(|it| route.messages(world).contains(it));
        let class = classes!(
            "packet",
            setting_out,
            stack.source.map(process_class),
            stack.only_acks.then_some("ack"),
            is_hovered.then_some("hovered"),
            is_highlighted.then_some("highlighted"),
        );
        let sole_fate =
            match [Step::Receive(first), Step::Lose(first)].map(|it| world.is_enabled(it)) {
                _ if count > 1 || state.concealed => None,
                [true, false] => Some(Step::Receive(first)),
                [false, true] => Some(Step::Lose(first)),
                _ => None,
            };
        let (press, description) = match sole_fate {
            Some(step) => (
                lab.on(Action::Take(step)),
                say!(scene.naming, "Packet: {step}", step = scene.label(step)),
            ),
            None => {
                let template = if count == 1 {
                    "Packet: {it}, on its way to {to}"
                } else {
                    "{count} packets on their way to {to}"
                };
                let subject = Subject::Packets { route, near: area.centre };
                (
                    open.reform(move |()| Some(subject)),
                    say!(scene.naming, template, count, to, it = scene.packet(first)),
                )
            }
        };
        html! {
            <g
                key={u32::from(route.from.0) << 4 | u32::from(to.0)}
                {class}
                transform={translate(area.centre)}
                style={way_back}
                role="button"
                tabindex="0"
                data-packets={count.to_string()}
                onkeydown={on_press(&press)}
                onclick={press.reform(|_| ())}
            >
                <title>{ description.to_string() }</title>
                { polygon("pointer", &stack.pointer) }
                { pill(&stack.label, area) }
            </g>
        }
    };
    html! { <g>{ layout.stacks.iter().map(stack).collect::<Html>() }</g> }
}

/// A packet that the last step took off the wire. It is shown only while it moves.
pub(super) struct Departure {
    source: ProcessId,
    is_ack: bool,
    label: String,
    area: Area,
    /// Where it is received, unless it is lost.
    destination: Option<Point>,
}

impl Departure {
    pub(super) fn of(session: &Session, layout: &Network, stacks_before: &[Stack]) -> Option<Self> {
        let step @ (Step::Receive(packet) | Step::Lose(packet)) = last_step(session)? else {
            return None;
        };
        let world = session.world();
        let stack = stacks_before.iter().find(|stack| stack.route.carries(world, packet))?;
        let (label, area) = Stack::single(session.run().names(), packet);
        Some(Self {
            source: world.source(packet),
            is_ack: packet.acker.is_some(),
            label,
            area: Area { centre: stack.area.centre, ..area },
            destination: matches!(step, Step::Receive(_))
                .then(|| layout.nodes[packet.to.index()].disc.centre),
        })
    }

    pub(super) fn html(&self, position: usize) -> Html {
        let way = self.destination.map_or(Point { x: 0, y: 28 }, |to| to - self.area.centre);
        let class = classes!(
            "packet",
            "departing",
            process_class(self.source),
            self.is_ack.then_some("ack")
        );
        let moving = html! {
            <g key={position} {class} transform={translate(way)}>
                { pill(&self.label, self.area) }
                if self.destination.is_none() {
                    <path class="cross" d="m-9-9 18 18m0-18-18 18" />
                }
            </g>
        };
        html! { <g aria-hidden="true" transform={translate(self.area.centre)}>{ Html::from_iter([moving]) }</g> }
    }
}
