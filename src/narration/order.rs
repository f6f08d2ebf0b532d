//! What must come before a message, as a sentence.

use super::{Scene, Sentence, say};
use crate::model::{MessageId, MessageSet, Messages, Mode, RuleSet};

impl Scene<'_> {
    /// The part of a message's past that these rules do not enforce.
    pub fn overlooked(&self, m: MessageId) -> Messages {
        let catalog = self.world.catalog();
        match self.world.rules() {
            RuleSet::Spec | RuleSet::Schultz => catalog.get(m).past - catalog.constrained,
            RuleSet::Strict | RuleSet::Full | RuleSet::Amir => Messages::default(),
        }
    }

    /// The past of a message that has been sent, and where it comes from.
    pub fn past(&self, m: MessageId) -> Sentence {
        let (sent, overlooked) = (self.world.catalog().get(m), self.overlooked(m));
        let has_token = self.world.rules().follows_papers() && sent.mode >= Mode::Agreed;
        let template = match sent.mode {
            Mode::Reliable => "{m} is reliable, so nothing need come before it.",
            _ if sent.past.is_empty() => "{m} is {mode}, and its past is empty.",
            Mode::Fifo => "{m} is FIFO, so it follows what {p} sent before. Its past: {past}.",
            _ if has_token => {
                "{m} is {mode}, so it follows what {p} knew of, and the total order so far. Its \
                 past: {past}."
            }
            _ => "{m} is {mode}, so it follows what {p} knew of. Its past: {past}.",
        };
        let past =
            say!(self.naming, template, m, mode = sent.mode, p = sent.sender, past = sent.past);
        if overlooked.is_empty() {
            return past;
        }
        say!(
            self.naming,
            "{past} Through a gap, these rules do not enforce that for {overlooked}.",
            past,
            overlooked
        )
    }
}
