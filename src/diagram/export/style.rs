//! The page's own styles, in the form that a lone SVG file needs.

use crate::diagram::palette::{Colour, Theme};
use crate::model::ProcessId;

const FIGURE: &str = include_str!("../../../www/styles/figure.css");
const THEME: &str = include_str!("../../../www/styles/theme.css");

/// The rules of the figure, with colours in the place of variables.
pub(super) fn rules() -> String {
    let mut rules = String::new();
    for rule in FIGURE.lines().filter(|line| line.starts_with('.')) {
        let mut rest = rule;
        while let Some((before, after)) = rest.split_once("var(") {
            let (variable, after) = after.split_once(")").unwrap_or_default();
            let colour = match variable {
                "--process" => "currentColor",
                "--on-process" => "#ffffff",
                _ => colour(variable),
            };
            rules.extend([before, colour]);
            rest = after;
        }
        rules.extend([rest, "\n"]);
    }
    rules
}

pub(super) fn process_colour(process: ProcessId) -> String {
    Colour::Process(process).rgb(Theme::Light).to_string()
}

/// The light one of a variable's two colours.
pub(super) fn colour(variable: &str) -> &'static str {
    let pair = THEME.split_once(&*[variable, ": var(--light, "].concat()).unwrap_or_default().1;
    pair.split_once(")").unwrap_or_default().0
}
