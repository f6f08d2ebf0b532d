//! The processes, each with a word on what it is doing.

use super::canvas::{Canvas, Layer, MIDDLE, centred, halo};
use super::plan::{RING, SMALL, SMALL_BOLD};
use crate::diagram::palette::Colour;
use crate::diagram::shape::{Dash, Key, Path, Point, Rect, Shape, Target};
use crate::model::{ProcessId, ProcessSet, Step};
use crate::protocol::Phase;

pub(super) fn key(process: ProcessId) -> Key {
    Key::new("process", process)
}

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let hovered = match canvas.look.hovered {
        Some(Step::Agree(member)) => canvas.world.process(member).change.proposal,
        Some(Step::Transfer(member)) => canvas.world.process(member).configuration.members,
        step => step.iter().map(Step::process).collect::<ProcessSet>(),
    };
    for id in canvas.world.everyone().iter() {
        let seat = canvas.plan.seat(id);
        let disc = disc(canvas, id, (hovered | canvas.look.marked.processes).contains(id));
        canvas.add(Layer::Things, disc);
        canvas.board.take(seat.disc.grown(RING));
        canvas.board.reserve(seat.porch);
        if let (Some(area), Some((word, colour))) = (seat.status, status(canvas, id)) {
            let font = if colour == Colour::Muted { SMALL } else { SMALL_BOLD };
            canvas.board.take(Rect::around(area.centre(), font.width(word), area.height()));
            let word = vec![centred("word", MIDDLE, font, word, colour)];
            canvas.add(Layer::Things, Shape::group(Key::new("status", id), area.centre(), word));
        }
    }
}

fn disc(canvas: &Canvas<'_>, id: ProcessId, is_marked: bool) -> Shape {
    let (placed, font) = (canvas.plan.disc(id), canvas.plan.name_font);
    let (area, radius) = (placed.moved(MIDDLE - placed.centre()), placed.height() / 2);
    let (colour, has_failed) =
        (Colour::Process(id), canvas.world.process(id).phase == Phase::Failed);
    let mut shapes = Vec::from_iter(is_marked.then(|| halo(area.grown(3), radius + 3)));
    if canvas.look.selected == Some(id) {
        let ring = Shape::rounded("selection", area.grown(RING - 1), radius + RING);
        shapes.push(ring.stroked(Colour::Ink, 18));
    }
    let face = Shape::rounded("disc", area, radius);
    let (face, ink) = if has_failed {
        (face.filled(Colour::Wash).stroked(colour, 15).dashed(Dash::Short), Colour::Muted)
    } else {
        (face.filled(colour), Colour::OnProcess)
    };
    let name = font.shorten(canvas.names.process(id), area.width() - 2);
    shapes.extend([face, centred("name", Point::new(0, -font.size / 12), font, name, ink)]);
    if has_failed {
        let (at, size) =
            (Point::new(area.right - radius / 4, area.top + radius / 4), radius / 4 + 3);
        shapes.push(Shape::circle("crash", at, size).filled(Colour::Bad));
        shapes.push(Shape::path("cross", Path::cross(at, size * 2 / 5)).stroked(Colour::Paper, 18));
    }
    Shape::group(key(id), placed.centre(), shapes).targeting(Target::Process(id))
}

pub(super) fn status(canvas: &Canvas<'_>, id: ProcessId) -> Option<(&'static str, Colour)> {
    let process = canvas.world.process(id);
    let own_step = canvas.last.filter(|step| canvas.is_actor(id) && step.message().is_none());
    let word = match (process.phase, own_step) {
        (Phase::Failed, _) => return Some(("failed", Colour::Bad)),
        _ if process.change.abort => return Some(("aborting", Colour::Bad)),
        _ if canvas.look.gives_reasons && canvas.world.is_in_dead_attempt(id) => {
            return Some(("dead end", Colour::Bad));
        }
        _ if canvas.world.has_cause_to_time_out(id) && !canvas.world.unreached(id).is_empty() => {
            return Some(("cut off", Colour::Bad));
        }
        (Phase::Gathering, Some(Step::Start { .. })) => "proposes",
        (Phase::Gathering, Some(Step::Join { .. })) => "joins",
        (Phase::Gathering, _) => "gathering",
        (Phase::Agreed, _) => "agreed",
        (Phase::DeliveringOld, _) => "exchanged",
        (Phase::AwaitingTransitional | Phase::AwaitingRegular, _) => "closed",
        (_, Some(Step::Install(_))) if canvas.before.is_some_and(|it| it.change.abort) => "aborted",
        (_, Some(Step::Install(_))) => "installs",
        (_, Some(Step::Transfer(_))) => "transfers",
        (_, Some(Step::Recover(_))) => "recovers",
        (_, Some(Step::Timeout(_))) => "times out",
        _ => return None,
    };
    let is_news = own_step.is_some_and(|step| !matches!(step, Step::Change { .. }));
    Some((word, if is_news { Colour::Accent } else { Colour::Muted }))
}
