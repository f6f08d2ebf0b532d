//! A word or two on what a process is doing.

use crate::diagram::palette::Colour;
use crate::diagram::trace::Frame;
use crate::model::{Event, Phase, PrimaryStatus, ProcessId};

pub(super) fn status(frame: &Frame<'_>, id: ProcessId) -> Option<(&'static str, Colour)> {
    if frame.trace.observer.is_some_and(|observer| observer != id) {
        return None;
    }
    let process = frame.state.process(id);
    let own = frame
        .last_of(id)
        .filter(|event| event.message().is_none() && !matches!(event, Event::LinksChanged { .. }));
    let waits = frame.waits.as_ref();
    let word = match (process.phase, own) {
        (Phase::Failed, _) if process.is_stopped => return Some(("stopped", Colour::Muted)),
        (Phase::Failed, _) => return Some(("failed", Colour::Bad)),
        _ if process.configuration.is_none() => return Some(("unknown", Colour::Muted)),
        _ if process.is_aborting => return Some(("aborting", Colour::Bad)),
        _ if process.is_abandoned && waits.is_some() => return Some(("dead end", Colour::Bad)),
        _ if waits.is_some_and(|it| it.cut_off.contains(id)) => {
            return Some(("cut off", Colour::Bad));
        }
        (_, Some(Event::Proposed { is_joining: false, .. })) => "proposes",
        (_, Some(Event::Proposed { .. })) => "joins",
        (Phase::Gathering, _) => "gathering",
        (Phase::Agreed, _) => "agreed",
        (Phase::DeliveringOld, _) => "exchanged",
        (Phase::AwaitingTransitional | Phase::AwaitingRegular, _) => "closed",
        (_, Some(Event::Resumed { .. })) => "aborted",
        (_, Some(Event::Installed { .. })) => "installs",
        (_, Some(Event::Transferred { .. })) => "transfers",
        (_, Some(Event::Recovered { .. })) => "recovers",
        (_, Some(Event::TimedOut { .. })) => "times out",
        _ => match process.primary {
            PrimaryStatus::Unknown => return None,
            PrimaryStatus::Primary => "primary",
            PrimaryStatus::Forced => "forced",
            PrimaryStatus::NotPrimary => "not primary",
        },
    };
    Some((word, if own.is_some() { Colour::Accent } else { Colour::Muted }))
}
