//! Playing lines, and moving through the run.

use super::{Action, State};
use crate::model::Step;
use crate::narration::Sentence;
use crate::web::notice::Notice;

pub const ANSWER_FIRST: &str = "Answer the question first.";

impl State {
    /// The furthest that the run may be seen.
    pub fn last_position(&self) -> usize {
        self.session.run().len().min(self.horizon.unwrap_or(usize::MAX))
    }

    /// Changes whenever the script does: within a generation, it only grows.
    pub fn script_version(&self) -> (usize, usize) {
        (self.session.generation(), self.session.run().script().text().len())
    }

    /// Why the user may not play `line` here, whether or not the protocol enables it.
    pub fn line_refusal(&self, line: &str) -> Option<Sentence> {
        let why = self.concealed.then(|| ANSWER_FIRST.to_owned());
        why.or_else(|| self.exercise_refusal(line)).map(|why| why.as_str().into())
    }

    /// Why Step does nothing here.
    pub fn step_refusal(&self) -> Option<&'static str> {
        if self.horizon.is_some_and(|horizon| self.session.position() >= horizon) {
            Some(ANSWER_FIRST)
        } else if self.session.next_step().is_none() {
            Some(
                "The script has ended and no step is enabled. Fire an action in the Process \
                 panel, such as SEND or CHANGE, or go Back.",
            )
        } else {
            None
        }
    }

    /// Every line that the user plays, by whatever control, passes through here.
    pub(super) fn play(&mut self, line: &str) -> Result<(), Notice> {
        if let Some(why) = self.line_refusal(line) {
            return Err(Notice::refusal(why));
        }
        self.has_chosen = true;
        self.session.act(line).map_err(|error| Notice::refusal(error.message.as_str()))
    }

    pub(super) fn take(&mut self, step: Step) -> Result<(), Notice> {
        if !self.session.world().is_enabled(step) && !self.concealed {
            return Err(Notice::refusal(self.session.scene().why(step)));
        }
        self.play(&self.session.moment().line(step))
    }

    pub(super) fn undoable(
        &mut self,
        act: &dyn Fn(&mut Self) -> Result<(), Notice>,
    ) -> Result<(), Notice> {
        let start = self.session.position();
        let result = act(self);
        if self.session.position() > start + 1 {
            self.shortcuts.push(start..self.session.position());
        }
        result
    }

    pub(super) fn step(&mut self) -> Result<(), Notice> {
        if let Some(why) = self.step_refusal() {
            return Err(Notice::refusal(why));
        }
        let position = self.session.position();
        match self.session.next_step() {
            Some(step) if position == self.session.run().len() => self.take(step)?,
            _ => self.session.seek(position + 1),
        }
        Ok(())
    }

    pub(super) fn back(&mut self) {
        let position = self.session.position();
        let shortcut = self.shortcuts.pop_if(|shortcut| shortcut.end == position);
        self.session.seek(shortcut.map_or(position.saturating_sub(1), |shortcut| shortcut.start));
    }

    pub(super) fn jump(&mut self, position: usize) {
        self.shortcuts.clear();
        self.session.seek(position.min(self.last_position()));
    }

    /// At the end of a run that cannot go on, Play starts it again.
    pub(super) fn set_playing(&mut self, playing: bool) -> Result<(), Notice> {
        if playing && self.session.next_step().is_none() {
            self.jump(0);
        }
        self.playing = playing;
        if playing { self.apply(Action::Tick) } else { Ok(()) }
    }

    /// While the user only watches a script, the Process panel shows whoever has just moved.
    pub(super) fn follow_mover(&mut self) {
        let (steps, position) = (self.session.run().history().steps(), self.session.position());
        if !self.has_chosen && position < steps.len() {
            self.selected = steps[..position].last().map(Step::process).unwrap_or_default();
        }
    }
}
