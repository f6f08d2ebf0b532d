//! Records the entries as events, and gives them to the checker.

use rustc_hash::FxHashMap;

use super::senders::unlikely_senders;
use super::verdict::{EIGHT, Finding};
use super::{Act, HistoryEntry, WrittenHistory};
use crate::guarantees::{Breach, Checker, Evidence, Stays};
use crate::model::{
    Configuration, ConfigurationId, Event, Guarantee, MessageId, Mode, ProcessId, ProcessSet,
    SentMessage, Timed,
};
use crate::narration::say;
use crate::record::Record;

const NO_SENDS: &str = "No send is written, so the rows do not say who sent what, or when.";
const UNSOUND: &str = "Integrity or agreement is broken, and the other guarantees rest on those.";

/// From one regular configuration straight to another.
type DirectMove = (ConfigurationId, ConfigurationId);

/// Fills in the record, the position of each entry, and the findings.
pub(super) fn judge(history: &mut WrittenHistory, order: &[(ProcessId, usize)]) {
    let mut judge = Judge::new(history);
    let positions: Vec<usize> =
        order.iter().map(|&(process, index)| judge.take(process, index)).collect();
    let Judge { record, breaches, moves, .. } = judge;
    history.record = record;
    for (&(process, index), at) in order.iter().zip(positions) {
        history.rows[process.index()][index].at = at;
    }
    let breach = |guarantee| breaches.iter().find(|breach| breach.what.guarantee() == guarantee);
    let is_sound = breach(Guarantee::Integrity).or(breach(Guarantee::Agreement)).is_none();
    let finding = |guarantee| match guarantee {
        Guarantee::SelfDelivery | Guarantee::Fifo | Guarantee::Causal if !history.has_sends => {
            Finding::Unknown(NO_SENDS)
        }
        _ if !is_sound && guarantee > Guarantee::Agreement => Finding::Unknown(UNSOUND),
        _ => breach(guarantee).map_or(Finding::Holds, |breach| broken(history, breach, &moves)),
    };
    history.findings = EIGHT.into_iter().map(|guarantee| (guarantee, finding(guarantee))).collect();
}

/// What hangs on one regular configuration.
#[derive(Default)]
struct Tenancy {
    /// Those that install it and have not left it yet.
    tenants: ProcessSet,
    /// The transitional configurations that end it, written or implied.
    endings: Vec<Configuration>,
}

struct Judge<'a> {
    history: &'a WrittenHistory,
    checker: Checker,
    record: Record,
    /// The first of each guarantee.
    breaches: Vec<Timed<Breach>>,
    /// The transitional configuration that each move implies. Only the checker hears of it.
    moves: FxHashMap<DirectMove, Configuration>,
    tenancies: FxHashMap<ConfigurationId, Tenancy>,
    formed: FxHashMap<ConfigurationId, ProcessSet>,
    /// The configuration that each process is in.
    current: Vec<Option<Configuration>>,
    unlikely_senders: Vec<ProcessSet>,
}

/// Written configurations all have the first process as their founder.
fn is_implied(id: ConfigurationId) -> bool {
    id.founder != ProcessId(0)
}

impl<'a> Judge<'a> {
    fn new(history: &'a WrittenHistory) -> Self {
        let mut moves = FxHashMap::<DirectMove, Configuration>::default();
        let mut tenancies = FxHashMap::<ConfigurationId, Tenancy>::default();
        let mut end = |old, transitional: Configuration| {
            let endings = &mut tenancies.entry(old).or_default().endings;
            if endings.iter().all(|known| known.id != transitional.id) {
                endings.push(transitional);
            }
        };
        for (process, row) in history.each_row() {
            for (_, (old, new)) in direct_moves(row) {
                let count = moves.len();
                let id = ConfigurationId {
                    founder: ProcessId(1 + (count >> 16) as u8),
                    serial: count as u16,
                };
                let implied = Configuration { id, members: ProcessSet::EMPTY, ends: Some(old) };
                moves.entry((old, new)).or_insert(implied).members.insert(process);
            }
        }
        let written = history.rows.iter().flatten().filter_map(HistoryEntry::installed);
        for configuration in written.chain(moves.values().copied()) {
            configuration.ends.into_iter().for_each(|old| end(old, configuration));
        }
        for (process, row) in history.each_row() {
            for regular in row.iter().filter_map(HistoryEntry::regular) {
                tenancies.entry(regular.id).or_default().tenants.insert(process);
            }
        }
        Self {
            history,
            // Each process leaves this configuration, in which nothing happens, for its first.
            checker: Checker::new(&[history.names.everyone()]),
            record: history.record.clone(),
            breaches: Vec::new(),
            moves,
            tenancies,
            formed: FxHashMap::default(),
            current: vec![None; history.rows.len()],
            unlikely_senders: if history.has_sends {
                Vec::new()
            } else {
                unlikely_senders(history)
            },
        }
    }

