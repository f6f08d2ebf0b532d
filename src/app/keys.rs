//! The keys that work anywhere on the page.

use super::{Action, Dialog, Drawer, Go, LiveAction, Show, Sight};
use crate::model::ProcessId;

/// The keys, and what they do, as the help lists them.
pub const KEYS: [(&[&str], &str); 13] = [
    (&["←", "→"], "Back, and step"),
    (&["Space"], "Play or pause"),
    (&["L"], "Live: let the network run by itself"),
    (&["PgUp", "PgDn"], "Previous or next note or configuration event"),
    (&["Home", "End"], "Start or end of the run"),
    (&["S"], "Settle: take every enabled step"),
    (&["R"], "Reconfigure: start the changes that the network calls for"),
    (&["1–9"], "Select a process, or answer a question"),
    (&["E"], "Open or close the script"),
    (&["G"], "Glossary"),
    (&["P"], "Presentation mode"),
    (&["Esc"], "Clear a notice, a highlight, See as, the details or presentation mode"),
    (&["?"], "This help"),
];

impl Sight<'_> {
    /// What the key does. `key` is its name in a `KeyboardEvent`.
    pub fn key_action(&self, key: &str) -> Option<Action> {
        let screen = self.screen;
        let digit = key.parse::<u8>().ok().filter(|&digit| digit > 0);
        Some(match key.to_ascii_lowercase().as_str() {
            // A report has no steps, and the browser scrolls it with these.
            "arrowleft" | "arrowright" | " " | "pageup" | "pagedown" | "home" | "end"
                if self.incident().is_some() =>
            {
                return None;
            }
            "arrowleft" => Go::Back.into(),
            "arrowright" => Go::Step.into(),
            " " => self.toggle_playing(),
            "pageup" => Go::PreviousLandmark.into(),
            "pagedown" => Go::NextLandmark.into(),
            "home" => Go::Seek(0).into(),
            "end" => Go::Seek(usize::MAX).into(),
            "escape" => self.escape(),
            _ if let Some(answer) = digit.and_then(|it| self.choice(usize::from(it) - 1)) => answer,
            _ if screen.embed => return None,
            "s" | "r" if !self.is_playable() => return None,
            "l" => LiveAction::Switch(!self.is_live()).into(),
            "s" => self.settle(),
            "r" => self.reconfigure(),
            "e" => {
                Show::Drawer(Some(Drawer::Script).filter(|&it| screen.drawer != Some(it))).into()
            }
            "g" => Show::Dialog(Some(Dialog::Glossary(None))).into(),
            "p" => Show::Present(!screen.presenting).into(),
            "?" => Show::Dialog(Some(Dialog::Help)).into(),
            _ => {
                let process = ProcessId(digit? - 1);
                self.trace().names.everyone().iter().find(|&it| it == process)?;
                Show::Select(process).into()
            }
        })
    }

    /// Takes away the most passing thing that is on show.
    fn escape(&self) -> Action {
        match self.screen.drawer {
            _ if self.notice().is_some() => Action::Dismiss,
            _ if self.screen.highlighted.is_some() => Show::Highlight(None).into(),
            _ if self.causal_view().is_some() => Show::SeeAs(None).into(),
            Some(Drawer::Details(_)) => Show::Drawer(None).into(),
            _ if self.evidence.is_some() && self.screen.evidence.is_some() => {
                Show::Mark(None).into()
            }
            _ if self.screen.presenting => Show::Present(false).into(),
            _ => Action::Dismiss,
        }
    }
}
