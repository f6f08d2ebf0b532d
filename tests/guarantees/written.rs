//! Histories written out event by event, which no rule set need allow.
//!
//! p, q and r start in one configuration. Lines are separated by `;`:
//! `send p MODE a`, `p: a T1{p,q} b R2{p,q}` (deliveries and installs, each number an identity),
//! `abort q T1{p,q}`, `fail p` and `recover p R3{p}`.

use evs_lab::model::{
    Configuration, ConfigurationId, Event, Label, MessageId, Mode, Names, ProcessId, ProcessSet,
};
use evs_lab::narration::Naming;
use evs_lab::record::Record;

pub(crate) const GROUPS: [ProcessSet; 1] = [ProcessSet(0b111)];

pub(crate) struct Written {
    pub names: Names,
    pub record: Record,
    regular: [ConfigurationId; 3],
}

impl Written {
    pub(crate) fn new(text: &str) -> Self {
        let names = Names { processes: ["p", "q", "r"].map(Label::new).into(), messages: vec![] };
        let mut written = Self { names, record: Record::new(&GROUPS), regular: Default::default() };
        for line in text.split(';') {
            written.add(&line.split_whitespace().collect::<Vec<_>>());
        }
        written
    }

    pub(crate) fn naming(&self) -> Naming<'_> {
        Naming { names: &self.names, record: &self.record }
    }

    fn add(&mut self, words: &[&str]) {
        match *words {
            ["send", name, mode, label] => {
                let (process, message) = (self.process(name), self.message(label));
                let mode = Mode::from_name(mode).unwrap();
                let configuration = self.regular[process.index()];
                self.record(&[Event::Sent { process, message, mode, configuration, update: None }]);
            }
            ["fail", name] => self.record(&[Event::Failed { process: self.process(name) }]),
            ["recover", name, word] => {
                let process = self.process(name);
                let configuration = self.configuration(process, word);
                self.regular[process.index()] = configuration.id;
                self.record(&[Event::Recovered { process, configuration }]);
            }
            ["abort", name, word] => {
                let process = self.process(name);
                let transitional = self.configuration(process, word);
                let formed = Event::Formed { configuration: transitional };
                self.record(&[formed, Event::Aborted { process, transitional }]);
            }
            [name, ref entries @ ..] => {
                let process = self.process(name.strip_suffix(':').unwrap());
                entries.iter().for_each(|entry| self.log(process, entry));
            }
            [] => panic!("an empty line"),
        }
    }

    fn log(&mut self, process: ProcessId, entry: &str) {
        if !entry.ends_with('}') {
            let message = self.message(entry);
            return self.record(&[Event::Delivered { process, message }]);
        }
        let configuration = self.configuration(process, entry);
        if self.record.configurations().iter().all(|known| known.what.id != configuration.id) {
            self.record(&[Event::Formed { configuration }]);
        }
        self.regular[process.index()] = configuration.regular_id();
        let transitional_set = ProcessSet::EMPTY;
        self.record(&[Event::Installed { process, configuration, transitional_set }]);
    }

    /// The checker never looks at the step.
    fn record(&mut self, events: &[Event]) {
        self.record.push(events);
    }

    fn process(&self, name: &str) -> ProcessId {
        self.names.find_process(&Label::new(name)).unwrap()
    }

    fn message(&mut self, label: &str) -> MessageId {
        self.names.find_message(&Label::new(label)).unwrap_or_else(|| {
            self.names.messages.push(Label::new(label));
            MessageId(self.names.messages.len() as u16 - 1)
        })
    }

    fn configuration(&self, process: ProcessId, word: &str) -> Configuration {
        let (serial, members) = word[1..word.len() - 1].split_once('{').unwrap();
        Configuration {
            id: ConfigurationId { founder: ProcessId(0), serial: serial.parse().unwrap() },
            members: members.split(',').map(|name| self.process(name)).collect(),
            ends: word.starts_with('T').then_some(self.regular[process.index()]),
        }
    }
}
