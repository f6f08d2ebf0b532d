//! The Timeline's layout, and ways to read what it draws.

mod built_in;
mod faults;
mod laws;
mod signs;

use evs_lab::diagram::Level;
use evs_lab::diagram::shape::{Form, Point, Rect, Shape, leaves};
use evs_lab::diagram::timeline::{Chart, Emphasis, Figure, Room};
use evs_lab::diagram::trace::Trace;
use evs_lab::play::Run;

const LEVELS: [Level; 3] = [Level::Messages, Level::Packets, Level::Protocol];

/// What a window of 1366×768 leaves the figure under a lesson's card. A browser test checks that.
fn laptop() -> Room {
    Room::new(790, 390)
}

fn played(lines: &str) -> Run {
    Run::parse(&lines.replace("; ", "\n")).unwrap()
}

fn figure(run: &Run, level: Level) -> Figure {
    Figure::new(Chart::new(Trace::of(run), level), laptop())
}

fn at(position: usize) -> Emphasis {
    Emphasis { present: Some(position), ..Emphasis::default() }
}

fn lanes(figure: &Figure, emphasis: &Emphasis) -> Vec<Shape> {
    figure.draw(emphasis).lanes.shapes
}

/// Every shape and group, with the origin that it has.
fn all(shapes: &[Shape]) -> Vec<(&Shape, Point)> {
    let mut found = Vec::new();
    for shape in shapes {
        found.push((shape, Point::default()));
        if let Form::Group { at, shapes } = &shape.form {
            found.extend(all(shapes).into_iter().map(|(inner, origin)| (inner, origin + *at)));
        }
    }
    found
}

fn areas(shapes: &[Shape], role: &str) -> Vec<Rect> {
    let of_role = all(shapes).into_iter().filter(|(shape, _)| shape.key.role == role);
    of_role.map(|(shape, origin)| shape.bounds().moved(origin)).collect()
}

fn words(shapes: &[Shape], role: &str) -> Vec<String> {
    let of_role = leaves(shapes).into_iter().filter(|leaf| leaf.shape.key.role == role);
    of_role.filter_map(|leaf| leaf.text().map(str::to_owned)).collect()
}

/// Names a label that overlaps another, or that leaves the figure.
fn illegible(figure: &Figure, emphasis: &Emphasis) -> Option<String> {
    let drawing = figure.draw(emphasis).joined();
    let frame = Rect { left: 0, top: 0, right: drawing.size.x, bottom: drawing.size.y };
    let leaves = leaves(&drawing.shapes);
    let mut labels: Vec<_> =
        leaves.iter().filter_map(|it| Some((it.bounds(), it.text()?))).collect();
    labels.sort_by_key(|(area, _)| area.left);
    labels.iter().enumerate().find_map(|(index, &(area, text))| {
        let mut near = labels[index + 1..].iter().take_while(|(other, _)| other.left < area.right);
        match near.find(|(other, _)| other.overlaps(area)) {
            Some((_, other)) => Some(format!("{text} overlaps {other} at {area:?}")),
            None => (!frame.encloses(area)).then(|| format!("{text} is clipped at {area:?}")),
        }
    })
}
