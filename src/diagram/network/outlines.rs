//! Who believes that they are together: an outline for each configuration and each proposal. An
//! outline appears empty, and fills as its members join or install it.

use std::cmp::Reverse;

use super::canvas::{Canvas, Layer};
use super::motion::Origin;
use super::region::Region;
use super::{discs, labels};
use crate::diagram::palette::{Colour, Tint};
use crate::diagram::shape::{Dash, Key, Rect, Shape, Tone};
use crate::model::{Configuration, ProcessId, ProcessSet, Step};
use crate::protocol::{Phase, Process, World};

/// Outlines that lie deeper than this share a line with others.
const DEEPEST: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Proposal(ProcessSet),
    /// A proposal on which all its members have agreed.
    Agreement(ProcessSet),
    /// An agreement that a member has left.
    Dead(ProcessSet),
    Configuration(Configuration),
}

#[derive(Clone, Copy)]
struct Outline {
    kind: Kind,
    /// Those who are in it, or wait to be.
    members: ProcessSet,
    /// Those who are in it.
    joined: ProcessSet,
    depth: i32,
}

impl Kind {
    /// Those of its edge and of its fill. Agreeing on a proposal does not make it another shape.
    fn keys(self) -> [Key; 2] {
        match self {
            Self::Proposal(members) | Self::Agreement(members) => {
                ["proposal", "proposal-fill"].map(|role| Key::new(role, members))
            }
            Self::Dead(members) => ["dead", "dead-fill"].map(|role| Key::new(role, members)),
            Self::Configuration(it) => ["configuration", "fill"].map(|role| Key::new(role, it.id)),
        }
    }
}

/// The configurations that have formed, and that `id` has yet to install.
fn awaited(world: &World, id: ProcessId) -> impl Iterator<Item = Configuration> {
    world.process(id).change.formed.into_iter().chain(world.next_regular(id))
}

/// What `id` is in, and then where it is going.
fn kinds(world: &World, id: ProcessId) -> Vec<Kind> {
    let Process { phase, configuration, change, .. } = *world.process(id);
    if phase == Phase::Failed {
        return Vec::new();
    }
    let next = change.formed.or(Some(configuration).filter(Configuration::is_transitional));
    let goal = match phase {
        Phase::Operational => None,
        Phase::Gathering => Some(Kind::Proposal(change.proposal)),
        _ if world.is_in_dead_attempt(id) => Some(Kind::Dead(change.proposal)),
        // One line around the same processes is enough.
        _ if next.is_some_and(|next| next.members == change.proposal) => None,
        _ => Some(
            world.next_regular(id).map_or(Kind::Agreement(change.proposal), Kind::Configuration),
        ),
    };
    [configuration].into_iter().chain(change.formed).map(Kind::Configuration).chain(goal).collect()
}

impl Outline {
    fn of(world: &World, kind: Kind) -> Self {
        let everyone = world.everyone();
        let (members, joined) = match kind {
            Kind::Proposal(members) => (members, world.proposers(members)),
            Kind::Agreement(members) => (members, ProcessSet::EMPTY),
            Kind::Dead(members) => (members, members.filter(|id| kinds(world, id).contains(&kind))),
            Kind::Configuration(shown) => {
                let joined = everyone.filter(|id| world.process(id).configuration == shown);
                (joined | everyone.filter(|id| awaited(world, id).any(|it| it == shown)), joined)
            }
        };
        Self { kind, members, joined, depth: 0 }
    }

    fn is_full_configuration(&self) -> bool {
        self.joined == self.members && matches!(self.kind, Kind::Configuration(_))
    }
}

