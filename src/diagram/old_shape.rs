//! What a figure is made of. The page turns each shape into an element and an export writes it as
//! text, so the two cannot differ. Classes are styled by `www/styles/figure.css`.

use std::fmt::Write;

pub use super::shape::Point;
use super::text::Font;
use crate::model::ProcessId;

pub static ATTRIBUTES: [&str; 8] =
    ["class", "d", "x", "y", "font-size", "font-weight", "text-anchor", "data-step"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    pub class: &'static str,
    /// Whose colour it has.
    pub process: Option<ProcessId>,
    pub tone: Tone,
    /// The position of the step that it stands for.
    pub step: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Path(String),
    /// `at` is the middle of the line's box or, if not `centred`, of its left edge.
    Text {
        at: Point,
        font: Font,
        centred: bool,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    /// In the future.
    Faint,
    /// Of another message than the one that is followed.
    Dim,
    Highlighted,
}

impl Shape {
    fn new(class: &'static str, form: Form) -> Self {
        Self { form, class, process: None, tone: Tone::Plain, step: None }
    }

    /// See [`path_data`] for the template.
    pub fn path(class: &'static str, template: &str, numbers: &[i32]) -> Self {
        Self::new(class, Form::Path(path_data(template, numbers)))
    }

    /// `outline` is relative to `at`.
    pub fn icon(class: &'static str, at: Point, outline: &str) -> Self {
        Self::new(class, Form::Path(path_data("M_ _", &[at.x, at.y]) + outline))
    }

    /// A box that is `height` high around the line `y`, with corners of radius `r`.
    pub fn bar(class: &'static str, [left, right]: [i32; 2], y: i32, height: i32, r: i32) -> Self {
        let (top, across, down) = (y - height / 2, right - left - 2 * r, height - 2 * r);
        if r == 0 {
            return Self::path(class, "M_ _h_v_H_z", &[left, top, across, down, left]);
        }
        let numbers =
            [left + r, top, across, r, r, r, down, r, -r, r, -across, -r, -r, -r, -down, -r, r, -r];
        Self::path(class, "M_ _h_q_ 0 _ _v_q0 _ _ _h_q_ 0 _ _v_q0 _ _ _z", &numbers)
    }

    pub fn centred_text(class: &'static str, at: Point, font: Font, text: &str) -> Self {
        Self::new(class, Form::Text { at, font, centred: true, text: text.to_owned() })
    }

    pub fn text(class: &'static str, at: Point, font: Font, text: &str) -> Self {
        Self::new(class, Form::Text { at, font, centred: false, text: text.to_owned() })
    }

    pub fn coloured(self, process: ProcessId) -> Self {
        Self { process: Some(process), ..self }
    }

    /// Whether they differ in nothing but their form.
    pub fn looks_like(&self, other: &Self) -> bool {
        (self.process, self.tone, self.step, self.class)
            == (other.process, other.tone, other.step, other.class)
    }

    /// The SVG element's name, and its text.
    pub fn element(&self) -> (&'static str, Option<&str>) {
        match &self.form {
            Form::Path(_) => ("path", None),
            Form::Text { text, .. } => ("text", Some(text)),
        }
    }

    /// The value of each of the [`ATTRIBUTES`] that the SVG element has. None is text of the user's.
    pub fn attributes(&self) -> [Option<String>; 8] {
        let mut class = self.class.to_owned();
        class.push_str(match self.tone {
            Tone::Plain => "",
            Tone::Faint => " fig-faint",
            Tone::Dim => " fig-dim",
            Tone::Highlighted => " fig-highlighted",
        });
        if let Some(process) = self.process {
            class.push_str(&path_data(" process-_", &[process.0.into()]));
        }
        let (class, step) = (Some(class), self.step.map(|step| step.to_string()));
        match self.form {
            Form::Path(ref data) => [class, Some(data.clone()), None, None, None, None, None, step],
            Form::Text { at, font, centred, .. } => {
                let [x, y, size] =
                    [at.x, at.y + font.baseline(), font.size].map(|it| Some(it.to_string()));
                let (weight, anchor) =
                    (font.bold.then(|| "700".into()), centred.then(|| "middle".into()));
                [class, None, x, y, size, weight, anchor, step]
            }
        }
    }
}

/// Makes one path of all those that look alike, in the place of the first.
pub fn merge_alike(shapes: &mut Vec<Shape>) {
    for shape in std::mem::take(shapes) {
        let alike = shapes.iter_mut().find(|kept| kept.looks_like(&shape));
        match (alike.map(|kept| &mut kept.form), &shape.form) {
            (Some(Form::Path(kept)), Form::Path(data)) => kept.push_str(data),
            _ => shapes.push(shape),
        }
    }
}

/// Puts the next number in the place of each `_`, and a tenth of it in the place of each `~`.
/// Formatting floats would cost the page 10 kB.
pub fn path_data(template: &str, numbers: &[i32]) -> String {
    let (mut data, mut numbers) = (String::with_capacity(template.len() * 3), numbers.iter());
    for character in template.chars() {
        let Some(number) = matches!(character, '_' | '~').then(|| numbers.next()).flatten() else {
            data.push(character);
            continue;
        };
        let _ = write!(data, "{number}");
        if character == '~' {
            data.push_str("e-1");
        }
    }
    data
}
