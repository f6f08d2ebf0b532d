//! Why a live run cannot go on.

use std::fmt;

use super::Settings;
use crate::model::limits;
use crate::play::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A change waits for something that only the user can do. Under `full`, none does.
    Blocked,
    /// Live stops short of a limit, so that the user can still end the run by hand.
    Near(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Messages,
    Steps,
    Text,
}

impl Limit {
    /// The limit of which 99% is used, if any. Without traffic, Live sends no message.
    pub(super) fn near(moment: Moment<'_>, settings: Settings) -> Option<Self> {
        let sent = if settings.has_traffic { moment.state.world.catalog().len() } else { 0 };
        let uses = [
            (Self::Steps, moment.state.position, limits::STEPS),
            (Self::Text, moment.run.script().text().len(), limits::TEXT_BYTES),
            (Self::Messages, sent, limits::MESSAGES),
        ];
        uses.into_iter().find(|&(_, used, most)| used >= most - most / 100).map(|it| it.0)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Blocked => "Live has paused, because a change is blocked under these rules.",
            Self::Near(Limit::Messages) => {
                "Live has paused near the limit of 1,000 messages. It can go on without traffic."
            }
            Self::Near(Limit::Steps) => "Live has paused near the limit of 100,000 steps.",
            Self::Near(Limit::Text) => "Live has paused near the limit of 2 MiB of text.",
        })
    }
}
