//! Where each process stands, and how much of its name, configuration and phase fits there.

use super::{Area, Point};
use crate::diagram::text::Font;
use crate::model::{Names, ProcessId, ProcessSet};
use crate::protocol::{Phase, Process, World};

const MARGIN: i32 = 4;
/// Beside each disc, room for a count of the packets that fit nowhere else.
pub(super) const BADGE: Point = Point { x: 26, y: 18 };
/// A caption is of no use in less room than this.
const NARROWEST: i32 = 78;
const WIDEST: i32 = 190;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub text: String,
    pub font: Font,
    pub area: Area,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// A circle, or a capsule around a long name.
    pub disc: Area,
    pub name: Caption,
    pub configuration: Option<Caption>,
    pub phase: Option<Caption>,
}

impl Node {
    pub fn captions(&self) -> impl Iterator<Item = &Caption> {
        self.configuration.iter().chain(&self.phase)
    }

    pub(super) fn badge(&self) -> Area {
        let x = (self.name.area.width + BADGE.x + 1) / 2 + 1;
        let centre = self.disc.centre + Point { x: x.max(self.disc.width / 2 + 4), y: 0 };
        Area { centre, width: BADGE.x, height: BADGE.y }
    }
}

/// The sizes of every node. Each of [`SCALES`] is tried in turn, until the nodes keep clear of one
/// another.
#[derive(Clone, Copy)]
struct Scale {
    radius: i32,
    text: i32,
    captions: i32,
}

const SCALES: [Scale; 6] = [
    Scale { radius: 30, text: 15, captions: 2 },
    Scale { radius: 23, text: 13, captions: 2 },
    Scale { radius: 17, text: 12, captions: 2 },
    Scale { radius: 13, text: 11, captions: 2 },
    Scale { radius: 13, text: 11, captions: 1 },
    Scale { radius: 11, text: 11, captions: 0 },
];

impl Scale {
    fn line(self) -> i32 {
        Font::regular(self.text).height()
    }

    /// From the middle of the disc to the far edge of the captions.
    fn reach(self) -> i32 {
        self.radius + 5 + self.captions * self.line()
    }

    /// The discs' centres. Captions face outward, clear of the links.
    fn spread(self, ring: &[Point], frame: Area) -> Vec<Point> {
        let widest = ring.iter().map(|point| point.x.abs()).max().unwrap_or_default().max(1);
        let highest = ring.iter().map(|point| point.y.abs()).max().unwrap_or_default().max(1);
        let aside = (frame.width / if ring.len() > 5 { 9 } else { 6 }).clamp(44, WIDEST / 2);
        let y = (frame.height / 2 - self.reach() - MARGIN).max(0);
        let x = (frame.width / 2 - aside).min(frame.height).max(0);
        let fit = |it: &Point| Point { x: it.x * x / widest, y: it.y * y / highest };
        ring.iter().map(|point| frame.centre + fit(point)).collect()
    }

    /// The widest that node `own` may be, as far as the frame and the others go.
    fn room(self, own: usize, centres: &[Point], frame: Area) -> i32 {
        let centre = centres[own];
        let span = |centre: Point| match outward(centre, frame) {
            1 => (centre.y - self.radius, centre.y + self.reach()),
            _ => (centre.y - self.reach(), centre.y + self.radius),
        };
        let (top, bottom) = span(centre);
        let level = |other: &&Point| span(**other).0 < bottom && top < span(**other).1;
        let others = centres[..own].iter().chain(&centres[own + 1..]).filter(level);
        let to_edge = frame.width - 2 * (centre.x - frame.centre.x).abs();
        others.map(|other| (other.x - centre.x).abs()).fold(to_edge.min(WIDEST), i32::min) - MARGIN
    }

    fn suits(self, centres: &[Point], frame: Area) -> bool {
        // Large discs would leave no space for packets.
        let has_space = self.radius <= 17 || self.radius * 12 <= frame.height.min(frame.width);
        let needed = NARROWEST * self.text / 11;
        has_space && (0..centres.len()).all(|own| self.room(own, centres, frame) >= needed)
    }
}

