//! A run as plain data: what `evs run --json` reports, and how the run got there.
//!
//! These shapes are promised, like those of [`crate::play::report`].

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Amount, Event, MessageId, Mode, ProcessSet, SentMessage, Step, Timed, Update};
use crate::narration::Naming;
use crate::play::report::RunReport;
use crate::play::{Moment, Run};
use crate::replicas::ReplicaEffect;
use crate::syntax::step_line;

#[derive(Serialize)]
pub(super) struct RunJson<'a> {
    title: Option<&'a str>,
    #[serde(flatten)]
    snapshot: RunReport<'a>,
    messages: Vec<Message<'a>>,
    steps: Vec<Played<'a>>,
}

#[derive(Serialize)]
struct Message<'a> {
    label: &'a str,
    sender: &'a str,
    mode: Mode,
    /// The number of the regular configuration that it was sent in.
    configuration: usize,
    at: usize,
    vector: Option<NamedVector<'a>>,
    /// Of an update, one of these two.
    #[serde(skip_serializing_if = "Option::is_none")]
    deposit: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    withdraw: Option<Amount>,
}

/// Each member's name, and its entry.
pub(super) type NamedVector<'a> = BTreeMap<&'a str, usize>;

pub(super) fn named_vector(naming: Naming<'_>, message: MessageId) -> Option<NamedVector<'_>> {
    let entries = naming.record.vector(message)?.0.into_iter();
    Some(entries.map(|(member, count)| (naming.names.process(member), count)).collect())
}

#[derive(Serialize)]
struct Played<'a> {
    /// The position that the step leads to.
    at: usize,
    /// The line's first word.
    kind: String,
    line: String,
    processes: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    /// Whose ack is received, lost or resent.
    #[serde(skip_serializing_if = "Option::is_none")]
    acker: Option<&'a str>,
    /// The number of the configuration that is installed, or has its state transfer.
    #[serde(skip_serializing_if = "Option::is_none")]
    configuration: Option<usize>,
    /// The set that is reached or proposed.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<Vec<&'a str>>,
    /// What the replicas do with updates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    updates: Vec<Handled<'a>>,
}

#[derive(Serialize)]
struct Handled<'a> {
    process: &'a str,
    message: &'a str,
    fate: &'static str,
}

impl<'a> RunJson<'a> {
    pub(super) fn of(moment: Moment<'a>) -> Self {
        let (run, position) = (moment.run, moment.state.position);
        let sent = Timed::until(run.record().messages(), position);
        Self {
            title: run.script().title(),
            snapshot: RunReport::of(moment),
            messages: (0..).zip(sent).map(|(id, it)| Message::of(run, MessageId(id), it)).collect(),
            steps: (1..=position).map(|at| Played::of(run, at)).collect(),
        }
    }
}

impl<'a> Message<'a> {
    fn of(run: &'a Run, id: MessageId, &Timed { at, what }: &Timed<SentMessage>) -> Self {
        Self {
            label: run.names().message(id),
            sender: run.names().process(what.sender),
            mode: what.mode,
            configuration: run.record().number(what.configuration),
            at,
            vector: named_vector(run.naming(), id),
            deposit: what.update.filter(|it| matches!(it, Update::Deposit(_))).map(Update::amount),
            withdraw: what
                .update
                .filter(|it| matches!(it, Update::Withdraw(_)))
                .map(Update::amount),
        }
    }
}

impl<'a> Played<'a> {
    fn of(run: &'a Run, at: usize) -> Self {
        let (names, record) = (run.names(), run.record());
        let step = run.steps()[at - 1];
        let line = step_line(&step, names);
        let (mut acker, mut configuration, mut set) = (None, None, None::<ProcessSet>);
        match (step, record.first_event(at)) {
            (Step::Receive(packet) | Step::Lose(packet) | Step::Resend(packet), _) => {
                acker = packet.acker
            }
            (Step::Change { reachable, .. }, _) => set = Some(reachable),
            (_, Some(Event::Proposed { proposal, .. })) => set = Some(proposal),
            (_, Some(Event::Installed { configuration: installed, .. }))
            | (_, Some(Event::Recovered { configuration: installed, .. }))
            | (_, Some(Event::Transferred { configuration: installed })) => {
                configuration = Some(record.number(installed.id));
            }
            _ => {}
        }
        // A resend is listed under its addressee, as its line is.
        let processes = step.packet().map_or(record.actors(at), |it| ProcessSet::only(it.to));
        let handled = |effect: &Timed<ReplicaEffect>| match effect.what {
            ReplicaEffect::Handled { process, update, fate } => Some(Handled {
                process: names.process(process),
                message: names.message(update),
                fate: fate.name(),
            }),
            _ => None,
        };
        Self {
            at,
            kind: line.split(' ').next().unwrap_or_default().to_owned(),
            line,
            processes: names.sorted(processes),
            message: step.message().map(|&message| names.message(message)),
            acker: acker.map(|acker| names.process(acker)),
            configuration,
            set: set.map(|set| names.sorted(set)),
            updates: run.journal().effects_at(at).iter().filter_map(handled).collect(),
        }
    }
}
