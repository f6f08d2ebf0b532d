//! Everything that has happened in a run, indexed so that any moment of it can be read at once.
//!
//! A *position* is a number of steps played: step `i` of [`History::steps`] leads to position
//! `i + 1`, and that is the position at which its events are recorded.

use rustc_hash::FxHashMap;

use super::{
    Configuration, ConfigurationId, Event, MessageId, Mode, ProcessId, ProcessSet, Step, Update,
};

/// Something that is there from position `at` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed<T> {
    pub at: usize,
    pub what: T,
}

impl<T> Timed<T> {
    /// The part of a chronological list that has happened by `position`.
    pub fn until(list: &[Self], position: usize) -> &[Self] {
        &list[..list.partition_point(|timed| timed.at <= position)]
    }
}

/// What an application sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogEntry {
    Message(MessageId),
    Configuration { configuration: Configuration, transitional_set: ProcessSet },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SentMessage {
    pub sender: ProcessId,
    pub mode: Mode,
    pub configuration: ConfigurationId,
    pub update: Option<Update>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    steps: Vec<Step>,
    events: Vec<Timed<Event>>,
    messages: Vec<Timed<SentMessage>>,
    configurations: Vec<Timed<Configuration>>,
    configuration_index: FxHashMap<ConfigurationId, usize>,
    logs: Vec<Log>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Log {
    entries: Vec<Timed<LogEntry>>,
    /// Where in `entries` each life after a recovery begins.
    recoveries: Vec<Timed<usize>>,
}

impl History {
    pub fn new(groups: &[ProcessSet]) -> Self {
        let processes = groups.iter().map(|group| group.len()).sum();
        let mut history = Self { logs: vec![Log::default(); processes], ..Self::default() };
        for &group in groups {
            history.number_configuration(Configuration::starting(group));
        }
        history
    }

    /// The record of a written history, in which each process has yet to install its first
    /// configuration.
    pub fn unstarted(processes: usize) -> Self {
        Self { logs: vec![Log::default(); processes], ..Self::default() }
    }

    /// Adds a message that the next step delivers, and of whose send nothing is known.
    pub fn presume(&mut self, message: SentMessage) {
        self.messages.push(Timed { at: self.len() + 1, what: message });
    }

    /// Appends a step and the events that it caused.
    pub fn record(&mut self, step: Step, events: &[Event]) {
        self.steps.push(step);
        let at = self.len();
        for &event in events {
            self.events.push(Timed { at, what: event });
            self.index(at, event);
        }
    }

    fn index(&mut self, at: usize, event: Event) {
        let (process, what) = match event {
            Event::Sent { process: sender, mode, configuration, update, .. } => {
                let what = SentMessage { sender, mode, configuration, update };
                return self.messages.push(Timed { at, what });
            }
            Event::Formed { configuration } => return self.number_configuration(configuration),
            Event::Delivered { process, message } => (process, LogEntry::Message(message)),
            Event::Installed { process, configuration, transitional_set } => {
                (process, LogEntry::Configuration { configuration, transitional_set })
            }
            Event::Recovered { process, configuration } => {
                self.number_configuration(configuration);
                let log = &mut self.logs[process.index()];
                log.recoveries.push(Timed { at, what: log.entries.len() });
                let transitional_set = ProcessSet::EMPTY;
                (process, LogEntry::Configuration { configuration, transitional_set })
            }
            _ => return,
        };
        self.logs[process.index()].entries.push(Timed { at, what });
    }

    fn number_configuration(&mut self, configuration: Configuration) {
        let next = self.configurations.len();
        if *self.configuration_index.entry(configuration.id).or_insert(next) == next {
            self.configurations.push(Timed { at: self.len(), what: configuration });
        }
    }

    /// The last position.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn everyone(&self) -> ProcessSet {
        ProcessSet::all(self.logs.len())
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn events(&self) -> &[Timed<Event>] {
        &self.events
    }

    /// The events of the step that leads to `position`.
    pub fn events_at(&self, position: usize) -> &[Timed<Event>] {
        let so_far = Timed::until(&self.events, position);
        &so_far[so_far.partition_point(|event| event.at < position)..]
    }

    /// The event that tells most about the step that leads to `position`.
    pub fn first_event(&self, position: usize) -> Option<Event> {
        self.events_at(position).first().map(|event| event.what)
    }

    /// Those who take the step that leads to `position`. Everyone is there at the start.
    pub fn actors(&self, position: usize) -> ProcessSet {
        match (position.checked_sub(1), self.first_event(position)) {
            (None, _) => self.everyone(),
            (_, Some(Event::Agreed { members })) => members,
            (_, Some(Event::Transferred { configuration })) => configuration.members,
            (Some(index), _) => ProcessSet::only(self.steps[index].process()),
        }
    }

    /// Every message, indexed by its identifier.
    pub fn messages(&self) -> &[Timed<SentMessage>] {
        &self.messages
    }

    pub fn message(&self, message: MessageId) -> SentMessage {
        self.messages[message.index()].what
    }

    /// Every configuration, in the order formed. The starting ones are at position 0.
    pub fn configurations(&self) -> &[Timed<Configuration>] {
        &self.configurations
    }

    pub fn configuration(&self, id: ConfigurationId) -> Configuration {
        self.configurations[self.configuration_index[&id]].what
    }

    /// The number, from 1, that tells a configuration from others with the same members.
    pub fn number(&self, id: ConfigurationId) -> usize {
        self.configuration_index[&id] + 1
    }

    pub fn starting_configuration(&self, process: ProcessId) -> Configuration {
        let mut formed = self.configurations.iter().map(|timed| timed.what);
        formed.find(|first| first.members.contains(process)).unwrap_or_default()
    }

    /// The log of `process` at `position`: what it has seen since it last recovered.
    pub fn log(&self, process: ProcessId, position: usize) -> &[Timed<LogEntry>] {
        let recoveries = Timed::until(&self.logs[process.index()].recoveries, position);
        &self.all_lives(process, position)[recoveries.last().map_or(0, |recovery| recovery.what)..]
    }

    /// The log of `process` at `position`, preceded by those of its earlier lives.
    pub fn all_lives(&self, process: ProcessId, position: usize) -> &[Timed<LogEntry>] {
        Timed::until(&self.logs[process.index()].entries, position)
    }
}
