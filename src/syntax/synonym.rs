//! Words that other books and tools use, and what to write here instead.

use super::declared::Declared;
use super::token::{Kind, Tokens};
use crate::model::{Mode, ProcessId, ProcessSet};

/// The mode that `word` is known as elsewhere.
pub(super) fn mode(word: &str) -> Option<Mode> {
    Some(match &*word.to_ascii_lowercase() {
        "unordered" | "unreliable" | "best-effort" | "basic" => Mode::Reliable,
        "total" | "total-order" | "atomic" | "ordered" | "abcast" => Mode::Agreed,
        "uniform" | "stable" => Mode::Safe,
        _ => return None,
    })
}

/// A sentence, with a space before it, that gives the line which does what `word` would. That line
/// is about the processes and the message that the `rest` of the typed one names.
pub(super) fn instead_of(word: &str, rest: Tokens<'_>, declared: &Declared) -> Option<String> {
    let guess = Guess::of(rest, declared);
    let Guess { process, label, mode, .. } = &guess;
    let reconfiguring = |groups| format!("partition {groups}”, and then “reconfigure");
    let (purpose, line) = match &*word.to_ascii_lowercase() {
        "crash" | "kill" | "stop" | "halt" | "die" => {
            ("crash a process", format!("fail {process}"))
        }
        "restart" | "reboot" | "revive" | "resume" => {
            ("bring a process back", format!("recover {process}"))
        }
        "merge" | "heal" | "connect" | "reconnect" | "rejoin" => {
            ("let processes reach each other", reconfiguring(guess.together()))
        }
        "split" | "isolate" | "disconnect" | "cut" => {
            ("split the network", reconfiguring(guess.apart()))
        }
        "leave" | "remove" | "exclude" => ("leave a process out", reconfiguring(guess.apart())),
        "multicast" | "broadcast" | "mcast" | "bcast" | "abcast" | "cbcast" => {
            ("send a message to every member", format!("send {process} {mode} {label}"))
        }
        "drop" | "discard" => {
            ("lose a packet once its link is cut", format!("lose {process} {label}"))
        }
        "recv" => ("receive a packet", format!("receive {process} {label}")),
        "run" | "wait" | "continue" | "flush" => ("take every step", "settle".to_owned()),
        "view" | "view-change" => ("begin a view change", "reconfigure".to_owned()),
        "nodes" | "members" | "group" => ("name the processes", "processes p q r".to_owned()),
        "assert" | "check" => ("state a claim", "expect holds".to_owned()),
        _ => return None,
    };
    Some(format!(" To {purpose}, write “{line}”."))
}

/// What a line with an unknown keyword is probably about.
struct Guess<'a> {
    declared: &'a Declared,
    named: ProcessSet,
    process: &'a str,
    label: String,
    mode: Mode,
}

impl<'a> Guess<'a> {
    fn of(rest: Tokens<'_>, declared: &'a Declared) -> Self {
        let (mut named, mut first, mut label, mut chosen) = (ProcessSet::EMPTY, None, None, None);
        let mut is_first_group = true;
        for token in rest {
            is_first_group &= token.kind != Kind::Bar;
            if let Some(process) = declared.find_process(&token.text) {
                first.get_or_insert(process);
                named = if is_first_group { named.with(process) } else { named };
            } else if let Some(mode) = Mode::from_name(&token.text).or(mode(&token.text)) {
                chosen = Some(mode);
            } else if token.kind == Kind::Word
                && !["to", "from", "all"].iter().any(|filler| token.is(filler))
                && declared.label(&token).is_ok()
            {
                label.get_or_insert(token.text.into_owned());
            }
        }
        let process = declared.names.processes.get(first.unwrap_or_default().index());
        Self {
            declared,
            named,
            process: process.map_or("p", |name| name.as_str()),
            label: label.unwrap_or_else(|| "m".to_owned()),
            mode: chosen.unwrap_or(Mode::Agreed),
        }
    }

    fn list(&self, set: ProcessSet) -> String {
        self.declared.names.spaced(set)
    }

    fn together(&self) -> String {
        let everyone = self.declared.names.everyone();
        if everyone.is_empty() { "p q r".to_owned() } else { self.list(everyone) }
    }

    fn apart(&self) -> String {
        let everyone = self.declared.names.everyone();
        if everyone.len() < 2 {
            return "p | q r".to_owned();
        }
        let is_a_part = !self.named.is_empty() && self.named != everyone;
        let part = if is_a_part { self.named } else { ProcessSet::only(ProcessId(0)) };
        format!("{} | {}", self.list(part), self.list(everyone - part))
    }
}
