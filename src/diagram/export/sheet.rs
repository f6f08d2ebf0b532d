//! A page that is filled from the top down.

use crate::diagram::palette::Colour;
use crate::diagram::shape::{Anchor, Drawing, Key, Point, Shape};
use crate::diagram::text::Font;
use crate::diagram::timeline::LegendEntry;

/// With its margins, and printed 16 cm wide, this leaves type of 12 pixels just over 6 points.
pub(super) const WIDTH: i32 = 872;
const MARGIN: i32 = 14;
const SPACE: i32 = 6;
const LEGEND_FONT: Font = Font::regular(12);
/// Prose has this much room even beside a narrower diagram.
const NARROWEST_PROSE: i32 = 480;
/// Where the text of a note begins.
const NOTE_INDENT: i32 = 124;

pub(super) struct Sheet {
    shapes: Vec<Shape>,
    /// How far it has been filled, without the margins.
    filled: Point,
    prose_width: i32,
}

impl Sheet {
    pub(super) fn for_diagram(diagram: &Drawing) -> Self {
        let prose_width = diagram.size.x.clamp(NARROWEST_PROSE, WIDTH);
        Self { shapes: Vec::new(), filled: Point::default(), prose_width }
    }

    pub(super) fn paragraph(&mut self, colour: Colour, font: Font, text: &str) {
        self.lines(0, colour, font, text);
    }

    pub(super) fn note(&mut self, font: Font, heading: &str, text: &str) {
        self.text(Point::new(0, self.filled.y + font.height() / 2), Colour::Muted, font, heading);
        self.lines(NOTE_INDENT, Colour::Ink, font, text);
    }

    fn lines(&mut self, indent: i32, colour: Colour, font: Font, text: &str) {
        let lines = font.wrap(text, self.prose_width - indent);
        for line in &lines {
            self.text(Point::new(indent, self.filled.y + font.height() / 2), colour, font, line);
            self.filled.y += font.height() + 1;
        }
        self.filled.y += if lines.is_empty() { 0 } else { SPACE };
    }

    fn text(&mut self, at: Point, colour: Colour, font: Font, text: &str) {
        self.shapes
            .push(Shape::text(Key::new("prose", at), at, Anchor::Start, font, text).filled(colour));
        self.filled.x = self.filled.x.max(at.x + font.width(text));
    }

    pub(super) fn place(&mut self, diagram: Drawing) {
        let top = self.filled.y + if self.shapes.is_empty() { 0 } else { SPACE };
        self.shapes.push(Shape::group("diagram", Point::new(0, top), diagram.shapes));
        self.filled =
            Point::new(self.filled.x.max(diagram.size.x), top + diagram.size.y + 2 * SPACE);
    }

    /// The entries run on like words.
    pub(super) fn legend(&mut self, entries: Vec<LegendEntry>) {
        let Some(sample) = entries.first().map(|entry| entry.sample.size) else { return };
        let mut x = 0;
        for entry in entries {
            let sign = Shape::group("sign", Point::default(), entry.sample.shapes);
            let area = sign.bounds().grown(1);
            let width = area.width() + SPACE + LEGEND_FONT.width(entry.meaning);
            if x + width > self.prose_width {
                (x, self.filled.y) = (0, self.filled.y + sample.y + 2);
            }
            let at = Point::new(x, self.filled.y);
            self.shapes.push(Shape::group(
                Key::new("legend", at),
                at - Point::new(area.left, 0),
                vec![sign],
            ));
            let beside = at + Point::new(area.width() + SPACE, sample.y / 2);
            self.text(beside, Colour::Muted, LEGEND_FONT, entry.meaning);
            x += width + 4 * SPACE;
        }
        self.filled.y += sample.y + 2 * SPACE;
    }

    pub(super) fn finish(self) -> Drawing {
        let margin = Point::new(MARGIN, MARGIN);
        let size = self.filled + margin + margin - Point::new(0, 2 * SPACE);
        Drawing { size, shapes: vec![Shape::group("sheet", margin, self.shapes)] }
    }
}
