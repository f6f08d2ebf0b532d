//! All that the page shows, and the one reducer that changes it.

mod moves;

use std::cell::RefCell;
use std::ops::Range;

pub use self::moves::ANSWER_FIRST;
use super::lessons::{Course, Move};
use super::notice::Notice;
use super::storage::{StorageError, StorageFailures};
use super::work::Keeper;
use crate::diagram::timeline;
use crate::guarantees::Evidence;
use crate::model::{MessageId, ProcessId, RuleSet, Step};
use crate::play::{Run, Session};
use crate::syntax::SyntaxError;

pub const OPENING: &str = include_str!("../../../www/examples/opening.evs");

pub struct State {
    pub session: Session,
    /// The process whose panel is shown.
    pub selected: ProcessId,
    /// The user has selected a process or played a line, so the selection stays put.
    has_chosen: bool,
    /// A message that stands out in every panel. It may not have been sent yet.
    pub highlighted: Option<MessageId>,
    /// An enabled step under the pointer. The diagrams show where it would act.
    pub hovered: Option<Step>,
    /// What shows a broken guarantee. The timeline marks it.
    pub evidence: Option<Evidence>,
    /// A prediction is open: no panel may show the future, what is enabled, or why anything waits.
    pub concealed: bool,
    /// The position of an unanswered prediction, past which nothing moves.
    pub horizon: Option<usize>,
    pub course: Course,
    /// Text in the Script panel that does not play. The views keep the last good run.
    pub draft: Option<Draft>,
    pub notice: Option<Notice>,
    /// Shown whenever there is no other notice.
    pub storage_failures: StorageFailures,
    /// In a cell, because saving is not an action: it changes nothing that is shown.
    pub keeper: RefCell<Keeper>,
    pub drawer: Option<Drawer>,
    pub modal: Option<Modal>,
    pub tab: Tab,
    /// How the timeline is drawn, in its panel and in exports.
    pub timeline: timeline::Options,
    pub embed: bool,
    pub presenting: bool,
    pub playing: bool,
    /// The run was last moved by the slider, or by a click on a step. That is not animated.
    pub has_sought: bool,
    /// The branch that was current before this one.
    pub left_branch: Option<usize>,
    /// What each line of several steps played, latest last, so that Back undoes it whole.
    shortcuts: Vec<Range<usize>>,
}

pub struct Draft {
    pub text: String,
    pub error: SyntaxError,
}

/// A panel that opens beside the diagrams.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Script,
    Explore,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Modal {
    Help,
    /// The link as text, where the browser does not let the page copy it.
    Link,
    NewScenario,
    Lessons,
    Examples,
    HandIn,
    Recent,
    Embed,
    /// Scrolled to that term, if there is one.
    Glossary(Option<&'static str>),
}

/// The panels that a narrow window shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Network,
    Timeline,
    Logs,
    Process,
    Guarantees,
}

#[derive(Clone)]
pub enum Action {
    /// Plays one line from here.
    Play(String),
    /// Plays any enabled action or step but a `send`, which needs a label.
    Take(Step),
    /// Plays several, which Back undoes together.
    TakeAll(Vec<Step>),
    Step,
    Back,
    Seek(usize),
    /// As `Seek`, but the selection stays, so that one process can be watched through time.
    Scrub(usize),
    NextLandmark,
    PreviousLandmark,
    SetPlaying(bool),
    /// One step of playback.
    Tick,
    SwitchBranch(usize),
    /// Adds a run beside the others, and goes to that position in it.
    Branch(Box<Run>, usize),
    /// Puts the text in the place of the current branch, or keeps it as a draft.
    Edit(String),
    DiscardDraft,
    /// Replaces every branch with a new scenario, and goes to that position in it.
    Load(String, usize),
    /// Plays the same script under these rules.
    SwitchRules(RuleSet),
    Lesson(Move),
    Select(ProcessId),
    Highlight(Option<MessageId>),
    Hover(Option<Step>),
    Mark(Option<Evidence>),
    Notify(Notice),
    Dismiss,
    StorageFailed(StorageError),
    /// Deletes the stored record with this key.
    Discard(String),
    /// Goes on with the saved work that has this key.
    Resume(String),
    Drawer(Option<Drawer>),
    Modal(Option<Modal>),
    Tab(Tab),
    Timeline(timeline::Options),
    Present(bool),
}

impl State {
    pub fn opening() -> Self {
        Self {
            session: Session::new(Run::parse(OPENING).expect("the opening scenario plays")),
            selected: ProcessId::default(),
            has_chosen: false,
            highlighted: None,
            hovered: None,
            evidence: None,
            concealed: false,
            horizon: None,
            course: Course::default(),
            draft: None,
            notice: None,
            storage_failures: StorageFailures::default(),
            keeper: RefCell::default(),
            drawer: None,
            modal: None,
            tab: Tab::Network,
            timeline: timeline::Options::default(),
            embed: false,
            presenting: false,
            playing: false,
            has_sought: false,
            left_branch: None,
            shortcuts: Vec::new(),
        }
    }

