//! The timeline as an SVG file that needs nothing else: no script, font, image or style sheet.

use super::{Export, style};
use crate::diagram::old_shape::{ATTRIBUTES, Point, Shape, path_data};
use crate::diagram::svg::escaped;
use crate::diagram::text::Font;
use crate::diagram::timeline::{Gutter, Layout, Rows, SAMPLE, View, legend};
use crate::model::MessageId;
use crate::play::Moment;
use crate::syntax::Statement;

const MARGIN: i32 = 16;
const NARROWEST: i32 = 700;
/// Prose and the legend keep to this width, however long the run.
const WIDEST_PROSE: i32 = 1000;
const LEGEND_COLUMN: i32 = 228;
const NAME_ROOM: i32 = 400;
const LANE_PITCH: i32 = 70;
const TITLE_FONT: Font = Font::bold(16);
const PROSE_FONT: Font = Font::regular(12);

/// The run up to `moment`, with a title, a legend and its notes.
pub(super) struct Figure<'a> {
    pub(super) moment: Moment<'a>,
    pub(super) export: &'a Export,
}

impl Figure<'_> {
    pub(super) fn svg(&self) -> String {
        let (run, lanes) = (self.moment.run, self.moment.run.names().processes.len());
        let steps = self.moment.state.position;
        let layout = Layout::new(run, self.export.options.stretched(run, steps, NARROWEST), steps);
        let rows = Rows::fitting(lanes, (lanes as i32 + 1) * LANE_PITCH);
        let gutter = Gutter::new(run.names(), rows, NAME_ROOM);
        let mut view = View::whole(&layout, self.moment, rows);
        view.window[1] = layout.width().max(NARROWEST);
        view.highlighted = self.export.highlighted.map(MessageId);
        view.evidence = &self.export.evidence;
        let shapes = layout.draw(&view);

        let (title, is_bare) = (run.script().title(), self.export.bare);
        let width = gutter.width + view.window[1];
        let mut sheet = Sheet { body: String::new(), y: MARGIN, room: width.min(WIDEST_PROSE) };
        if !is_bare {
            let rules = run.script().rules();
            let plural = if steps == 1 { "" } else { "s" };
            sheet.paragraph("fig-label", TITLE_FONT, title.unwrap_or_default());
            sheet.paragraph(
                "fig-aside",
                PROSE_FONT,
                &format!("Rules: {rules}. {steps} step{plural}."),
            );
        }
        sheet.group(MARGIN, &gutter.shapes);
        sheet.group(MARGIN + gutter.width, &shapes);
        sheet.y += rows.height();
        if !is_bare {
            sheet.legend(&shapes);
            self.notes(&mut sheet);
        }

        let size = Point { x: width + 2 * MARGIN, y: sheet.y + MARGIN };
        document(title, size, &sheet.body)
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
            sheet.paragraph("fig-label", PROSE_FONT, &format!("{when}: {text}"));
            if at == position && matches!(line.statement, Statement::Ask(_)) {
                break;
            }
        }
    }
}

/// A page that is filled from the top down.
struct Sheet {
    body: String,
    y: i32,
    /// The width of prose.
    room: i32,
}

impl Sheet {
    fn paragraph(&mut self, class: &'static str, font: Font, text: &str) {
        for line in font.wrap(text, self.room) {
            let at = Point { x: 0, y: font.height() / 2 };
            self.group(MARGIN, &[Shape::text(class, at, font, line)]);
            self.y += font.height();
        }
        self.y += 5;
    }

    /// Explains only what is among `shapes`.
    fn legend(&mut self, shapes: &[Shape]) {
        let mut x = 0;
        self.y += MARGIN / 2;
        for mut entry in legend() {
            if shapes.iter().all(|shape| shape.class != entry.sample[0].class) {
                continue;
            }
            if x + LEGEND_COLUMN > self.room {
                (x, self.y) = (0, self.y + SAMPLE.y);
            }
            let at = Point { x: SAMPLE.x + 6, y: SAMPLE.y / 2 };
            entry.sample.push(Shape::text("fig-aside", at, Font::regular(11), entry.meaning));
            self.group(MARGIN + x, &entry.sample);
            x += LEGEND_COLUMN;
        }
        self.y += SAMPLE.y + MARGIN / 2;
    }

    fn group(&mut self, x: i32, shapes: &[Shape]) {
        let body = &mut self.body;
        *body += &path_data("<g transform=\"translate(_ _)\">\n", &[x, self.y]);
        for shape in shapes {
            let (element, text) = shape.element();
            body.extend(["<", element]);
            for (name, value) in ATTRIBUTES.into_iter().zip(shape.attributes()) {
                body.extend(value.iter().flat_map(|value| [" ", name, "=\"", value, "\""]));
            }
            if let Some(process) = shape.process {
                body.extend([" color=\"", &style::process_colour(process), "\""]);
            }
            match text {
                Some(text) => body.extend([">", &escaped(text), "</", element, ">\n"]),
                None => body.push_str("/>\n"),
            }
        }
        body.push_str("</g>\n");
    }
}

fn document(title: Option<&str>, size: Point, body: &str) -> String {
    let frame = [size.x, size.y, size.x, size.y];
    [
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" font-family=\"system-ui, sans-serif\"",
        &path_data(" width=\"_\" height=\"_\" viewBox=\"0 0 _ _\">\n<title>", &frame),
        &escaped(title.unwrap_or("A run of extended virtual synchrony")),
        "</title>\n<style>\n",
        &style::rules(),
        &path_data("</style>\n<rect width=\"_\" height=\"_\" fill=\"", &frame[2..]),
        style::colour("--surface"),
        "\"/>\n",
        body,
        "</svg>\n",
    ]
    .concat()
}