    /// Takes that entry of that row, and gives its position.
    fn take(&mut self, process: ProcessId, index: usize) -> usize {
        let current = self.current[process.index()];
        let regular = current.map(|it| it.regular_id()).unwrap_or_default();
        match self.history.rows[process.index()][index].what {
            Act::Send(message, mode) => {
                let event =
                    Event::Sent { process, message, mode, configuration: regular, update: None };
                self.happen(event);
            }
            Act::Deliver(message) => {
                if message.index() == self.record.messages().len() {
                    self.presume_sent(message, regular, process);
                }
                self.happen(Event::Delivered { process, message });
            }
            Act::Install(configuration) => self.install(process, configuration, index > 0),
            Act::Crash => {
                self.happen(Event::Failed { process });
                self.current[process.index()] = None;
                self.leave(process, regular);
            }
        }
        self.record.len()
    }

    /// A message whose send is not written belongs where it is first delivered.
    fn presume_sent(&mut self, message: MessageId, home: ConfigurationId, deliverer: ProcessId) {
        let likely = self.formed[&home] - self.unlikely_senders[message.index()];
        let (sender, mode) = (likely.first().unwrap_or(deliverer), Mode::Safe);
        self.record.presume(SentMessage { sender, mode, configuration: home, update: None });
        self.observe(Event::Sent {
            process: sender,
            message,
            mode,
            configuration: home,
            update: None,
        });
    }

    fn install(&mut self, process: ProcessId, configuration: Configuration, has_started: bool) {
        if !self.formed.contains_key(&configuration.id) {
            self.form(configuration);
        }
        let previous = self.current[process.index()].replace(configuration);
        let mut transitional_set = ProcessSet::EMPTY;
        match previous {
            None if has_started => {
                // A recovery would free it from the transitional configurations that end this one.
                self.observe(Event::Installed { process, configuration, transitional_set });
                let recovered = Event::Recovered { process, configuration };
                return self.record.push(&[recovered]);
            }
            Some(previous) if previous.is_transitional() => transitional_set = previous.members,
            Some(previous) if !configuration.is_transitional() => {
                let configuration = self.moves[&(previous.id, configuration.id)];
                self.observe(Event::Installed { process, configuration, transitional_set });
                transitional_set = configuration.members;
            }
            _ => {}
        }
        self.happen(Event::Installed { process, configuration, transitional_set });
        if let Some(previous) = previous.filter(|_| !configuration.is_transitional()) {
            self.leave(process, previous.regular_id());
        }
    }

    /// A transitional configuration binds even the members that never install it, and the rows do
    /// not say when it formed. So the checker hears of it along with the regular one that it ends.
    fn form(&mut self, configuration: Configuration) {
        self.formed.insert(configuration.id, configuration.members);
        self.record.push(&[Event::Formed { configuration }]);
        let Some(tenancy) = self.tenancies.get(&configuration.id) else { return };
        for configuration in [&[configuration], &tenancy.endings[..]].concat() {
            self.observe(Event::Formed { configuration });
        }
    }

    /// Members that never install a configuration would keep it in the checker for good.
    fn leave(&mut self, process: ProcessId, regular: ConfigurationId) {
        let tenancy = self.tenancies.entry(regular).or_default();
        tenancy.tenants = tenancy.tenants.without(process);
        if tenancy.tenants.is_empty() {
            let endings = tenancy.endings.iter().map(|ending| ending.id);
            endings.chain([regular]).for_each(|id| self.checker.dismiss(id));
        }
    }

    fn happen(&mut self, event: Event) {
        self.observe(event);
        self.record.push(&[event]);
    }

    /// Tells the checker of an event of the next position.
    fn observe(&mut self, event: Event) {
        let (at, breaches) = (self.record.len() + 1, &mut self.breaches);
        self.checker.observe(&event, &mut |what: Breach| {
            // Whoever makes an implied configuration stick out breaks agreement in a written one.
            let is_echo = matches!(what, Breach::NotWithin { transitional, .. } if is_implied(transitional.id));
            if !is_echo && breaches.iter().all(|known| known.what.guarantee() != what.guarantee()) {
                breaches.push(Timed { at, what });
            }
        });
    }
}

