//! The known gaps of the rules, as sentences.

use super::{Naming, Sentence, say};
use crate::guarantees::{Cause, Hole};
use crate::model::{Gap, Mode};

impl Gap {
    /// A heading for the gap.
    pub fn title(self) -> &'static str {
        match self {
            Self::FirstMessage => "Nobody waits for a first or a reliable message",
            Self::JoinWithOwnPacket => "EVS-START′ does not wait for own packets",
            Self::SiblingOrder => "Each side of a partition extends its own order",
            Self::DepartedSender => "A departed sender’s messages lose their order",
            Self::AbortWithholds => "An aborting member withholds a message",
            Self::Hole => "Delivery goes on after a hole",
            Self::AmirWaits => "Amir’s condition waits for a lost message",
            Self::SchultzBars => "Schultz’s condition bars an overtaken message",
        }
    }
}

impl Naming<'_> {
    /// How the gap opened in this run, and what the papers do instead.
    pub fn cause(&self, cause: &Cause) -> Sentence {
        let Cause { gap, process: p, message: m, configuration: c } = *cause;
        let sent = self.record.message(m);
        let template = match gap {
            Gap::FirstMessage => {
                "The specification waits only for a message that has a predecessor of its own. {m} \
                 {is}, so it has none, and {p} did not wait for it. In the papers, every predecessor \
                 counts."
            }
            Gap::JoinWithOwnPacket => {
                "{sender} joined the change before it had received its own message {m}, so nobody \
                 brought {m} to the exchange. EVS-START waits for a process’s own packets, but the \
                 specification’s EVS-START′ does not."
            }
            Gap::SiblingOrder => {
                "{c} has its own copy of the total order, and {p} placed {m} in that copy, which no \
                 other configuration sees. In the papers, a message gets its place when it is sent."
            }
            Gap::DepartedSender | Gap::Hole => {
                "{sender} is not in {c}, and there the specification ignores a departed sender’s \
                 messages when it decides what comes first, so {p} did not wait for {m}. In the \
                 papers, they keep their places."
            }
            Gap::AbortWithholds => {
                "{p} waited for {m}, because {sender} counts as a member of {c}, but {sender} \
                 aborted the change and never handed {m} over. The strict rules wait only for \
                 what the exchange brought."
            }
            Gap::AmirWaits => {
                "Amir’s condition asks for a message’s whole past, so {p} waited for {m}, which left \
                 with {sender} and can never arrive. That is why the specification weakened it."
            }
            Gap::SchultzBars => {
                "{p} had already delivered a message with {m} in its past, and Schultz’s condition \
                 then bars {m} for good. In the papers, {p} would have delivered {m} first."
            }
        };
        let is = match sent.mode {
            Mode::Reliable => say!(self, "is only reliable"),
            _ => say!(self, "is {sender}’s first message here", sender = sent.sender),
        };
        say!(self, template, p, m, c, is, sender = sent.sender)
    }

    /// Why a delivery after a hole breaks no guarantee.
    pub fn hole(&self, hole: &Hole) -> Sentence {
        let Hole { process: p, lost, delivered: m, transitional: t, gap } = *hole;
        let sender = self.record.message(lost).sender;
        let is_member = self.record.configuration(t).members.contains(sender);
        let excuse = if is_member { "aborted the change to" } else { "is not in" };
        let papers = match gap {
            Some(_) => say!(self, " The papers are stricter, and would drop {m} as well.", m),
            None => Sentence::default(),
        };
        say!(
            self,
            "{p} delivered {m} without {lost}, which comes before it. That is excused: {sender}, \
             which sent {lost}, {excuse} {t}, so {lost} may be gone for good.{papers}",
            p,
            m,
            lost,
            sender,
            excuse,
            t,
            papers,
        )
    }
}
