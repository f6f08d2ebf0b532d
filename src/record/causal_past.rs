//! The causal past of one process, as a record of its own.
//!
//! Its order and all its numbers depend on that past alone. So two runs that the process cannot
//! tell apart give equal records, and whatever is drawn from them is equal too.

use rustc_hash::FxHashMap;

use super::{Causes, Record, State};
use crate::model::{
    Configuration, ConfigurationId, Datagram, Event, MessageBlock, MessageId, MessageSet, Messages,
    Payload, ProcessId, ProcessSet, SentMessage, TextId, Timed, limits,
};

pub struct CausalPast {
    /// Each step of the observer comes right after the steps of others that it first learns of
    /// there. So the record up to one of its steps is its causal past at that step.
    pub record: Record,
    /// The identifier that each message has in the whole record.
    pub messages: Vec<MessageId>,
    /// For each step, its position in the whole record, and that at which the observer learns of it.
    pub steps: Vec<Timed<usize>>,
}

impl Record {
    /// What has reached `observer` by the position `end`.
    pub fn causal_past(&self, observer: ProcessId, end: usize) -> CausalPast {
        let (predecessors, mut copier) = (self.predecessors(), Copier::new(self));
        let mut is_copied = vec![false; self.len() + 1];
        for own in (1..=end).filter(|&at| self.participants(at).contains(observer)) {
            // Depth first, with a stack of its own, since a chain can be as long as the record.
            let mut stack = vec![own];
            while let Some(&position) = stack.last() {
                match predecessors[position].iter().find(|&&it| !is_copied[it]) {
                    Some(&earlier) => stack.push(earlier),
                    None => {
                        stack.pop();
                        is_copied[position] = true;
                        copier.copy_step(position, own);
                    }
                }
            }
        }
        copier.past
    }

    /// The actors of a step, if they can know of it. Nobody knows of a loss.
    fn participants(&self, position: usize) -> ProcessSet {
        match self.first_event(position) {
            Some(Event::Lost(_)) => ProcessSet::EMPTY,
            _ => self.actors(position),
        }
    }

    /// By position: the previous step of each participant, and then the step's causes.
    fn predecessors(&self) -> Vec<Causes> {
        let (mut latest, mut all) = ([0; limits::PROCESSES], vec![Causes::new()]);
        for (position, causes) in (1..).zip(self.causes()) {
            let participants = self.participants(position).iter();
            let previous =
                participants.map(|id| std::mem::replace(&mut latest[id.index()], position));
            all.push(previous.filter(|&at| at > 0).chain(causes).collect());
        }
        all
    }
}

/// Configurations that form in one step, once all their members have closed.
struct Formation {
    position: usize,
    /// How many of those closes are still to be copied.
    closes: usize,
}

struct Copier<'a> {
    whole: &'a Record,
    past: CausalPast,
    messages: FxHashMap<MessageId, MessageId>,
    texts: FxHashMap<TextId, TextId>,
    configurations: FxHashMap<ConfigurationId, ConfigurationId>,
    /// The last serial number that each founder has been given.
    serials: [u16; limits::PROCESSES],
    formations: Vec<Formation>,
    /// The index of the formation that the close at a position counts for.
    closes: FxHashMap<usize, usize>,
}

impl<'a> Copier<'a> {
    fn new(whole: &'a Record) -> Self {
        let starting: Vec<_> =
            Timed::until(&whole.configurations, 0).iter().map(|it| it.what).collect();
        let record = Record::starting_from(State::clone(&whole.checkpoints[0]), &starting);
        let mut copier = Self {
            whole,
            past: CausalPast { record, messages: Vec::new(), steps: Vec::new() },
            messages: FxHashMap::default(),
            texts: FxHashMap::default(),
            configurations: starting.iter().map(|first| (first.id, first.id)).collect(),
            serials: [0; limits::PROCESSES],
            formations: Vec::new(),
            closes: FxHashMap::default(),
        };
        starting
            .iter()
            .for_each(|first| copier.serials[first.id.founder.index()] = first.id.serial);
        copier.find_formations();
        copier
    }

    fn find_formations(&mut self) {
        let mut last_close = [0; limits::PROCESSES];
        for position in 1..=self.whole.len() {
            let Some(Event::Closed { process }) = self.whole.first_event(position) else {
                continue;
            };
            last_close[process.index()] = position;
            let formed = self.whole.events_at(position)[1..].iter();
            let members = formed.fold(ProcessSet::EMPTY, |all, event| all | event.what.processes());
            for member in members.iter() {
                self.closes.insert(last_close[member.index()], self.formations.len());
            }
            let formation = Formation { position, closes: members.len() };
            self.formations.extend((!members.is_empty()).then_some(formation));
        }
    }

    /// The observer cannot know who closed last, so a configuration forms with whichever of its
    /// closes is copied last.
    fn events_of(&mut self, position: usize) -> Vec<Event> {
        let events = |at| self.whole.events_at(at).iter().map(|event| event.what);
        let Some(&index) = self.closes.get(&position) else { return events(position).collect() };
        let formation = &mut self.formations[index];
        formation.closes -= 1;
        let formed = events(formation.position).skip(1).filter(|_| formation.closes == 0);
        events(position).take(1).chain(formed).collect()
    }