/// From the outside in. Around the same processes, what is coming lies outside what is there.
fn outlines(world: &World) -> Vec<Outline> {
    let mut all: Vec<Kind> = world.everyone().iter().flat_map(|id| kinds(world, id)).collect();
    all.sort_unstable();
    all.dedup();
    let mut found: Vec<Outline> = all.into_iter().map(|kind| Outline::of(world, kind)).collect();
    found.sort_by_key(|it| (Reverse(it.members.len()), it.is_full_configuration()));
    for index in 0..found.len() {
        let members = found[index].members;
        let outer = found[..index].iter().filter(|it| !(it.members & members).is_empty());
        found[index].depth = outer.map(|it| it.depth + 1).max().unwrap_or(0).min(DEEPEST);
    }
    found
}

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let mut all = outlines(canvas.world);
    // That an attempt is dead is a reason why it waits.
    for outline in all.iter_mut().filter(|_| !canvas.look.gives_reasons) {
        if let Kind::Dead(members) = outline.kind {
            (outline.kind, outline.joined) = (Kind::Agreement(members), ProcessSet::EMPTY);
        }
    }
    let mut named = Vec::new();
    for outline in &all {
        let region = Region::around(canvas.plan, outline.members, outline.depth);
        draw_outline(canvas, outline, &region, &all);
        if let Kind::Configuration(configuration) = outline.kind {
            named.push((outline, configuration, region));
        }
    }
    // The smallest have the fewest places for a label, and one that nobody is in can do without.
    named.sort_by_key(|(outline, ..)| (outline.joined.is_empty(), outline.members.len()));
    for (outline, configuration, region) in named {
        labels::draw(canvas, configuration, outline.joined, &region);
    }
}

fn draw_outline(canvas: &mut Canvas<'_>, outline: &Outline, region: &Region, all: &[Outline]) {
    let Outline { kind, members, joined, depth } = *outline;
    let is_rival = |other: &Outline| {
        let is_change = !matches!(other.kind, Kind::Configuration(_));
        is_change && other.members != members && !(other.members & members).is_empty()
    };
    let (fill, tone, colour, tenths, dash) = match kind {
        Kind::Proposal(_) => {
            let own = joined.first().filter(|_| all.iter().any(is_rival)).map(Colour::Process);
            let colour = own.unwrap_or(Colour::Accent);
            (colour, Tone::Sheer, colour, 18, Dash::Dashed)
        }
        Kind::Agreement(_) => (Colour::Accent, Tone::Sheer, Colour::Accent, 20, Dash::Solid),
        Kind::Dead(_) => (Colour::Bad, Tone::Sheer, Colour::Bad, 24, Dash::Dotted),
        Kind::Configuration(configuration) => {
            let tint = Tint::of(canvas.moment.run.history(), &configuration);
            let dash = if configuration.is_transitional() { Dash::Dashed } else { Dash::Solid };
            let tenths = if joined == members { 15 } else { 26 };
            (Colour::Fill(tint), Tone::Plain, Colour::Edge(tint), tenths, dash)
        }
    };
    let (path, [edge_key, fill_key]) = (region.path(), kind.keys());
    canvas.board.note_lines(region.boxes.iter().flat_map(|&area| {
        let Rect { left, top, right, bottom } = area;
        [
            Rect { right: left, ..area },
            Rect { left: right, ..area },
            Rect { bottom: top, ..area },
            Rect { top: bottom, ..area },
        ]
    }));
    if !joined.is_empty() {
        let area = if joined == members {
            path.clone()
        } else {
            Region::around(canvas.plan, joined, depth).path()
        };
        let layer = if tone == Tone::Plain { Layer::Fills } else { Layer::Edges };
        canvas.add(layer, Shape::path(fill_key, area).filled(fill).toned(tone));
        if let Some(first) = joined.first() {
            canvas.comes_from(fill_key, Origin::IfNew(discs::key(first)));
        }
    }
    let edge = Shape::path(edge_key, path).stroked(colour, tenths).dashed(dash);
    canvas.add(Layer::Edges, edge);
    if let Some(origin) = origin(canvas, outline) {
        canvas.comes_from(edge_key, Origin::IfNew(origin));
    }
    for (index, pair) in region.pieces.windows(2).enumerate() {
        let tie = canvas.board.bow(pair[0], pair[1]).path();
        let tie = Shape::path(Key::new("tie", (edge_key, index)), tie);
        canvas.add(Layer::Edges, tie.stroked(colour, 2 * tenths).dashed(dash));
    }
}

/// What an outline grows out of, or shrinks from, when it appears.
fn origin(canvas: &Canvas<'_>, outline: &Outline) -> Option<Key> {
    let last = canvas.last?;
    Some(match (outline.kind, last) {
        (Kind::Configuration(formed), Step::Close(_)) => {
            let left = canvas.world.process(formed.members.first()?).configuration;
            Kind::Configuration(left).keys()[0]
        }
        _ => discs::key(last.process()),
    })
}
