//! A run as a log for ShiViz, which draws events from their vector clocks.

use std::collections::HashMap;
use std::fmt::Write;

use crate::diagram::caption::caption;
use crate::model::{Event, History, Packet, ProcessId, ProcessSet, Step, limits};
use crate::play::Run;

/// ShiViz reads a file's first line as the pattern of an entry, and its second as the delimiter
/// between executions.
const HEADER: &str = "(?<event>.*)\\n(?<host>\\S*) (?<clock>{.*})\n\n";

type Clock = [u32; limits::PROCESSES];

/// ShiViz keeps hosts as the keys of plain JavaScript objects, which have these already.
const TAKEN_NAMES: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

/// An entry for each step, and for each member of a group that agrees or transfers its state.
pub(super) fn shiviz(run: &Run, steps: usize) -> String {
    let hosts: Vec<_> = run.names().processes.iter().map(|name| host(name.as_str())).collect();
    let (mut log, mut clocks) = (HEADER.to_owned(), Clocks::default());
    let mut write_entry = |text: &str, host: usize, clock: &Clock| {
        // A name has no character that JSON would escape.
        let known = hosts.iter().zip(clock).filter(|(_, count)| **count > 0);
        let counts: Vec<_> = known.map(|(name, count)| format!("\"{name}\":{count}")).collect();
        let _ = writeln!(log, "{text}\n{} {{{}}}", hosts[host], counts.join(","));
    };
    for position in 1..=steps {
        let text = caption(run, position);
        for host in clocks.advance(run.history(), position).iter() {
            write_entry(&text, host.index(), &clocks.now[host.index()]);
        }
    }
    // ShiViz refuses a log without events.
    if steps == 0 {
        for (index, name) in hosts.iter().enumerate() {
            clocks.now[index][index] = 1;
            write_entry(&format!("start {name}"), index, &clocks.now[index]);
        }
    }
    log
}

/// No process has brackets in its name, so this one is free.
fn host(name: &str) -> String {
    if TAKEN_NAMES.contains(&name) { format!("({name})") } else { name.to_owned() }
}

#[derive(Default)]
struct Clocks {
    now: [Clock; limits::PROCESSES],
    /// For each message, the clock of its send and then of each process's ack.
    broadcasts: Vec<[Clock; limits::PROCESSES + 1]>,
    /// The clock of the last resend of a packet.
    resends: HashMap<Packet, Clock>,
    /// What each gathering process proposes, and its clock when it began to.
    proposals: [(ProcessSet, Clock); limits::PROCESSES],
    /// For each process, what the members of its next configuration knew as they closed.
    formed: [Clock; limits::PROCESSES],
}

impl Clocks {
    /// Counts one step, and returns the processes that took it.
    fn advance(&mut self, history: &History, position: usize) -> ProcessSet {
        let (step, event) = (history.steps()[position - 1], history.first_event(position));
        let process = match step {
            Step::Resend(packet) => packet.acker.unwrap_or(history.message(packet.message).sender),
            _ => step.process(),
        };
        let slot = |acker: Option<ProcessId>| acker.map_or(0, |acker| acker.index() + 1);
        let mut hosts = ProcessSet::only(process);
        let heard = match (step, event) {
            (Step::Receive(packet), _) => {
                let first = self.broadcasts[packet.message.index()][slot(packet.acker)];
                self.resends.get(&packet).copied().unwrap_or(first)
            }
            (Step::Join { .. }, Some(Event::Proposed { proposal, .. })) => {
                let proposer = self.proposals.iter().find(|(proposed, _)| *proposed == proposal);
                proposer.map(|&(_, clock)| clock).unwrap_or_default()
            }
            (_, Some(Event::Agreed { members })) => {
                hosts = members;
                self.known_to(members)
            }
            (_, Some(Event::Transferred { configuration })) => {
                hosts = configuration.members;
                self.known_to(hosts)
            }
            (Step::Install(_), _) => self.formed[process.index()],
            _ => Clock::default(),
        };
        for host in hosts.iter().map(ProcessId::index) {
            merge(&mut self.now[host], &heard);
            self.now[host][host] += 1;
            if matches!(step, Step::Agree(_) | Step::Timeout(_) | Step::Fail(_)) {
                self.proposals[host].0 = ProcessSet::EMPTY;
            }
        }
        let clock = self.now[process.index()];
        match (step, event) {
            (Step::Send { .. }, _) => self.broadcasts.push([clock; _]),
            (Step::Ack { message, .. }, _) => {
                self.broadcasts[message.index()][slot(Some(process))] = clock;
            }
            (_, Some(Event::Proposed { proposal, .. })) => {
                self.proposals[process.index()] = (proposal, clock);
            }
            (Step::Resend(packet), _) => _ = self.resends.insert(packet, clock),
            _ => {}
        }
        for event in history.events_at(position) {
            if let Event::Formed { configuration } = event.what {
                let known = self.known_to(configuration.members);
                configuration.members.iter().for_each(|member| self.formed[member.index()] = known);
            }
        }
        hosts
    }

    fn known_to(&self, group: ProcessSet) -> Clock {
        let mut known = Clock::default();
        group.iter().for_each(|member| merge(&mut known, &self.now[member.index()]));
        known
    }
}

fn merge(clock: &mut Clock, other: &Clock) {
    for (count, &other) in clock.iter_mut().zip(other) {
        *count = other.max(*count);
    }
}