/// 1 if the captions of a node at `centre` go below it, and -1 if above.
fn outward(centre: Point, frame: Area) -> i32 {
    if centre.y >= frame.centre.y - MARGIN { 1 } else { -1 }
}

pub(super) fn place(world: &World, names: &Names, groups: &[ProcessSet], frame: Area) -> Vec<Node> {
    let ring = ring(groups, world.everyone().len());
    let suitable = SCALES.iter().find(|scale| scale.suits(&scale.spread(&ring, frame), frame));
    let scale = *suitable.unwrap_or(&SCALES[SCALES.len() - 1]);
    let centres = scale.spread(&ring, frame);
    let node = |id: ProcessId| {
        let (centre, process) = (centres[id.index()], world.process(id));
        let room = scale.room(id.index(), &centres, frame);
        let caption = |font: Font, text: String, y| {
            let centre = centre + Point { x: 0, y };
            Caption {
                area: Area { centre, width: font.width(&text), height: font.height() },
                text,
                font,
            }
        };
        let long = names.process(id).chars().nth(2).is_some();
        let font = Font::bold(if long { scale.text } else { scale.radius * 2 / 3 + 4 });
        let shown = font.shorten(names.process(id), (room - 2 * BADGE.x).max(2 * scale.radius));
        let name = caption(font, shown, 0);
        let width = (name.area.width + if long { 8 } else { 0 }).max(2 * scale.radius);
        let top = if outward(centre, frame) == 1 { scale.radius + 5 } else { -scale.reach() };
        let middle = |line| top + line * scale.line() + scale.line() / 2;
        let (bold, regular) = (Font::bold(scale.text), Font::regular(scale.text));
        // A transitional configuration's caption is drawn on a hatched patch, which needs a margin.
        let configuration = bold.shorten_configuration(names, &process.configuration, room - 4);
        Node {
            disc: Area { centre, width, height: 2 * scale.radius },
            name,
            configuration: (scale.captions > 0).then(|| caption(bold, configuration, middle(0))),
            phase: (scale.captions > 1)
                .then(|| caption(regular, regular.shorten(phase_word(process), room), middle(1))),
        }
    };
    world.everyone().iter().map(node).collect()
}

/// A place on the circle for each process: the first on the left, and each group's members side
/// by side, with a gap between groups while there are few processes.
fn ring(groups: &[ProcessSet], count: usize) -> Vec<Point> {
    let gap = if groups.len() > 1 && count < 7 { 4 } else { 0 };
    let turn = 10 * count as i32 + gap * groups.len() as i32;
    // With many processes, two at each side use the height better than one.
    let first = if count > 3 && count.is_multiple_of(4) { 180 + 180 / count as i32 } else { 180 };
    let mut places = vec![Point::default(); count];
    let mut along = 0;
    for group in groups.iter().filter(|_| count > 1) {
        for member in group.iter() {
            places[member.index()] = Point::on_circle(first + (360 * along + turn / 2) / turn);
            along += 10;
        }
        along += gap;
    }
    let middle = |coordinate: fn(&Point) -> i32| {
        let all = places.iter().map(coordinate);
        (all.clone().min().unwrap_or_default() + all.max().unwrap_or_default()) / 2
    };
    let centre = Point { x: middle(|point| point.x), y: middle(|point| point.y) };
    // Two processes stand level, whatever the gap has done to their angles.
    let level = |point: Point| if count == 2 { Point { y: 0, ..point } } else { point };
    places.iter().map(|&place| level(place - centre)).collect()
}

fn phase_word(process: &Process) -> &'static str {
    match process.phase {
        Phase::Operational => "operational",
        Phase::Failed => "failed",
        Phase::Gathering => "gathering",
        _ if process.change.abort => "aborting",
        Phase::Agreed => "exchanging",
        Phase::DeliveringOld | Phase::DeliveringTransitional => "delivering",
        Phase::AwaitingTransitional | Phase::AwaitingRegular => "waiting",
    }
}