    fn copy_step(&mut self, position: usize, learned_at: usize) {
        let mut events = Vec::new();
        let is_one_copy =
            |one: &Event, next: &Event| copy_of(*one).is_some_and(|it| copy_of(*next) == Some(it));
        for group in self.events_of(position).chunk_by(is_one_copy) {
            let Some((from, to, acker)) = copy_of(group[0]) else {
                events.extend(self.renumbered(group[0]));
                continue;
            };
            // The blocks of the whole record end at other messages.
            let copied = group.iter().flat_map(|event| match event {
                Event::Copied { messages, .. } => messages.messages().iter(),
                _ => Messages::default().iter(),
            });
            let copied = Messages::of(copied.filter_map(|it| self.messages.get(&it).copied()));
            let copy = |messages| Event::Copied { from, to, acker, messages };
            events.extend(MessageBlock::split(copied).map(copy));
        }
        self.past.record.push(&events);
        self.past.steps.push(Timed { at: learned_at, what: position });
    }

    /// None if the event tells of something that its process cannot know.
    fn renumbered(&mut self, mut event: Event) -> Option<Event> {
        let actor = event.processes().first()?;
        match &mut event {
            // A message may be deferred for one that its holder has not heard of.
            Event::Abandoned { .. } | Event::Deferred { .. } => return None,
            Event::Sent { message, configuration, .. } => {
                (*message, *configuration) = (self.new_message(*message), self.id(*configuration));
            }
            Event::Delivered { message, .. } => *message = self.message(*message, actor),
            Event::Installed { configuration, .. }
            | Event::Aborted { transitional: configuration, .. }
            | Event::Recovered { configuration, .. }
            | Event::Formed { configuration }
            | Event::Transferred { configuration } => {
                let ends = configuration.ends.map(|ended| self.id(ended));
                *configuration =
                    Configuration { id: self.id(configuration.id), ends, ..*configuration };
            }
            Event::Transmitted { payload, .. } => *payload = self.payload(*payload, actor),
            Event::Resent(datagram) | Event::Received(datagram) | Event::Lost(datagram) => {
                let payload = self.payload(datagram.payload, actor);
                let presumed =
                    datagram.payload.message().filter(|&it| self.whole.send_of(it).is_none());
                let sender =
                    presumed.and(payload.message()).map(|it| self.past.record.message(it).sender);
                *datagram =
                    Datagram { payload, from: sender.unwrap_or(datagram.from), ..*datagram };
            }
            Event::Noted { text, .. } => *text = self.text(*text),
            Event::Failed { .. }
            | Event::Proposed { .. }
            | Event::Agreed { .. }
            | Event::Resumed { .. }
            | Event::TimedOut { .. }
            | Event::LinksChanged { .. }
            | Event::Exchanged { .. }
            | Event::Copied { .. }
            | Event::Closed { .. }
            | Event::Skipped { .. }
            | Event::Stopped { .. }
            | Event::PrimaryChanged { .. }
            | Event::LogEnded { .. } => {}
        }
        Some(event)
    }

    fn payload(&mut self, payload: Payload, actor: ProcessId) -> Payload {
        match payload {
            Payload::Message(message) => Payload::Message(self.message(message, actor)),
            Payload::Ack(message) => Payload::Ack(self.message(message, actor)),
            Payload::Labelled(text) => Payload::Labelled(self.text(text)),
        }
    }

    fn new_message(&mut self, original: MessageId) -> MessageId {
        let id = MessageId(self.past.messages.len() as u16);
        self.past.messages.push(original);
        self.messages.insert(original, id);
        id
    }

    /// A message whose send is not recorded is presumed again, from what its `holder` alone has.
    fn message(&mut self, original: MessageId, holder: ProcessId) -> MessageId {
        if let Some(&id) = self.messages.get(&original) {
            return id;
        }
        let record = &mut self.past.record;
        let here = record.end().process(holder).configuration.unwrap_or_default();
        let (sender, configuration) = (here.members.first().unwrap_or(holder), here.regular_id());
        record.presume(SentMessage { sender, configuration, ..self.whole.message(original) });
        self.new_message(original)
    }

    fn text(&mut self, original: TextId) -> TextId {
        let text = self.whole.text(original);
        *self.texts.entry(original).or_insert_with(|| self.past.record.add_text(text))
    }

    fn id(&mut self, original: ConfigurationId) -> ConfigurationId {
        *self.configurations.entry(original).or_insert_with(|| {
            let serial = &mut self.serials[original.founder.index()];
            *serial += 1;
            ConfigurationId { serial: *serial, ..original }
        })
    }
}

/// The giver, the taker and the acker of a copy.
fn copy_of(event: Event) -> Option<(ProcessId, ProcessId, Option<ProcessId>)> {
    let Event::Copied { from, to, acker, .. } = event else { return None };
    Some((from, to, acker))
}