/// Each move of the row, with the stay that it ends and then the install that makes it.
fn direct_moves(row: &[HistoryEntry]) -> impl Iterator<Item = (&[HistoryEntry], DirectMove)> {
    let mut start = 0;
    let landmarks = row.iter().enumerate().skip(1).filter(|(_, entry)| entry.message().is_none());
    landmarks.filter_map(move |(end, entry)| {
        let stay = &row[std::mem::replace(&mut start, end)..=end];
        Some((stay, (stay[0].regular()?.id, entry.regular()?.id)))
    })
}

/// A run is judged as it goes, so its first breach is that a message is missing. The rows also
/// show whether it came after all, and then the order is what a reader sees to be wrong.
fn with_hindsight(history: &WrittenHistory, breach: &Breach) -> Breach {
    let delivers = |process, message| {
        let stay = Stays::around(&history.record, message).by(process);
        stay.is_some_and(|stay| stay.delivery(message).is_some())
    };
    match *breach {
        Breach::PredecessorMissing { process, first, second, one_sender }
            if delivers(process, first) =>
        {
            Breach::PredecessorLate { process, first, second, one_sender }
        }
        Breach::OrderGap { first, second }
            if delivers(breach.evidence(&history.record).offender, first) =>
        {
            // The sentence begins with the process whose row comes first.
            let Evidence { offender, witnesses, .. } = breach.evidence(&history.record);
            let is_offender_first = witnesses.iter().all(|&witness| offender < witness);
            Breach::OrderCycle {
                messages: if is_offender_first { vec![second, first] } else { vec![first, second] },
            }
        }
        _ => breach.clone(),
    }
}

/// Words the two breaches that no run can show, and leaves the others to the narration.
fn broken(
    history: &WrittenHistory,
    &Timed { at, ref what }: &Timed<Breach>,
    moves: &FxHashMap<DirectMove, Configuration>,
) -> Finding {
    let (naming, what) = (history.naming(), &with_hindsight(history, what));
    let particular = match *what {
        Breach::DifferentSets { transitional, message, .. } if is_implied(transitional) => {
            let made = moves.iter().find(|(_, implied)| implied.id == transitional);
            made.and_then(|(&made, _)| movers_differ(history, made, message, at))
        }
        Breach::SentElsewhere { process: p, message: m } if !history.has_sends => {
            let first = history.record.messages()[m.index()];
            let q = history.record.actors(first.at).first().unwrap_or(p);
            let why = say!(
                naming,
                "{q} delivered {m} in {home}, and {p} delivered it in another regular configuration. \
                 A message belongs to only one.",
                p,
                q,
                m,
                home = first.what.configuration,
            );
            let evidence = Evidence { witnesses: vec![q], ..what.evidence(&history.record) };
            Some(Finding::Broken { at, why, evidence })
        }
        _ => None,
    };
    particular.unwrap_or_else(|| Finding::Broken {
        at,
        why: naming.breach(what),
        evidence: what.evidence(&history.record),
    })
}

fn movers_differ(
    history: &WrittenHistory,
    made: DirectMove,
    m: MessageId,
    at: usize,
) -> Option<Finding> {
    let delivery =
        |stay: &[HistoryEntry]| stay.iter().find(|it| it.what == Act::Deliver(m)).map(|it| it.at);
    let first_that = |has_it: bool| {
        let movers = history.each_row().filter_map(|(process, row)| {
            let (stay, _) = direct_moves(row).find(|&(_, other)| other == made)?;
            (delivery(stay).is_some() == has_it).then_some((
                stay[stay.len() - 1].at,
                process,
                delivery(stay),
            ))
        });
        movers.min()
    };
    let ((q_moved, q, delivered), (p_moved, p, _)) = (first_that(true)?, first_that(false)?);
    let mut positions = vec![delivered?, q_moved, p_moved];
    positions.sort_unstable();
    let why = say!(
        history.naming(),
        "{q} and {p} both moved from {old} to {new}, but only {q} delivered {m} before doing so.",
        p,
        q,
        m,
        old = made.0,
        new = made.1,
    );
    let evidence = Evidence { offender: p, witnesses: vec![q], messages: vec![m], positions };
    Some(Finding::Broken { at, why, evidence })
}