    pub fn reduce(&mut self, action: Action) {
        let before = (self.session.generation(), self.session.position());
        let branch = self.session.current_branch();
        let (goes_on_playing, notice) =
            (matches!(action, Action::Tick | Action::SetPlaying(_)), self.notice.take());
        let scrubs = matches!(action, Action::Scrub(_));
        let seeks = scrubs || matches!(action, Action::Seek(_));
        let dismisses = matches!(action, Action::Dismiss);
        if dismisses && notice.is_none() {
            self.storage_failures.dismiss();
        }
        if let Err(refusal) = self.apply(action) {
            self.notice = Some(refusal);
            self.playing = false;
        }
        if before != (self.session.generation(), self.session.position()) {
            (self.hovered, self.has_sought) = (None, seeks);
            self.playing &= goes_on_playing;
            if !scrubs {
                self.follow_mover();
            }
        } else if self.notice.is_none() && !dismisses {
            self.notice = notice;
        }
        if before.0 != self.session.generation() {
            self.forget_other_run();
        }
        self.playing &= self.modal.is_none();
        self.follow_lesson();
        if branch != self.session.current_branch() {
            self.left_branch = Some(branch).filter(|&left| left < self.session.branches().len());
        }
    }

    fn apply(&mut self, action: Action) -> Result<(), Notice> {
        match action {
            _ if self.lesson_takes(&action) => {}
            Action::Lesson(chosen) => self.make_move(chosen),
            Action::Play(line) => self.undoable(&|state| state.play(&line))?,
            Action::Take(step) => self.take(step)?,
            Action::TakeAll(steps) => {
                self.undoable(&|state| steps.iter().try_for_each(|&step| state.take(step)))?;
            }
            Action::Step => self.step()?,
            Action::Back => self.back(),
            Action::Seek(position) | Action::Scrub(position) => self.jump(position),
            Action::NextLandmark if self.session.position() == self.last_position() => {
                self.step()?;
            }
            Action::NextLandmark => self.jump(self.session.next_landmark()),
            Action::PreviousLandmark => self.jump(self.session.previous_landmark()),
            Action::SetPlaying(playing) => self.set_playing(playing)?,
            Action::Tick => {
                self.step()?;
                self.playing &= self.step_refusal().is_none();
            }
            Action::SwitchBranch(branch) => {
                self.session.switch_branch(branch, 0);
                self.jump(usize::MAX);
            }
            Action::Branch(run, position) => {
                self.session.add_branch(*run, 0);
                self.jump(position);
            }
            Action::Edit(text) => self.edit(text),
            Action::DiscardDraft => self.draft = None,
            Action::Load(text, position) => self.load(text, position),
            Action::SwitchRules(rules) => self.switch_rules(rules)?,
            Action::Select(process) => (self.selected, self.has_chosen) = (process, true),
            Action::Highlight(message) => self.highlighted = message,
            Action::Hover(step) => self.hovered = step,
            Action::Mark(evidence) => self.evidence = evidence,
            Action::Notify(notice) => self.notice = Some(notice),
            Action::Dismiss => {}
            Action::StorageFailed(error) => self.storage_failures.add(error),
            Action::Discard(key) => self.storage_failures.discard(&key),
            Action::Resume(key) => _ = self.resume(key),
            Action::Drawer(drawer) => self.drawer = drawer,
            Action::Modal(modal) => self.modal = modal,
            Action::Tab(tab) => (self.tab, self.drawer) = (tab, None),
            Action::Timeline(options) => self.timeline = options,
            Action::Present(presenting) => self.presenting = presenting,
        }
        Ok(())
    }

    /// Stays at the same step, or at the end if that is where it was.
    fn edit(&mut self, text: String) {
        let Some(run) = self.run_or_draft(text) else { return };
        let position = self.session.position();
        let was_at_end = position == self.session.run().len();
        self.session.replace_branch(run, 0);
        self.jump(if was_at_end { usize::MAX } else { position });
        self.rewrite_lesson();
    }

    /// Every new scenario, from whatever source, passes through here.
    fn load(&mut self, text: String, position: usize) {
        self.save_work();
        let Some(run) = self.run_or_draft(text) else {
            self.notice = self.draft.as_ref().map(|draft| {
                Notice::error(format!("That scenario does not play: {}", draft.error).as_str())
            });
            return self.drawer = Some(Drawer::Script);
        };
        self.session.load(run, 0);
        (self.left_branch, self.has_chosen) = (None, false);
        (self.selected, self.highlighted, self.modal) = (ProcessId::default(), None, None);
        let position = self.begin_lesson(position);
        self.jump(position);
        self.begin_work();
    }

    fn run_or_draft(&mut self, text: String) -> Option<Run> {
        self.draft = None;
        Run::parse(&text).map_err(|error| self.draft = Some(Draft { text, error })).ok()
    }

    /// Drops whatever pointed into the run that has just been left.
    fn forget_other_run(&mut self) {
        let names = self.session.run().names();
        if self.selected.index() >= names.processes.len() {
            self.selected = ProcessId::default();
        }
        self.highlighted.take_if(|message| message.index() >= names.messages.len());
        self.evidence = None;
    }
}
