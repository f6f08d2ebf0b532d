//! Why an action or step is not enabled.

use crate::model::{MessageId, Packet, ProcessId, ProcessSet};

/// "The process" and "the message" are those that the refused step names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// The process is in a phase that does not allow this kind of step.
    WrongPhase,
    AlreadySent,
    TooManyMessages,
    NotSent,
    SetLacksProcess,
    OwnPacketInFlight(Packet),
    /// No gathering process proposes a set, or the named set, that contains the process.
    NoProposal,
    SeveralProposals,
    TimeoutNeedsStrict,
    NotInFlight,
    SourceUnreachable,
    OwnPacketIsNeverLost,
    LinkIsUp,
    NotHeld,
    NotSafe,
    AlreadyAcked,
    /// Under `strict`, this message of the past is neither held nor delivered.
    AckNeedsPast(MessageId),
    Aborting,
    Stale,
    MissingAcks(ProcessSet),
    /// This message of the past comes first.
    Predecessor(MessageId),
    /// This message comes first in the configuration's total order.
    EarlierInOrder(MessageId),
    /// Under `schultz`, this delivered message has the message in its past.
    Overtaken(MessageId),
    /// Under `strict`, the sender has left and this message of the past is missing.
    AfterHole(MessageId),
    /// These members are not gathering with the same set.
    NoAgreement(ProcessSet),
    StillToDeliver(MessageId),
    /// These processes have not closed.
    NotFormed(ProcessSet),
    /// The scenario has no `replicate` line, and so no state to transfer.
    NoAccount,
    AlreadyTransferred,
    /// These members are not operational in the configuration.
    MembersAbsent(ProcessSet),
    /// This member does not reach every other.
    MemberCutOff(ProcessId),
    /// Under `full`, a crash during a change is a FAIL.
    AbortIsFail,
    /// Under `full`, this member does not reach all of the proposal.
    CutOff(ProcessId),
    /// Under `full`, a member left the attempt before its configurations formed.
    DeadAttempt,
    ResendNeedsFull,
    /// These ends of the packet are not operational in the message's configuration.
    Away(ProcessSet),
    NotLost,
    LinkIsDown,
}

pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Refuses if there is a `culprit`.
pub(super) fn forbid<T>(culprit: Option<T>, refusal: fn(T) -> Refusal) -> Result<(), Refusal> {
    culprit.map(refusal).map_or(Ok(()), Err)
}

/// Refuses if there are any `culprits`.
pub(super) fn forbid_any(
    culprits: ProcessSet,
    refusal: fn(ProcessSet) -> Refusal,
) -> Result<(), Refusal> {
    require(culprits.is_empty(), refusal(culprits))
}
