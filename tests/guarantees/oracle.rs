//! The definitions of the guarantees, read word for word over a whole history. It is slow, forgets
//! nothing, and shares nothing with the checker.

use std::collections::{BTreeMap, BTreeSet};

use evs_lab::model::{
    Configuration, ConfigurationId, Event, Guarantee, MessageId, Mode, ProcessId, ProcessSet, Timed,
};

type Set = BTreeSet<MessageId>;

#[derive(Default)]
struct Stay {
    process: ProcessId,
    regular: Configuration,
    transitional: Option<Configuration>,
    /// The regular configuration that completed it.
    next: Option<Configuration>,
    sent: Vec<MessageId>,
    delivered: Vec<MessageId>,
    /// How many of those it delivered in the regular configuration.
    in_regular: usize,
}

impl Stay {
    fn place(&self, message: MessageId) -> Option<usize> {
        self.delivered.iter().position(|&delivered| delivered == message)
    }

    fn lacks(&self, message: MessageId) -> bool {
        self.place(message).is_none()
    }
}

struct Sent {
    sender: ProcessId,
    mode: Mode,
    configuration: ConfigurationId,
    sent_earlier: Set,
    knew: Set,
}

#[derive(Default)]
struct Record {
    stays: Vec<Stay>,
    messages: BTreeMap<MessageId, Sent>,
    installs: Vec<(ProcessId, Configuration)>,
    aborts: Vec<(ProcessId, ConfigurationId)>,
    has_bad_delivery: bool,
}

/// The guarantees that these events break, in the order of the manual.
pub(crate) fn broken(groups: &[ProcessSet], events: &[Timed<Event>]) -> Vec<Guarantee> {
    let record = Record::read(groups, events);
    let verdicts = [
        record.has_bad_delivery,
        record.breaks_agreement(),
        record.complete().any(|stay| stay.sent.iter().any(|&own| stay.lacks(own))),
        record.breaks_precedence(true),
        record.breaks_precedence(false),
        record.has_order_cycle() || record.has_order_gap(),
        record.breaks_atomicity(),
        record.breaks_safe_delivery(),
    ];
    Guarantee::ALL.iter().zip(verdicts).filter(|(_, broken)| *broken).map(|(&g, _)| g).collect()
}

impl Record {
    fn read(groups: &[ProcessSet], events: &[Timed<Event>]) -> Self {
        let mut record = Self::default();
        let mut current = BTreeMap::new();
        for &group in groups {
            for process in group.iter() {
                current.insert(process, record.begin(process, Configuration::starting(group)));
            }
        }
        for event in events {
            match event.what {
                Event::Sent { process: sender, message, mode, configuration, .. } => {
                    let stay = &mut record.stays[current[&sender]];
                    let sent_earlier: Set = stay.sent.iter().copied().collect();
                    let mut knew = sent_earlier.clone();
                    for delivered in &stay.delivered {
                        knew.insert(*delivered);
                        knew.extend(&record.messages[delivered].knew);
                    }
                    stay.sent.push(message);
                    let sent = Sent { sender, mode, configuration, sent_earlier, knew };
                    record.messages.insert(message, sent);
                }
                Event::Delivered { process, message } => {
                    let stay = current.get(&process).map(|&index| &mut record.stays[index]);
                    match (stay, record.messages.get(&message)) {
                        (Some(stay), Some(sent))
                            if sent.configuration == stay.regular.id && stay.lacks(message) =>
                        {
                            stay.delivered.push(message);
                            stay.in_regular += usize::from(stay.transitional.is_none());
                        }
                        _ => record.has_bad_delivery = true,
                    }
                }
                Event::Installed { process, configuration, .. } => {
                    let stay = &mut record.stays[current[&process]];
                    if configuration.is_transitional() {
                        stay.transitional = Some(configuration);
                        record.installs.push((process, configuration));
                    } else {
                        stay.next = Some(configuration);
                        current.insert(process, record.begin(process, configuration));
                    }
                }
                Event::Aborted { process, transitional } => {
                    record.aborts.push((process, transitional.id));
                }
                Event::Failed { process } => _ = current.remove(&process),
                Event::Recovered { process, configuration } => {
                    current.insert(process, record.begin(process, configuration));
                }
                _ => {}
            }
        }
        record
    }

    fn begin(&mut self, process: ProcessId, regular: Configuration) -> usize {
        self.installs.push((process, regular));
        self.stays.push(Stay { process, regular, ..Stay::default() });
        self.stays.len() - 1
    }

