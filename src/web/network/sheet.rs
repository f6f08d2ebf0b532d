//! What opens over the drawing when a click has several meanings.

use yew::prelude::*;

use super::drawing::on_keys;
use super::moves::toggle;
use crate::diagram::network::{Point, Route};
use crate::model::{Packet, ProcessId, Step};
use crate::narration::say;
use crate::web::browser::{find, focus, focused};
use crate::web::state::Action;
use crate::web::store::Lab;
use crate::web::widgets::{Button, Icon, inert};

/// Opens the sheet on a subject, or closes it.
pub(super) type Opener = Callback<Option<Subject>>;

/// The rest of a deeper stack appears as these leave it.
const MOST_LISTED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Packets { route: Route, near: Point },
    Link { between: [ProcessId; 2], near: Point },
}

/// Nothing, once the last packet of its stack has gone.
pub(super) fn html(lab: &Lab, subject: Subject, size: Point, open: &Opener) -> Option<Html> {
    let state = lab.state();
    let scene = state.session.scene();
    let (naming, world) = (scene.naming, scene.world);
    let button = |content: Html, step: Step| {
        let refusal = (!state.concealed && !world.is_enabled(step)).then(|| scene.why(step));
        html! { <Button class="compact" {refusal} onclick={lab.on(Action::Take(step))}>{ content }</Button> }
    };
    let (near, heading, rows): (_, _, Html) = match subject {
        Subject::Packets { route, near } => {
            let row = |packet: Packet| {
                html! {
                    <li>
                        <span>{ inert(&scene.packet(packet)) }</span>
                        { button("Receive".into(), Step::Receive(packet)) }
                        { button("Lose".into(), Step::Lose(packet)) }
                    </li>
                }
            };
            let (count, to) = (route.count(world), route.to);
            if count == 0 {
                open.emit(None);
                return None;
            }
            let heading = say!(naming, "{count} on the way to {to}", count, to);
            (near, heading, route.packets(world).take(MOST_LISTED).map(row).collect())
        }
        Subject::Link { between: [p, q], near } => {
            let row = |(from, to)| {
                let template = if world.reaches(to, from) {
                    "{to} receives from {from}"
                } else {
                    "{to} does not reach {from}"
                };
                let (label, step) = toggle(&scene, from, to);
                let label = html! { <span>{ inert(&label) }</span> };
                html! { <li><span>{ inert(&say!(naming, template, from, to)) }</span>{ button(label, step) }</li> }
            };
            (
                near,
                say!(naming, "The link between {p} and {q}", p, q),
                [(p, q), (q, p)].map(row).into_iter().collect(),
            )
        }
    };
    Some(html! {
        <Sheet low={2 * near.y < size.y} name={heading.to_string()} onclose={open.reform(|()| None)}>
            <strong>{ inert(&heading) }</strong>
            <ul class="plain-list">{ rows }</ul>
        </Sheet>
    })
}

#[derive(PartialEq, Properties)]
struct SheetProps {
    /// At the foot of the panel rather than its head, whichever leaves the subject in view.
    low: bool,
    name: AttrValue,
    onclose: Callback<()>,
    children: Html,
}

#[component]
fn Sheet(props: &SheetProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = focused();
        focus(node.cast().and_then(|sheet| find(&sheet, "button")));
        || focus(opener)
    });
    let onkeydown = on_keys(&["Escape"], &props.onclose);
    html! {
        <div ref={node} class={classes!("sheet", props.low.then_some("low"))} role="group" aria-label={&props.name} {onkeydown}>
            { props.children.clone() }
            <Button class="quiet compact close" label="Close" onclick={&props.onclose}>{ Icon::Close.html() }</Button>
        </div>
    }
}
