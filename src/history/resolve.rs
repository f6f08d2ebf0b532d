//! Joins the rows of each process, and settles which message or configuration each entry means.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Act, HistoryEntry, WrittenHistory};
use crate::model::{
    Configuration, ConfigurationId, Label, MessageId, Names, ProcessId, ProcessSet, limits,
};
use crate::syntax::{Script, Statement, SyntaxError, WrittenEntry, is_numbered_view};

/// An entry as written, with the number of its line and its bytes.
struct Placed<'a> {
    written: &'a WrittenEntry,
    line: usize,
    span: Range<usize>,
}

/// What tells one configuration from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    /// The configuration of everyone, in which all start unless each says where.
    Start,
    Id(&'a str),
    /// That set, after so many earlier appearances in its row.
    Appearance(ProcessSet, usize),
    Transitional(ProcessSet, ConfigurationId),
}

struct Resolver<'a> {
    script: &'a Script,
    names: Names,
    /// The script's processes in the order of this history's.
    processes: Vec<ProcessId>,
    messages: FxHashMap<&'a str, MessageId>,
    is_sent: Vec<bool>,
    configurations: FxHashMap<Identity<'a>, ConfigurationId>,
    /// The ids that some row gives to appearances, so that other rows may leave them out.
    ids: FxHashMap<Identity<'a>, &'a str>,
}

/// The history in those lines, with no record or findings yet.
pub(super) fn resolve(script: &Script, lines: Range<usize>) -> Result<WrittenHistory, SyntaxError> {
    let (processes, joined) = joined_rows(script, lines.clone())?;
    let labels = processes.iter().map(|process| script.names().processes[process.index()].clone());
    let mut resolver = Resolver {
        script,
        names: Names { processes: labels.collect(), ..Names::default() },
        processes,
        messages: FxHashMap::default(),
        is_sent: Vec::new(),
        configurations: FxHashMap::default(),
        ids: FxHashMap::default(),
    };
    for (placed, appearance) in joined.iter().flat_map(|row| with_appearances(row)) {
        if let (WrittenEntry::Regular { id: Some(id), .. }, Some(appearance)) =
            (placed.written, appearance)
        {
            resolver.ids.entry(appearance).or_insert(id.folded());
        }
    }
    let begins_with_regular = |row: &Vec<Placed>| {
        row.first().is_some_and(|it| matches!(it.written, WrittenEntry::Regular { .. }))
    };
    let has_start = !joined.iter().all(begins_with_regular);
    let rows = joined.iter().map(|row| resolver.row(row, has_start));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    resolver.check_views_have_members(&rows)?;
    let going_on = resolver.renamed(going_on(script, lines.clone()));
    rows.resize(resolver.names.processes.len(), Vec::new());
    Ok(WrittenHistory::unjudged(lines, resolver.names, rows, going_on))
}

/// The script's processes whose last row in those lines goes on.
fn going_on(script: &Script, lines: Range<usize>) -> ProcessSet {
    let rows = script.lines()[lines].iter().flat_map(|line| match &line.statement {
        Statement::Rows(rows) => &rows[..],
        _ => &[],
    });
    rows.fold(ProcessSet::EMPTY, |all, row| {
        if row.goes_on { all.with(row.process) } else { all.without(row.process) }
    })
}

/// The processes, of which those without a row come last, and the entries of each row.
fn joined_rows(
    script: &Script,
    lines: Range<usize>,
) -> Result<(Vec<ProcessId>, Vec<Vec<Placed<'_>>>), SyntaxError> {
    let (mut processes, mut joined, mut count) = (Vec::new(), Vec::<Vec<Placed>>::new(), 0);
    let (lines, mut members) = (&script.lines()[lines], ProcessSet::EMPTY);
    for line in lines {
        let Statement::Rows(rows) = &line.statement else { continue };
        for row in rows {
            let index = processes.iter().position(|&it| it == row.process).unwrap_or_else(|| {
                processes.push(row.process);
                joined.push(Vec::new());
                joined.len() - 1
            });
            let place = |written, span| Placed { written, line: line.number, span };
            let own = &mut joined[index];
            own.extend(row.entries.iter().map(|(written, span)| place(written, span.clone())));
            if row.has_failed && own.last().is_none_or(|last| *last.written != WrittenEntry::Crash)
            {
                own.push(place(&WrittenEntry::Crash, line.span.end..line.span.end));
            }
            (count, members) = (count + row.entries.len(), members | row.members());
        }
        if count > limits::ENTRIES {
            let message = "This line goes past the limit of 100,000 entries in a history.";
            return Err(script.error_at(line, message.to_owned()));
        }
    }
    processes.extend((members - processes.iter().copied().collect()).iter());
    match lines.iter().find(|line| line.statement == Statement::History) {
        Some(line) if processes.is_empty() => {
            Err(script.error_at(line, "A history needs a row, such as “p: a b”.".to_owned()))
        }
        _ => Ok((processes, joined)),
    }
}

/// Each entry, and which appearance of its set it is if it is a regular configuration.
fn with_appearances<'a, 'b>(
    row: &'b [Placed<'a>],
) -> impl Iterator<Item = (&'b Placed<'a>, Option<Identity<'a>>)> {
    let mut counts = FxHashMap::<ProcessSet, usize>::default();
    row.iter().map(move |placed| {
        let WrittenEntry::Regular { members, .. } = *placed.written else { return (placed, None) };
        let count = counts.entry(members).or_default();
        *count += 1;
        (placed, Some(Identity::Appearance(members, *count - 1)))
    })
}

/// Where a process is, as its row is read.
#[derive(Clone, Copy)]
enum Whereabouts {
    Regular(ConfigurationId),
    Transitional,
    /// It has crashed, or has not started.
    Down,
}

