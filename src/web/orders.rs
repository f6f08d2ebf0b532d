//! The Orders panel: the causal constraints as a graph, and each configuration's total order.

use web_sys::Element;
use yew::prelude::*;

use super::browser::{aria, find};
use super::guarantees::{HIDDEN, events_so_far};
use super::state::Action;
use super::store::{Lab, use_lab};
use super::widgets::{Button, Icon, Panel, kept, process_class, prose};
use crate::diagram::orders::{Edge, GAP, LABEL_FONT, Node, Page, Row};
use crate::diagram::text::subscript;
use crate::model::{MessageId, RuleSet};
use crate::narration::{Sentence, say};

/// In pixels: the room for arches above the messages, and the height of a message.
const HEADROOM: i32 = 26;
const NODE_HEIGHT: i32 = 24;
const WIDEST_CONFIGURATION: i32 = 110;
const WIDEST_PLACE: i32 = 90;

#[component]
pub(super) fn Orders() -> Html {
    let lab = use_lab();
    let state = lab.state();
    let session = &state.session;
    let sent = session.world().catalog().len();
    let chosen = state.highlighted.filter(|message| message.index() < sent);
    let (generation, body) = (session.generation(), use_node_ref());
    use_effect_with((body.clone(), generation, sent, chosen, state.concealed), |(body, ..)| {
        body.cast::<Element>().iter().for_each(scroll_to_chosen);
    });
    kept((events_so_far(&state), chosen, body), |lab, &(_, chosen, ref body)| {
        let state = lab.state();
        let note = |text: &str| (Html::default(), muted(text));
        let (tools, content) = match state.session.world().catalog().len() {
            _ if state.concealed => note(HIDDEN),
            0 => note("SEND some messages to see which must come before which."),
            _ => {
                let page = Page::lay_out(state.session.moment(), chosen);
                (pager(lab, &page), content(lab, &page, chosen))
            }
        };
        let panel = Panel::new("Orders", "orders", tools);
        Panel { body: body.clone(), focusable: true, ..panel }.around(content)
    })
}

fn muted(text: &str) -> Html {
    html! { <p class="muted">{ prose(text.into()) }</p> }
}

/// Brings the chosen message into view if it is not, or else the latest.
fn scroll_to_chosen(body: &Element) {
    let Some(graph) = find(body, ".graph-window") else { return };
    let Some(chosen) = find(&graph, "[aria-pressed=true]") else {
        return graph.set_scroll_left(i32::MAX / 2);
    };
    let (window, chosen) = (graph.get_bounding_client_rect(), chosen.get_bounding_client_rect());
    if chosen.left() < window.left() || chosen.right() > window.right() {
        graph.set_scroll_left(graph.scroll_left() + (chosen.right() - window.right()) as i32 + 8);
    }
}

/// A page is turned by choosing the message just beyond it.
fn pager(lab: &Lab, page: &Page<'_>) -> Html {
    let sent = lab.state().session.world().catalog().len();
    let (start, end) = (page.messages.start, page.messages.end);
    if page.messages.len() == sent {
        return "click one for its past".into();
    }
    let turn = |label: &'static str, icon: Icon, to: Option<usize>| {
        let refusal = to.is_none().then(|| Sentence::from("There are no more messages that way."));
        let onclick = lab.on(Action::Highlight(to.map(|index| MessageId(index as u16))));
        html! { <Button class="compact" {label} {refusal} {onclick}>{ icon.html() }</Button> }
    };
    html! {
        <>
            { format!("messages {}–{end} of {sent}", start + 1) }
            { turn("Earlier messages", Icon::Back, start.checked_sub(1)) }
            { turn("Later messages", Icon::Forward, (end < sent).then_some(end)) }
        </>
    }
}

fn content(lab: &Lab, page: &Page<'_>, chosen: Option<MessageId>) -> Html {
    let state = lab.state();
    let scene = state.session.scene();
    let legend = if page.edges.iter().any(|edge| edge.is_overlooked) {
        "An arrow means “comes before”. A dashed one is a gap: these rules do not enforce it."
    } else {
        "An arrow means “comes before”."
    };
    let past = chosen.map_or_else(|| legend.into(), |it| scene.past(it));
    let is_flat = page.edges.iter().all(|edge| edge.span() == 1);
    let heading = match (page.rows.is_empty(), scene.world.rules()) {
        (true, RuleSet::Strict) => "Total order: empty until an agreed or safe message is sent",
        (true, _) => "Total order: empty until an agreed or safe message is delivered",
        (false, RuleSet::Strict) => "Total order, fixed as messages are sent",
        (false, _) => "Total order, fixed by each first delivery",
    };
    html! {
        <>
            <div class="graph-window">
                <div
                    class={classes!("graph", chosen.map(|_| "has-chosen"), is_flat.then_some("flat"))}
                    style={format!("gap:{GAP}px;padding:{HEADROOM}px 0 0 {}px", page.nodes[0].left)}
                    role="group"
                    aria-label="Messages, in the order sent"
                >
                    <svg aria-hidden="true">{ page.edges.iter().map(|edge| arrow(page, edge)).collect::<Html>() }</svg>
                    { page.nodes.iter().map(|it| node(lab, it)).collect::<Html>() }
                </div>
            </div>
            <p class="past">{ prose(past) }</p>
            { muted(heading) }
            { page.rows.iter().map(|it| row(lab, it)).collect::<Html>() }
        </>
    }
}

