//! What a log or a test sees besides the applications' entries: packets, links, being primary,
//! notes, and where a log ends. They go into the record, and no guarantee is judged on them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::{Datagram, Event, Label, Payload, ProcessId, ProcessSet, TextId};
use crate::record::Time;
use crate::syntax::WrittenObservation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub event: Event,
    /// How many entries of its row come before it.
    pub after: usize,
    pub time: Option<Time>,
    /// The number of its line.
    pub line: usize,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Its position in the record.
    pub at: usize,
}

/// Turns observations into events. Every set of processes is the history's own.
#[derive(Default)]
pub(super) struct Observer<'a> {
    /// The labels of packets and the notes, by [`TextId`].
    pub(super) texts: Vec<&'a str>,
    /// By id: the sender, the addressees and the label.
    packets: FxHashMap<&'a str, (ProcessId, ProcessSet, TextId)>,
}

impl<'a> Observer<'a> {
    /// Every packet is declared first, since it may arrive in a row above its sender's.
    pub(super) fn declare_packet(
        &mut self,
        id: &'a Label,
        label: Option<&'a str>,
        from: ProcessId,
        to: ProcessSet,
    ) -> Result<(), &'static str> {
        let text = self.add_text(label.unwrap_or(id.as_str()));
        match self.packets.insert(id.folded(), (from, to, text)) {
            None => Ok(()),
            Some(_) => Err("Another packet has this id. Each needs one of its own."),
        }
    }

    /// `renamed` turns a set of the script's processes into one of the history's.
    pub(super) fn event(
        &mut self,
        written: &'a WrittenObservation,
        process: ProcessId,
        is_down: bool,
        renamed: impl Fn(ProcessSet) -> ProcessSet,
    ) -> Result<Event, &'static str> {
        Ok(match written {
            WrittenObservation::Packet { .. } | WrittenObservation::Arrives(_) if is_down => {
                return Err("A process that is down cannot send or receive a packet. Begin its \
                            life with a configuration, such as R{p}.");
            }
            WrittenObservation::Packet { id, .. } => {
                let (from, to, text) = self.packets[id.folded()];
                Event::Transmitted { from, to, payload: Payload::Labelled(text) }
            }
            WrittenObservation::Arrives(id) => Event::Received(self.datagram(id, process)?),
            WrittenObservation::Lost(id) => Event::Lost(self.datagram(id, process)?),
            WrittenObservation::Reaches(others) => {
                Event::LinksChanged { process, reaches: renamed(*others).with(process) }
            }
            &WrittenObservation::Is(status) => Event::PrimaryChanged { process, status },
            WrittenObservation::Note(text) => Event::Noted { process, text: self.add_text(text) },
            WrittenObservation::LogEnds => Event::LogEnded { process },
        })
    }

    fn datagram(&self, id: &Label, to: ProcessId) -> Result<Datagram, &'static str> {
        match self.packets.get(id.folded()) {
            Some(&(from, addressees, text)) if addressees.contains(to) => {
                Ok(Datagram { from, to, payload: Payload::Labelled(text) })
            }
            Some(_) => {
                Err("This packet is not sent to this process. Its arrival or loss stands in \
                            the row of an addressee.")
            }
            None => Err("No row sends a packet with this id. The form is “packet(ID to NAME)”."),
        }
    }

    fn add_text(&mut self, text: &'a str) -> TextId {
        self.texts.push(text);
        TextId(self.texts.len() as u32 - 1)
    }
}