    fn complete(&self) -> impl Iterator<Item = &Stay> {
        self.stays.iter().filter(|stay| stay.next.is_some())
    }

    fn pairs(&self) -> impl Iterator<Item = (&Stay, &Stay)> {
        let pairs = self.stays.iter().flat_map(|one| self.stays.iter().map(move |two| (one, two)));
        pairs.filter(|(one, two)| one.process != two.process && one.regular.id == two.regular.id)
    }

    /// Whether `stay` delivered `m` without `g` and with no excuse.
    fn skips(&self, stay: &Stay, g: MessageId, m: MessageId) -> bool {
        let Some(place) = stay.place(m) else { return false };
        let sender = self.messages[&g].sender;
        let excused = stay
            .transitional
            .filter(|_| place >= stay.in_regular)
            .is_some_and(|t| !t.members.contains(sender) || self.aborts.contains(&(sender, t.id)));
        stay.lacks(g) && !excused
    }

    fn breaks_agreement(&self) -> bool {
        let bad_install = self.installs.iter().any(|&(process, one)| {
            !one.members.contains(process)
                || self
                    .installs
                    .iter()
                    .any(|(_, two)| one.id == two.id && one.members != two.members)
        });
        let sticks_out = self.stays.iter().any(|stay| {
            let mut around = [stay.regular].into_iter().chain(stay.next);
            stay.transitional.is_some_and(|t| around.any(|r| !t.members.is_subset(r.members)))
        });
        bad_install || sticks_out
    }

    fn breaks_precedence(&self, one_sender: bool) -> bool {
        self.stays.iter().any(|stay| {
            stay.delivered.iter().any(|&m| {
                let sent = &self.messages[&m];
                let preceding = match sent.mode {
                    Mode::Reliable => &Set::new(),
                    Mode::Fifo => &sent.sent_earlier,
                    _ => &sent.knew,
                };
                preceding.iter().any(|&g| {
                    (self.messages[&g].sender == sent.sender) == one_sender
                        && (stay.place(g) > stay.place(m) || self.skips(stay, g, m))
                })
            })
        })
    }

    /// Every `(a, b)` of agreed or safe messages that `stay` delivers in that order.
    fn order(&self, stay: &Stay) -> Vec<(MessageId, MessageId)> {
        let mut ordered = stay.delivered.clone();
        ordered.retain(|message| self.messages[message].mode >= Mode::Agreed);
        let pairs = (0..ordered.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.map(|(a, b)| (ordered[a], ordered[b])).collect()
    }

    fn has_order_cycle(&self) -> bool {
        let mut edges: BTreeSet<_> = self.stays.iter().flat_map(|stay| self.order(stay)).collect();
        // Edges that no edge leads to are on no cycle. Take them away until none is left.
        loop {
            let targets: Set = edges.iter().map(|&(_, b)| b).collect();
            let count = edges.len();
            edges.retain(|(a, _)| targets.contains(a));
            if edges.len() == count {
                return count > 0;
            }
        }
    }

    fn has_order_gap(&self) -> bool {
        self.pairs().any(|(one, two)| self.order(one).iter().any(|&(a, b)| self.skips(two, a, b)))
    }

    fn breaks_atomicity(&self) -> bool {
        let set = |messages: &[MessageId]| messages.iter().copied().collect::<Set>();
        self.pairs().filter(|(one, two)| together(one, two)).any(|(one, two)| {
            set(&one.delivered[..one.in_regular]) != set(&two.delivered[..two.in_regular])
                || (one.next.and(two.next).is_some() && set(&one.delivered) != set(&two.delivered))
        })
    }

    fn breaks_safe_delivery(&self) -> bool {
        self.pairs().filter(|(_, two)| two.next.is_some()).any(|(one, two)| {
            let binds = |t: Configuration| {
                t.members.contains(two.process) && !self.aborts.contains(&(two.process, t.id))
            };
            let is_bound = together(one, two) || one.transitional.is_some_and(binds);
            let binding = if is_bound { one.delivered.len() } else { one.in_regular };
            let is_missing = |&m: &MessageId| self.messages[&m].mode == Mode::Safe && two.lacks(m);
            one.delivered[..binding].iter().any(is_missing)
        })
    }
}

fn together(one: &Stay, two: &Stay) -> bool {
    one.transitional.zip(two.transitional).is_some_and(|(one, two)| one.id == two.id)
}