fn node(lab: &Lab, node: &Node) -> Html {
    let mode = lab.state().session.run().history().message(node.message).mode;
    html! {
        <div
            class={classes!("graph-node", node.is_lit.then_some("lit"))}
            style={format!("width:{}px", node.width)}
        >
            { message(lab, node.message, &node.label, false) }
            <small>{ mode.name() }</small>
        </div>
    }
}

/// Neighbours are joined by a straight arrow, and others by an arch that is higher the longer it is.
fn arrow(page: &Page<'_>, edge: &Edge) -> Html {
    let (to, from) = (&page.nodes[edge.to], edge.from.map(|index| &page.nodes[index]));
    let span = edge.span();
    let (line, head) = if span == 1 {
        let (start, y) = (from.map_or(0, |it| it.left + it.width), HEADROOM + NODE_HEIGHT / 2);
        (format!("M{start} {y}H{}", to.left - 6), format!("M{} {y}l-7-4v8z", to.left))
    } else {
        let end = to.left + to.width / 2 - 6;
        let peak = (HEADROOM - 10 - 4 * span as i32).max(-3);
        let (x, y) = from.map_or((0, peak.max(2)), |it| (it.left + it.width / 2 + 6, HEADROOM));
        let line = format!("M{x} {y}C{x} {peak} {end} {peak} {end} {}", HEADROOM - 6);
        (line, format!("M{end} {HEADROOM}l-4-7h8z"))
    };
    let class =
        classes!("edge", to.is_lit.then_some("lit"), edge.is_overlooked.then_some("overlooked"));
    html! { <g {class}><path d={line} /><path d={head} /></g> }
}

fn row(lab: &Lab, &Row { order, ref places }: &Row<'_>) -> Html {
    let state = lab.state();
    let (naming, c) = (state.session.run().naming(), order.configuration);
    let (number, later) = (naming.history.number(c.id), order.len() - places.end);
    let place = |place: usize| {
        let m = order.message(place);
        let label = LABEL_FONT.shorten(naming.names.message(m), WIDEST_PLACE);
        message(lab, m, &label, place < order.copied.len())
    };
    let more = |count: usize, side: &str, place: usize| {
        let onclick = lab.on(Action::Highlight(Some(order.message(place))));
        html! { <Button class="compact quiet" {onclick}>{ format!("{count} {side}") }</Button> }
    };
    let copied = order.copied.len();
    let template =
        if copied > 0 { "Order of {c}, which copied the first {copied}" } else { "Order of {c}" };
    let name = say!(naming, template, c, copied).to_string();
    html! {
        <div class="order row" role="group" aria-label={name.clone()}>
            <span class={classes!("order-of", c.is_transitional().then_some("transitional"))} title={name}>
                { LABEL_FONT.shorten_configuration(naming.names, &c, WIDEST_CONFIGURATION) + &subscript(number) }
            </span>
            { (places.start > 0).then(|| more(places.start, "earlier", places.start - 1)) }
            { places.clone().map(place).collect::<Html>() }
            if later > 0 { { more(later, "later", places.end) } }
        </div>
    }
}

fn message(lab: &Lab, m: MessageId, label: &str, is_copied: bool) -> Html {
    let state = lab.state();
    let (naming, is_chosen) = (state.session.run().naming(), state.highlighted == Some(m));
    let sent = naming.history.message(m);
    let (p, mode, c) = (sent.sender, sent.mode, sent.configuration);
    html! {
        <button
            type="button"
            class={classes!("ordered", process_class(p), is_copied.then_some("copied"))}
            title={say!(naming, "{p} sent the {mode} message {m} in {c}", p, mode, m, c).to_string()}
            aria-pressed={aria(is_chosen)}
            onclick={lab.on(Action::Highlight((!is_chosen).then_some(m)))}
        >
            { label }
        </button>
    }
}
