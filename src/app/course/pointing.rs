//! Makes a card point at the processes, messages, configurations and panels that it speaks of.

use super::Course;
use crate::app::{Detail, Drawer, Screen};
use crate::diagram::Level;
use crate::lesson::mentions;
use crate::model::{MessageId, ProcessSet, Timed};
use crate::narration::{Naming, Span};
use crate::play::Session;
use crate::syntax::Panel;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pointed {
    pub processes: ProcessSet,
    pub messages: Vec<MessageId>,
    /// By their numbers.
    pub configurations: Vec<usize>,
    pub panels: Vec<Panel>,
    /// Which opening of a lesson, and which of its cards, points.
    card: Option<(usize, usize)>,
    /// The level and the drawer that the card has put aside, and the next one gives back.
    displaced: (Option<Level>, Option<Drawer>),
}

impl Course {
    /// When a card comes up, selects its first process, highlights its message if it has only one,
    /// and brings up its panels. `naming` and `position` are those of the run or history on show.
    pub(in crate::app) fn point(
        &mut self,
        session: &Session,
        naming: Naming<'_>,
        position: usize,
        screen: &mut Screen,
    ) {
        let visit = self.visit();
        let card =
            visit.filter(|it| it.destination.is_none()).and_then(|it| it.fresh_card(session));
        let place = card.and(visit).and_then(|visit| visit.player.place());
        let key = place.map(|place| (self.openings, place));
        if self.pointed.card == key {
            return;
        }
        let text = card.map_or("", |card| card.content.text());
        let panels = card.map(|card| card.panels.clone()).unwrap_or_default();
        let mut first = None;
        let formed = Timed::until(naming.record.configurations(), position);
        let mut pointed = Pointed { panels, card: key, ..Pointed::default() };
        for span in mentions(text, naming).0 {
            match span {
                Span::Process(process, _) => {
                    first = first.or(Some(process));
                    pointed.processes = pointed.processes.with(process);
                }
                Span::Message(id, _) if !pointed.messages.contains(&id) => {
                    pointed.messages.push(id)
                }
                Span::Literal(name) => {
                    let latest =
                        formed.iter().rposition(|it| naming.names.configuration(&it.what) == name);
                    pointed.configurations.extend(latest.map(|index| index + 1));
                }
                _ => {}
            }
        }
        screen.selected = first.unwrap_or(screen.selected);
        screen.highlighted = if let [only] = pointed.messages[..] { Some(only) } else { None };
        let old = std::mem::replace(&mut self.pointed, pointed);
        screen.level = old.displaced.0.unwrap_or(screen.level);
        screen.drawer.take_if(|drawer| Some(*drawer) == old.displaced.1);
        self.pointed.bring_up_panels(screen);
    }
}

impl Pointed {
    fn bring_up_panels(&mut self, screen: &mut Screen) {
        let level = self.panels.iter().rev().find_map(|panel| match panel {
            Panel::Timeline if screen.level == Level::Logs => Some(Level::Messages),
            Panel::Logs => Some(Level::Logs),
            Panel::Packets => Some(Level::Packets),
            Panel::Protocol => Some(Level::Protocol),
            _ => None,
        });
        let detail = self.panels.iter().find_map(|panel| match panel {
            Panel::Process => Some(Detail::Process),
            Panel::Orders => Some(Detail::Orders),
            Panel::Guarantees => Some(Detail::Guarantees),
            Panel::Specification => Some(Detail::Specification),
            _ => None,
        });
        // An author keeps the script that they are typing in.
        let drawer = detail.map(Drawer::Details).filter(|_| screen.drawer != Some(Drawer::Script));
        screen.drawer = drawer.or(screen.drawer);
        let old_level = level.map(|level| std::mem::replace(&mut screen.level, level));
        self.displaced = (old_level, drawer);
    }
}
