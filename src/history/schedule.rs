//! Puts entries and observations into one sequence, by their times where they have any.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Act, WrittenHistory};
use crate::model::{Event, Payload, ProcessId};
use crate::record::Time;
use crate::syntax::{Script, SyntaxError};

/// An entry or an observation of a process, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Entry(ProcessId, usize),
    Observation(ProcessId, usize),
}

/// Something is received, delivered or lost before it can have been sent.
pub(super) struct TooEarly(Item);

#[derive(Clone, Copy)]
struct Pending {
    item: Item,
    time: Option<Time>,
    /// Its place in the order of the entries, which settles what times leave open.
    rank: usize,
    sends: Option<Payload>,
    needs: Option<Payload>,
}

/// `order` is an order of the entries in which they could have happened. Rows without times or
/// packets keep it.
pub(super) fn schedule(
    history: &WrittenHistory,
    order: &[(ProcessId, usize)],
) -> Result<Vec<Item>, TooEarly> {
    let mut rows = pending_rows(history, order);
    let mut unsent: FxHashSet<Payload> = rows.iter().flatten().filter_map(|it| it.sends).collect();
    let (mut items, mut now) = (Vec::new(), None);
    loop {
        let heads = rows.iter().enumerate().filter_map(|(row, rest)| Some((row, *rest.front()?)));
        let ready = heads.clone().filter(|(_, it)| it.needs.is_none_or(|it| !unsent.contains(&it)));
        let Some((row, next)) = ready.min_by_key(|(_, it)| (it.time, it.rank)) else {
            return heads.map(|(_, stuck)| TooEarly(stuck.item)).next().map_or(Ok(items), Err);
        };
        if next.time.is_some() && next.time < now {
            return Err(TooEarly(next.item));
        }
        now = now.max(next.time);
        next.sends.iter().for_each(|sent| _ = unsent.remove(sent));
        items.push(next.item);
        rows[row].pop_front();
    }
}

fn pending_rows(history: &WrittenHistory, order: &[(ProcessId, usize)]) -> Vec<VecDeque<Pending>> {
    let mut rows = vec![VecDeque::new(); history.rows.len()];
    let mut observations: Vec<_> =
        history.observations.iter().map(|row| row.iter().enumerate().peekable()).collect();
    // An observation directly follows the entry before it, and so shares its rank.
    let mut observe = |row: &mut VecDeque<_>, process: ProcessId, after: usize, rank: usize| {
        let own = &mut observations[process.index()];
        while let Some((index, observation)) = own.next_if(|(_, it)| it.after == after) {
            let (sends, needs) = match observation.event {
                Event::Transmitted { payload, .. } => (Some(payload), None),
                Event::Received(packet) | Event::Lost(packet) => (None, Some(packet.payload)),
                _ => (None, None),
            };
            let (item, time) = (Item::Observation(process, index), observation.time);
            row.push_back(Pending { item, time, rank, sends, needs });
        }
    };
    for process in history.names.everyone().iter() {
        observe(&mut rows[process.index()], process, 0, 0);
    }
    for (rank, &(process, index)) in (1..).zip(order) {
        let (entry, row) = (&history.rows[process.index()][index], &mut rows[process.index()]);
        let message = entry.message().map(Payload::Message);
        let is_send = matches!(entry.what, Act::Send(..));
        let (sends, needs) = if is_send { (message, None) } else { (None, message) };
        let (item, time) = (Item::Entry(process, index), entry.time);
        row.push_back(Pending { item, time, rank, sends, needs });
        observe(row, process, index + 1, rank);
    }
    rows
}

impl TooEarly {
    pub(super) fn error(&self, history: &WrittenHistory, script: &Script) -> SyntaxError {
        let (line, span) = match self.0 {
            Item::Entry(process, index) => {
                let entry = &history.rows[process.index()][index];
                (entry.line, entry.span.clone())
            }
            Item::Observation(process, index) => {
                let observation = &history.observations[process.index()][index];
                (observation.line, observation.span.clone())
            }
        };
        let message = "No execution could give these rows. By their times and their packets, this \
                       comes before the send that it needs.";
        script.error_in(line, span, message.to_owned())
    }
}
