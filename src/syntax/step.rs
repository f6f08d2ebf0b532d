//! Reads a single action or step.

use super::error::Parsed;
use super::keyword::Keyword;
use super::reader::{Reader, choice};
use super::synonym;
use super::token::Token;
use crate::model::{Label, Mode, Packet, ProcessId, Step};

pub(super) fn mode(token: &Token) -> Parsed<Mode> {
    match synonym::mode(&token.text) {
        Some(mode) => Err(token.that(&format!("is not a mode. Here it is called “{mode}”."))),
        None => choice(token, "a mode", Mode::ALL, Mode::name),
    }
}

impl<'a> Reader<'a> {
    /// The rest of a line that begins with the keyword of an action or a step. Its label is left
    /// as a token, because lines and conditions differ in which labels they may use.
    pub(super) fn step(&mut self, keyword: Keyword) -> Parsed<Step<Token<'a>>> {
        self.form = keyword.form();
        let process = self.process()?;
        Ok(match keyword.name {
            "send" => {
                let (mode, message) = (mode(&self.word("A mode")?)?, self.word("A label")?);
                Step::Send { process, mode, update: self.update(&message)?, message }
            }
            "transfer" => Step::Transfer(process),
            "change" => Step::Change { process, reachable: self.some_processes(&[])? },
            "fail" => Step::Fail(process),
            "recover" => Step::Recover(process),
            "evs-start" => Step::Start { process, abort: self.takes("abort") },
            "evs-join" => {
                let proposal = Some(self.processes(&["abort"])?).filter(|set| !set.is_empty());
                Step::Join { process, proposal, abort: self.takes("abort") }
            }
            "evs-timeout" => Step::Timeout(process),
            "receive" => Step::Receive(self.packet(process)?),
            "lose" => Step::Lose(self.packet(process)?),
            "resend" => Step::Resend(self.packet(process)?),
            "ack" => Step::Ack { process, message: self.word("A label")? },
            "deliver" => Step::Deliver { process, message: self.word("A label")? },
            "evs-agree" => Step::Agree(process),
            "evs-exchange" => Step::Exchange(process),
            "evs-close" => Step::Close(process),
            _ => Step::Install(process),
        })
    }

    /// An action or a step, keyword and all, whose message need not have been sent.
    pub(super) fn labelled_step(&mut self) -> Parsed<Step<Label>> {
        let first = self.word("An action or a step")?;
        let keyword = Keyword::of_step(&first, (&self.tokens, self.declared))?;
        self.step(keyword)?.try_rename(|label| self.declared.label(label))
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
