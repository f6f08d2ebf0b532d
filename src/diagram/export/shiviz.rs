//! A record as a log for ShiViz, which draws events from their vector clocks.

use std::fmt::Write;

use crate::diagram::caption::caption;
use crate::diagram::trace::Trace;
use crate::model::{ProcessId, limits};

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
pub(super) fn shiviz(trace: Trace<'_>, steps: usize) -> String {
    let hosts: Vec<_> = trace.names.processes.iter().map(|name| host(name.as_str())).collect();
    let (mut log, mut clocks) = (HEADER.to_owned(), [Clock::default(); limits::PROCESSES]);
    let mut write_entry = |text: &str, host: usize, clock: &Clock| {
        // A name has no character that JSON would escape.
        let known = hosts.iter().zip(clock).filter(|(_, count)| **count > 0);
        let counts: Vec<_> = known.map(|(name, count)| format!("\"{name}\":{count}")).collect();
        let _ = writeln!(log, "{text}\n{} {{{}}}", hosts[host], counts.join(","));
    };
    // By position, all that the actors of each step knew after it.
    let mut known = vec![Clock::default()];
    for (position, causes) in (1..=steps).zip(trace.record.causes()) {
        let (text, actors) = (caption(trace, position), trace.record.actors(position));
        let own = actors.iter().map(|actor| &clocks[actor.index()]);
        let heard = causes.iter().map(|&cause| &known[cause]).chain(own).fold([0; _], merged);
        let mut after = heard;
        for host in actors.iter().map(ProcessId::index) {
            clocks[host] = heard;
            clocks[host][host] += 1;
            after[host] += 1;
            write_entry(&text, host, &clocks[host]);
        }
        known.push(after);
    }
    // ShiViz refuses a log without events.
    if steps == 0 {
        for (index, name) in hosts.iter().enumerate() {
            clocks[index][index] = 1;
            write_entry(&format!("start {name}"), index, &clocks[index]);
        }
    }
    log
}

/// No process has brackets in its name, so this one is free.
fn host(name: &str) -> String {
    if TAKEN_NAMES.contains(&name) { format!("({name})") } else { name.to_owned() }
}

fn merged(clock: Clock, other: &Clock) -> Clock {
    std::array::from_fn(|host| clock[host].max(other[host]))
}
