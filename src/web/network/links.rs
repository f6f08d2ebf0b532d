//! The links as SVG. The pointer finds one by its place, so that many can share an element.

use yew::prelude::*;

use super::drawing::{polygon, translate};
use super::frame::Frame;
use super::sheet::{Opener, Subject};
use crate::diagram::network::{Link, LinkState, Network, Point};
use crate::diagram::shape::path_data;
use crate::model::{ProcessSet, Step};
use crate::web::state::State;
use crate::web::store::Lab;
use crate::web::widgets::kept;

/// Among more processes, working links are thin, and are one path.
const MOST_WITH_ROOM: usize = 5;

#[derive(PartialEq)]
struct Look {
    links: Vec<Link>,
    /// Where each process is.
    centres: Vec<Point>,
    /// The two ends of the link that stands out.
    hovered: ProcessSet,
    point_at: UseStateSetter<ProcessSet>,
    frame: Frame,
    open: Opener,
}

/// `pointed` holds the two ends of the link under the pointer.
pub(super) fn links(
    state: &State,
    layout: &Network,
    pointed: &UseStateHandle<ProcessSet>,
    frame: &Frame,
    open: &Opener,
) -> Html {
    let hovered = match state.hovered {
        Some(Step::Receive(packet) | Step::Lose(packet)) => {
            ProcessSet::only(packet.to).with(state.session.world().source(packet))
        }
        _ => **pointed,
    };
    let look = Look {
        links: layout.links.clone(),
        centres: layout.nodes.iter().map(|node| node.disc.centre).collect(),
        hovered,
        point_at: pointed.setter(),
        frame: frame.clone(),
        open: open.clone(),
    };
    kept(look, draw)
}

fn draw(_: &Lab, look: &Look) -> Html {
    let Look { links, centres, hovered, point_at, frame, open } = look;
    let is_crowded = centres.len() > MOST_WITH_ROOM;
    let stands_alone = |link: &&Link| {
        !is_crowded || link.state != LinkState::Working || link.processes() == *hovered
    };
    let link_under = {
        let (links, frame) = (links.clone(), frame.clone());
        move |event: MouseEvent| Link::nearest(&links, frame.point_of(&event)?)
    };
    let subject =
        |Link { between, ends, .. }| Subject::Link { between, near: ends[0].toward(ends[1], 50) };
    let onclick = open.reform({
        let link_under = link_under.clone();
        move |event| link_under(event).map(subject)
    });
    let point_at = point_at.to_callback();
    let onmousemove = point_at
        .reform(move |event| link_under(event).map_or(ProcessSet::EMPTY, |it| it.processes()));
    let onmouseleave = point_at.reform(|_| ProcessSet::EMPTY);
    let reach: String = links.iter().map(|link| line(link.ends)).collect();
    html! {
        <g class={is_crowded.then_some("crowded")}>
            if is_crowded { <path class="link wire" d={mesh(links, centres)} /> }
            <g>{ links.iter().filter(stands_alone).map(|it| link(it, *hovered)).collect::<Html>() }</g>
            <path class="reach" d={reach} {onclick} {onmousemove} {onmouseleave} />
        </g>
    }
}

fn line([from, to]: [Point; 2]) -> String {
    path_data("M_ _ _ _", &[from.x, from.y, to.x, to.y])
}

/// The working links. A path animates only into one with as many parts, so each other pair has one
/// of no length.
fn mesh(links: &[Link], centres: &[Point]) -> String {
    let mut data = String::new();
    for (p, &from) in centres.iter().enumerate() {
        for (q, &to) in centres.iter().enumerate().skip(p + 1) {
            let works = |link: &Link| {
                link.between.map(|id| id.index()) == [p, q] && link.state == LinkState::Working
            };
            data += &line([from, if links.iter().any(works) { to } else { from }]);
        }
    }
    data
}

fn link(link: &Link, hovered: ProcessSet) -> Html {
    let (kind, mark) = match link.state {
        LinkState::Working => ("working", Html::default()),
        LinkState::OneWay(arrowhead) => ("one-way", polygon("arrowhead", &arrowhead)),
        LinkState::Cut(at) => (
            "cut",
            html! { <path class="cross" d="m-4-4 8 8m0-8-8 8" transform={translate(at)} /> },
        ),
    };
    let class = classes!("link", kind, (link.processes() == hovered).then_some("hovered"));
    html! { <g key={link.processes().0} {class}><path class="wire" d={line(link.ends)} />{ mark }</g> }
}
