//! A step in a few words that need no state, only the run's history.

use super::text::subscript;
use crate::model::{Configuration, Event, Step};
use crate::play::Run;
use crate::syntax::step_line;

/// The line of the step that leads to `position`, and what that line leaves unsaid:
/// `evs-install q: T{q,r}₃`.
pub fn caption(run: &Run, position: usize) -> String {
    let (names, history) = (run.names(), run.history());
    let step = history.steps()[position - 1];
    let line = step_line(&step, names);
    let numbered = |configuration: Configuration| {
        names.configuration(&configuration) + &subscript(history.number(configuration.id))
    };
    let formed = history.events_at(position).iter().filter_map(|event| match event.what {
        Event::Formed { configuration } => Some(numbered(configuration)),
        _ => None,
    });
    let unsaid = match (step, history.first_event(position)) {
        (_, Some(Event::Installed { configuration, .. }))
        | (_, Some(Event::Recovered { configuration, .. })) => numbered(configuration),
        (_, Some(Event::Formed { .. })) => {
            format!("forms {}", formed.collect::<Vec<_>>().join(", "))
        }
        (_, Some(Event::Proposed { proposal, .. })) => format!("proposes {}", names.set(proposal)),
        (_, Some(Event::Transferred { configuration })) => numbered(configuration),
        (_, Some(Event::Agreed { members })) => names.set(members),
        (Step::Install(_), _) => "aborting, so it installs nothing".to_owned(),
        _ => return line,
    };
    format!("{line}: {unsaid}")
}
