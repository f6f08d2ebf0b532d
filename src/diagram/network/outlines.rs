//! Who believes that they are together: an outline for each configuration and each proposal. An
//! outline appears empty, and fills as its members join or install it.

use std::cmp::Reverse;

use super::canvas::{Canvas, Layer, MIDDLE, body, centred, halo};
use super::motion::Origin;
use super::region::Region;
use super::{cracks, discs};
use crate::diagram::account::after_label;
use crate::diagram::palette::{Colour, Tint};
use crate::diagram::shape::{Dash, Key, Point, Rect, Shape, Target, Tone};
use crate::diagram::text::subscript;
use crate::model::{Configuration, Event, Policy, ProcessId, ProcessSet, Step, Timed};
use crate::protocol::{Phase, Process, World};
use crate::replicas::{Bank, Standing};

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
    let all = outlines(canvas.world);
    let mut labels = Vec::new();
    for outline in &all {
        let region = Region::around(canvas.plan, outline.members, outline.depth);
        draw_outline(canvas, outline, &region, &all);
        if let Kind::Configuration(configuration) = outline.kind {
            labels.push((outline, configuration, region));
        }
    }
    // The smallest have the fewest places for a label, and one that nobody is in can do without.
    labels.sort_by_key(|(outline, ..)| (outline.joined.is_empty(), outline.members.len()));
    for (outline, configuration, region) in labels {
        label(canvas, outline, configuration, &region);
    }
}

fn draw_outline(canvas: &mut Canvas<'_>, outline: &Outline, region: &Region, all: &[Outline]) {
    let Outline { kind, members, joined, depth } = *outline;
    let is_rival = |other: &Outline| matches!(other.kind, Kind::Proposal(set) if set != members && !(set & members).is_empty());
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

/// What may follow a label in a run with an account, the longest first.
fn standing(canvas: &Canvas<'_>, outline: &Outline, shown: Configuration) -> Vec<&'static str> {
    let has_primaries = |bank: &Bank<'_>| bank.account().policy != Policy::Eager;
    let bank = canvas.moment.bank().filter(has_primaries).filter(|_| !shown.is_transitional());
    match bank.map(|bank| bank.standing(shown.id)) {
        Some(Standing::Untransferred) if !outline.joined.is_empty() => vec!["· no transfer yet"],
        Some(standing) => {
            let star = (standing == Standing::Primary).then_some("★");
            after_label(standing).into_iter().chain(star).collect()
        }
        None => Vec::new(),
    }
}

fn label(
    canvas: &mut Canvas<'_>,
    outline: &Outline,
    configuration: Configuration,
    region: &Region,
) {
    let (history, position) = (canvas.moment.run.history(), canvas.moment.state.position);
    let has_namesake = Timed::until(history.configurations(), position).iter().any(|other| {
        let (other, own) = (other.what, configuration);
        other.id != own.id
            && other.members == own.members
            && other.is_transitional() == own.is_transitional()
    });
    let number =
        if has_namesake { subscript(history.number(configuration.id)) } else { String::new() };
    let standing = standing(canvas, outline, configuration);
    let spacing = canvas.plan.spacing;
    let (font, height) = (spacing.label, spacing.label_height);
    let padding = height * 2 / 3;
    let cracks = cracks::areas(canvas.plan);
    let on_edge = |area: Rect, y: i32, may_cross: bool| {
        let room = area.width() - padding - font.width(&number);
        let text = font.shorten_configuration(canvas.names, &configuration, room) + &number;
        let mut longer = standing.iter().map(|words| format!("{text} {words}"));
        let text = longer.find(|it| font.width(it) + padding <= area.width()).unwrap_or(text);
        let width = font.width(&text) + padding;
        let slack = ((area.width() - width) / 2 - spacing.corner / 2).max(0);
        let shifts = [0, slack / 2, -slack / 2, slack, -slack];
        let places =
            shifts.map(|x| Rect::around(Point::new(area.centre().x + x, y), width, height));
        let suits = |place: &Rect| {
            canvas.board.is_free(*place)
                && (may_cross || !cracks.iter().any(|it| it.overlaps(*place)))
        };
        places.into_iter().find(suits).map(|place| (text, place))
    };
    let mut boxes = region.boxes.clone();
    boxes.sort_by_key(|area| area.top);
    let plots = outline.joined.iter().map(|id| canvas.plan.seat(id).plot);
    let tops = boxes.iter().map(|&area| (area, area.top, false));
    let own_tops = plots.map(|plot| (plot, plot.top, true));
    let bottoms = boxes.iter().rev().map(|&area| (area, area.bottom, false));
    let mut edges = tops.chain(own_tops).chain(bottoms);
    let Some((text, place)) = edges.find_map(|(area, y, may_cross)| on_edge(area, y, may_cross))
    else {
        return;
    };
    let (tint, area) = (Tint::of(history, &configuration), body(Point::new(place.width(), height)));
    let is_marked = canvas.look.marked.configurations.contains(&configuration.id);
    let is_news = history.events_at(position).iter().any(|event| {
        matches!(event.what, Event::Installed { configuration: it, .. } | Event::Recovered { configuration: it, .. } | Event::Transferred { configuration: it } if it == configuration)
    });
    let pill = Shape::rounded("pill", area, height);
    let (pill, ink) = if is_news {
        (pill.filled(Colour::Label(tint)), Colour::Paper)
    } else {
        let dash = if outline.joined.is_empty() { Dash::Short } else { Dash::Solid };
        (
            pill.filled(Colour::Paper).stroked(Colour::Edge(tint), 15).dashed(dash),
            Colour::Label(tint),
        )
    };
    let mut shapes = Vec::from_iter(is_marked.then(|| halo(area, height)));
    shapes.extend([pill, centred("label", MIDDLE, font, text, ink)]);
    let group =
        Shape::group(Key::new("configuration-name", configuration.id), place.centre(), shapes);
    canvas.board.take(place);
    canvas.add(Layer::Things, group.targeting(Target::Configuration(configuration.id)));
}
