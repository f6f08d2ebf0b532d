//! The timeline as an SVG file that needs nothing else.

use super::Export;
use crate::diagram::palette::{Colour, Theme};
use crate::diagram::shape::{Anchor, Drawing, Key, Point, Shape};
use crate::diagram::text::Font;
use crate::diagram::timeline::{Chart, Figure, Room, Showing};
use crate::diagram::trace::Trace;
use crate::diagram::{Level, svg};
use crate::model::MessageId;
use crate::play::Moment;
use crate::syntax::Statement;

const MARGIN: i32 = 16;
const WIDTH: i32 = 820;
const TITLE_FONT: Font = Font::bold(16);
const PROSE_FONT: Font = Font::regular(12);

/// The run up to `moment`, with a title and its notes.
pub(super) struct Picture<'a> {
    pub(super) moment: Moment<'a>,
    pub(super) export: &'a Export,
}

impl Picture<'_> {
    pub(super) fn svg(&self) -> String {
        let (run, steps) = (self.moment.run, self.moment.state.position);
        let chart = Chart::between(Trace::of(run), Level::Messages, 0..=steps);
        let figure = Figure::new(chart, Room::for_lanes(WIDTH, run.names().processes.len()));
        let (highlighted, evidence) =
            (self.export.highlighted.map(MessageId), self.export.evidence.clone());
        let figure = figure.draw(&Showing { highlighted, evidence, ..Showing::default() }).joined();

        let (title, mut sheet) = (run.script().title(), Sheet { shapes: Vec::new(), y: MARGIN });
        if !self.export.bare {
            let (rules, plural) = (run.script().rules(), if steps == 1 { "" } else { "s" });
            sheet.paragraph(Colour::Ink, TITLE_FONT, title.unwrap_or_default());
            sheet.paragraph(
                Colour::Muted,
                PROSE_FONT,
                &format!("Rules: {rules}. {steps} step{plural}."),
            );
        }
        sheet.shapes.push(Shape::group("timeline", Point::new(MARGIN, sheet.y), figure.shapes));
        sheet.y += figure.size.y + MARGIN;
        if !self.export.bare {
            self.notes(&mut sheet);
        }
        let drawing =
            Drawing { size: Point::new(figure.size.x + 2 * MARGIN, sheet.y), shapes: sheet.shapes };
        svg::document(
            &drawing,
            title.unwrap_or("A run of extended virtual synchrony"),
            Theme::Light,
        )
    }

    /// Notes, and the questions of predictions. Their answers are left out, as is whatever
    /// follows a question at the last step shown, which may explain it.
    fn notes(&self, sheet: &mut Sheet) {
        let (run, position) = (self.moment.run, self.moment.state.position);
        for (index, line) in
            run.script().lines()[..run.lines_played_by(position)].iter().enumerate()
        {
            let (Statement::Note(text) | Statement::Ask(text)) = &line.statement else { continue };
            let at = run.positions_of(index).end;
            let when = if at == 0 { "At the start".to_owned() } else { format!("After step {at}") };
            sheet.paragraph(Colour::Ink, PROSE_FONT, &format!("{when}: {text}"));
            if at == position && matches!(line.statement, Statement::Ask(_)) {
                break;
            }
        }
    }
}

/// A page that is filled from the top down.
struct Sheet {
    shapes: Vec<Shape>,
    y: i32,
}

impl Sheet {
    fn paragraph(&mut self, colour: Colour, font: Font, text: &str) {
        for line in font.wrap(text, WIDTH) {
            let (key, at) =
                (Key::new("prose", self.y), Point::new(MARGIN, self.y + font.height() / 2));
            self.shapes.push(Shape::text(key, at, Anchor::Start, font, line).filled(colour));
            self.y += font.height();
        }
        self.y += 5;
    }
}
