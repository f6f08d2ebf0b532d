//! Advice, with each way out as something to press.

use crate::advice::{Advice, Move, Remedy, ShorthandEffect, WayOut};
use crate::app::{Action, Dialog, Go, Notice, Play, Show, Sight};
use crate::narration::Sentence;
use crate::play::Moment;

#[derive(Clone, Debug, PartialEq)]
pub struct AdviceView {
    pub sentence: Sentence,
    pub ways: Vec<(Sentence, Action)>,
}

impl AdviceView {
    /// Leaves out a way that an exercise would refuse from its first line, or that leads into its setup.
    pub(super) fn of(sight: &Sight<'_>, Advice { sentence, ways }: Advice) -> Self {
        let way = |WayOut { label, remedy }| match remedy {
            Remedy::GoBackTo(position) => {
                let start = sight.app.course.exercise().map_or(0, |exercise| exercise.start);
                (position >= start).then_some((label, Go::Seek(position).into()))
            }
            Remedy::UnderFull(moves) => {
                let action = Action::GoOnUnderFull(moves.into_iter().map(play).collect());
                sight.app.may_go_on_under_full().then_some((label, action))
            }
            Remedy::Play(moves) => {
                let plays: Vec<Play> = moves.into_iter().map(play).collect();
                sight.refusal(plays.first()?).is_none().then_some((label, Action::Play(plays)))
            }
        };
        Self { sentence, ways: ways.into_iter().filter_map(way).collect() }
    }

    /// The warning against Reconfigure, if there is one.
    pub fn on_reconfiguring(sight: &Sight<'_>) -> Option<Self> {
        match sight.unconcealed?.effect_of_reconfigure() {
            ShorthandEffect::Risky(advice) => Some(Self::of(sight, advice)),
            _ => None,
        }
    }
}

fn play(line: Move) -> Play {
    match line {
        Move::Step(step) => Play::Step(step),
        Move::Partition(groups) => Play::Partition(groups),
        Move::Settle => Play::Settle,
        Move::Reconfigure => Play::Reconfigure,
    }
}

impl Sight<'_> {
    /// Whether Reconfigure is the way forward, and the user may press it.
    pub fn awaits_reconfigure(&self) -> bool {
        !self.is_live()
            && !self.screen.embed
            && self.unconcealed.is_some_and(|moment| moment.awaits_reconfigure())
            && self.refusal(&Play::Reconfigure).is_none()
    }

    /// What the button or key for Settle does.
    pub fn settle(&self) -> Action {
        self.shorthand(Play::Settle, |moment| moment.effect_of_settle())
    }

    /// What the button or key for Reconfigure does. It asks first if that would do harm.
    pub fn reconfigure(&self) -> Action {
        self.shorthand(Play::Reconfigure, |moment| moment.effect_of_reconfigure())
    }

    fn shorthand(&self, play: Play, effect: impl FnOnce(Moment<'_>) -> ShorthandEffect) -> Action {
        let Some(moment) = self.unconcealed else { return play.into() };
        match self.refusal(&play).map_or_else(|| effect(moment), ShorthandEffect::Idle) {
            ShorthandEffect::Idle(why) => Notice::refusal(why).into(),
            ShorthandEffect::Works => play.into(),
            ShorthandEffect::Risky(_) => Show::Dialog(Some(Dialog::Reconfigure)).into(),
        }
    }
}
