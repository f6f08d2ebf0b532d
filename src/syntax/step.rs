//! Reads and writes the line of a single action or step.

use super::error::Parsed;
use super::keyword::Keyword;
use super::reader::{Reader, choice};
use super::synonym;
use super::token::Token;
use crate::model::{Label, Mode, Names, Packet, ProcessId, Step, StepKind};

pub(super) fn mode(token: &Token) -> Parsed<Mode> {
    match synonym::mode(&token.text) {
        Some(mode) => Err(token.that(&format!("is not a mode. Here it is called “{mode}”."))),
        None => choice(token, "a mode", Mode::ALL, Mode::name),
    }
}

impl<'a> Reader<'a> {
    /// The rest of a line that begins with the keyword of an action or a step. Its label is left
    /// as a token, because lines and conditions differ in which labels they may use.
    pub(super) fn step(&mut self, kind: StepKind) -> Parsed<Step<Token<'a>>> {
        self.form = kind.form();
        let process = self.process()?;
        Ok(match kind {
            StepKind::Send => {
                let (mode, message) = (mode(&self.word("A mode")?)?, self.word("A label")?);
                Step::Send { process, mode, update: self.update(&message)?, message }
            }
            StepKind::Transfer => Step::Transfer(process),
            StepKind::Change => Step::Change { process, reachable: self.some_processes(&[])? },
            StepKind::Fail => Step::Fail(process),
            StepKind::Recover => Step::Recover(process),
            StepKind::Start => Step::Start { process, abort: self.takes("abort") },
            StepKind::Join => {
                let proposal = Some(self.processes(&["abort"])?).filter(|set| !set.is_empty());
                Step::Join { process, proposal, abort: self.takes("abort") }
            }
            StepKind::Timeout => Step::Timeout(process),
            StepKind::Receive => Step::Receive(self.packet(process)?),
            StepKind::Lose => Step::Lose(self.packet(process)?),
            StepKind::Resend => Step::Resend(self.packet(process)?),
            StepKind::Ack => Step::Ack { process, message: self.word("A label")? },
            StepKind::Deliver => Step::Deliver { process, message: self.word("A label")? },
            StepKind::Agree => Step::Agree(process),
            StepKind::Exchange => Step::Exchange(process),
            StepKind::Close => Step::Close(process),
            StepKind::Install => Step::Install(process),
        })
    }

    /// An action or a step, keyword and all, whose message need not have been sent.
    pub(super) fn labelled_step(&mut self) -> Parsed<Step<Label>> {
        let first = self.word("An action or a step")?;
        let kind = Keyword::of_step(&first, (&self.tokens, self.declared))?;
        self.step(kind)?.try_rename(|label| self.declared.label(label))
    }

    fn packet(&mut self, to: ProcessId) -> Parsed<Packet<Token<'a>>> {
        let acker = if self.takes("ack") { Some(self.process()?) } else { None };
        let message = self.word("A label")?;
        let has_two_more = self.tokens.clone().nth(1).is_some();
        if acker.is_none() && has_two_more && self.declared.message(&message, &[]).is_err() {
            return Err(self.unexpected(&message, &["ack"]));
        }
        Ok(Packet { message, acker, to })
    }
}

/// The line for `step`, whose message has this `label` if it has a message.
pub(super) fn spell<M>(step: &Step<M>, label: Option<&str>, names: &Names) -> String {
    let mut line = step.kind().keyword().to_owned();
    let mut add = |word: &str| line.extend([" ", word]);
    let braced = |set| format!("{{{}}}", names.sorted(set).join(" "));
    add(names.process(step.process()));
    match *step {
        Step::Send { mode, .. } => add(mode.name()),
        Step::Change { reachable, .. } => add(&braced(reachable)),
        Step::Start { abort: false, .. } => {}
        Step::Start { abort: true, .. } => add("abort"),
        Step::Join { proposal, abort, .. } => {
            proposal.into_iter().for_each(|set| add(&braced(set)));
            abort.then(|| add("abort"));
        }
        Step::Receive(ref packet) | Step::Lose(ref packet) | Step::Resend(ref packet) => {
            packet.acker.iter().flat_map(|&it| ["ack", names.process(it)]).for_each(&mut add);
        }
        Step::Ack { .. } | Step::Deliver { .. } => {}
        Step::Fail(_) | Step::Recover(_) | Step::Timeout(_) | Step::Transfer(_) => {}
        Step::Agree(_) | Step::Exchange(_) | Step::Close(_) | Step::Install(_) => {}
    }
    label.into_iter().for_each(&mut add);
    if let Step::Send { update: Some(update), .. } = step {
        add(&update.to_string());
    }
    line
}