impl<'a> Resolver<'a> {
    fn row(
        &mut self,
        row: &[Placed<'a>],
        has_start: bool,
    ) -> Result<Vec<HistoryEntry>, SyntaxError> {
        let (mut entries, mut whereabouts) = (Vec::new(), Whereabouts::Down);
        let mut installed = FxHashSet::default();
        if has_start {
            let id = self.identify(Identity::Start).unwrap_or_default();
            let start = Configuration { id, members: self.names.everyone(), ends: None };
            entries.push(HistoryEntry { what: Act::Install(start), line: 1, span: 0..0, at: 0 });
            whereabouts = Whereabouts::Regular(id);
        }
        for (placed, appearance) in with_appearances(row) {
            let (script, line, span) = (self.script, placed.line, placed.span.clone());
            let blame = |message: &str| script.error_in(line, span.clone(), message.to_owned());
            let what = self.act(placed.written, appearance, whereabouts).map_err(blame)?;
            whereabouts = match what {
                Act::Install(Configuration { ends: Some(_), .. }) => Whereabouts::Transitional,
                Act::Install(regular) if installed.insert(regular.id) => {
                    Whereabouts::Regular(regular.id)
                }
                Act::Install(_) => {
                    return Err(blame(
                        "This row has installed this configuration before. A later one with the \
                         same members needs an id of its own.",
                    ));
                }
                Act::Crash => Whereabouts::Down,
                _ => whereabouts,
            };
            entries.push(HistoryEntry { what, line, span, at: 0 });
        }
        Ok(entries)
    }

    fn act(
        &mut self,
        written: &'a WrittenEntry,
        appearance: Option<Identity<'a>>,
        whereabouts: Whereabouts,
    ) -> Result<Act, &'static str> {
        match (written, whereabouts) {
            (WrittenEntry::Regular { id, members }, _) => {
                let given = appearance.and_then(|it| self.ids.get(&it).copied());
                let id = id.as_ref().map(Label::folded).or(given);
                let id =
                    self.identify(id.map(Identity::Id).or(appearance).unwrap_or(Identity::Start))?;
                Ok(Act::Install(Configuration { id, members: self.renamed(*members), ends: None }))
            }
            (_, Whereabouts::Down) => Err(
                "After a crash, the next entry is the regular configuration in which the process \
                 returns, such as R{p}.",
            ),
            (&WrittenEntry::Transitional(members), Whereabouts::Regular(ends)) => {
                let id = self.identify(Identity::Transitional(members, ends))?;
                let members = self.renamed(members);
                Ok(Act::Install(Configuration { id, members, ends: Some(ends) }))
            }
            (WrittenEntry::Transitional(_), _) => {
                Err("A regular configuration must stand between two transitional ones.")
            }
            (WrittenEntry::Send(label, mode), _) => {
                let message = self.message(label)?;
                if std::mem::replace(&mut self.is_sent[message.index()], true) {
                    return Err("This message is sent twice. Each needs a label of its own.");
                }
                Ok(Act::Send(message, *mode))
            }
            (WrittenEntry::Receive(label), _) => self.message(label).map(Act::Receive),
            (WrittenEntry::Deliver(label), _) => self.message(label).map(Act::Deliver),
            (WrittenEntry::Crash, _) => Ok(Act::Crash),
        }
    }

    fn identify(&mut self, identity: Identity<'a>) -> Result<ConfigurationId, &'static str> {
        let count = self.configurations.len();
        if count == limits::CONFIGURATIONS && !self.configurations.contains_key(&identity) {
            return Err("This is one configuration too many: the limit is 20,000 in a history.");
        }
        let next = ConfigurationId { founder: ProcessId(0), serial: count as u16 + 1 };
        Ok(*self.configurations.entry(identity).or_insert(next))
    }

    fn message(&mut self, label: &'a Label) -> Result<MessageId, &'static str> {
        if let Some(&message) = self.messages.get(label.folded()) {
            return Ok(message);
        }
        if self.names.processes.iter().any(|name| name.as_str() == label.as_str()) {
            return Err("This is the name of a process, so it cannot be a message’s label.");
        }
        if self.messages.len() == limits::MESSAGES {
            return Err("This is one message too many: the limit is 1,000 messages.");
        }
        let message = MessageId(self.messages.len() as u16);
        self.messages.insert(label.folded(), message);
        self.names.messages.push(label.clone());
        self.is_sent.push(false);
        Ok(message)
    }

    /// A set of the script's processes, as one of this history's.
    fn renamed(&self, set: ProcessSet) -> ProcessSet {
        self.names.everyone().filter(|process| set.contains(self.processes[process.index()]))
    }

    /// A bare `V1`, or `R1` beside `R1{p}`, is a view that lacks its members, unless a row sends it.
    fn check_views_have_members(&self, rows: &[Vec<HistoryEntry>]) -> Result<(), SyntaxError> {
        for entry in rows.iter().flatten() {
            let unsent = entry.delivered().filter(|message| !self.is_sent[message.index()]);
            let Some(label) = unsent.map(|message| &self.names.messages[message.index()]) else {
                continue;
            };
            let id = label.folded().strip_prefix(['v', 'r']);
            let is_known = id.is_some_and(|id| self.configurations.contains_key(&Identity::Id(id)));
            let is_bare = !self.script.text()[entry.span.clone()].ends_with([')', '）']);
            if is_bare && (is_known || is_numbered_view(label.as_str())) {
                let (label, everyone) = (label.as_str(), self.names.set(self.names.everyone()));
                let message = format!(
                    "The view {label} needs its members, as in {label}{everyone}. For a message of \
                     that name, write deliver({label})."
                );
                return Err(self.script.error_in(entry.line, entry.span.clone(), message));
            }
        }
        Ok(())
    }
}
