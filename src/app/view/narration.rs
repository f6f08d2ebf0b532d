//! One sentence about the last step, the script's notes, and the ways out of a change that waits.

use crate::app::{Action, Go, OPENING, Play, Sight};
use crate::lesson::mentions;
use crate::model::{ProcessSet, Step};
use crate::narration::{Remedy, Sentence, WayOut};
use crate::protocol::Phase;

const PURPOSE: &str = "Extended virtual synchrony (EVS) tells every process which messages it \
                       shares with whom, even while the network splits and heals.";

/// A large group has a way out for each member. The last one, going back, is always kept.
const MOST_WAYS_OUT: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct NarrationView {
    pub sentence: Sentence,
    pub notes: Vec<Sentence>,
    /// One for each group that only the user can help.
    pub stuck: Vec<Stuck>,
    pub invitation: Option<Invitation>,
    pub is_playing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stuck {
    pub sentence: Sentence,
    pub ways_out: Vec<(Sentence, Action)>,
}

/// What the opening offers at its two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invitation {
    Watch,
    GoOn,
}

impl NarrationView {
    pub fn of(sight: &Sight<'_>) -> Self {
        let (run, position) = (sight.moment.run, sight.moment.state.position);
        let invitation = invitation(sight);
        // The opening plays too fast for a sentence a step, so its latest note stays as a caption.
        let captioned = (sight.screen.playing && is_opening(sight))
            .then(|| (0..=position).rfind(|&earlier| run.notes_at(earlier).next().is_some()));
        let notes = run.notes_at(captioned.flatten().unwrap_or(position));
        Self {
            sentence: match invitation {
                Some(Invitation::Watch) => PURPOSE.into(),
                _ => sight.moment.narration(),
            },
            notes: notes.map(|text| mentions(text, run.naming())).collect(),
            stuck: stuck(sight),
            invitation,
            is_playing: sight.screen.playing,
        }
    }
}

pub(super) fn is_opening(sight: &Sight<'_>) -> bool {
    sight.moment.run.script().text() == OPENING
}

pub(super) fn invitation(sight: &Sight<'_>) -> Option<Invitation> {
    match sight.moment.state.position {
        _ if !is_opening(sight) => None,
        0 => Some(Invitation::Watch),
        position => (position == sight.end && !sight.screen.embed).then_some(Invitation::GoOn),
    }
}

fn stuck(sight: &Sight<'_>) -> Vec<Stuck> {
    let (run, scene) = (sight.moment.run, sight.moment.scene());
    let world = scene.world;
    let is_stuck = match run.history().steps().get(scene.position) {
        Some(Step::Start { .. } | Step::Join { .. }) => false,
        Some(_) => world.is_settled(),
        None => true,
    };
    if !is_stuck || sight.foresight.is_none() {
        return Vec::new();
    }
    let way_out = |WayOut { label, remedy }| {
        let action = match remedy {
            Remedy::Play(steps) => Action::Play(steps.into_iter().map(Play::Step).collect()),
            Remedy::GoBackTo(position) => {
                Go::Seek(run.positions_of(run.lines_played_by(position)).start).into()
            }
        };
        (label, action)
    };
    let mut told = ProcessSet::EMPTY;
    let group = |process| {
        let sentence = scene.waiting(process).filter(|_| !told.contains(process))?;
        told = told | world.proposers(world.process(process).change.proposal);
        let mut ways = scene.ways_out(process);
        if ways.len() > MOST_WAYS_OUT {
            ways.drain(MOST_WAYS_OUT - 1..ways.len() - 1);
        }
        Some(Stuck { sentence, ways_out: ways.into_iter().map(way_out).collect() })
    };
    world.in_phase(Phase::Gathering).iter().filter_map(group).collect()
}
