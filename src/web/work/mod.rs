//! Keeps work in progress, with its branches, across reloads and whatever is opened next.
//!
//! A scenario becomes work once it is changed: until then its address holds all of it. The [`tab`]
//! remembers the work's key, which is how a reload differs from opening a link.

mod recent;
mod record;
mod shelf;
mod tab;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

pub(super) use self::recent::recent_dialog;
use self::record::{Saved, Work};
use self::shelf::Shelf;
use super::hooks::use_window_event;
use super::notice::Notice;
use super::state::{Action, Drawer, OPENING, State};
use super::storage::{Record, StorageError};
use super::store::Lab;
use crate::play::Run;

/// Saving waits for a pause, so that it never slows a step.
const DELAY_MS: u32 = 300;

#[derive(Default)]
pub struct Keeper {
    shelf: Shelf,
    /// The key of what the page shows, once that is work.
    key: Option<String>,
    /// What was last opened or saved.
    last: Work,
}

impl Keeper {
    /// An embedded page keeps nothing: it is a figure in somebody else's page.
    fn save(&mut self, state: &State) -> Result<(), StorageError> {
        let work = state.work();
        let is_changed = work.branches != self.last.branches || work.draft.is_some();
        let is_pending = self.key.as_ref().is_some_and(|key| self.shelf.is_unstored(key));
        if state.embed || (work == self.last && !is_pending) || !(is_changed || self.key.is_some())
        {
            return Ok(());
        }
        // If another tab has written there meanwhile, the two part and both are kept.
        let is_ours = |key: &String| {
            self.shelf.get(key).is_ok_and(|saved| saved.is_none_or(|it| it.work == self.last))
        };
        let key = self.key.take().filter(is_ours).unwrap_or_else(|| self.shelf.new_key());
        self.last = work.clone();
        self.shelf.put(self.key.insert(key), work)
    }
}

impl State {
    fn work(&self) -> Work {
        let session = &self.session;
        Work {
            title: session.run().script().title().unwrap_or_default().to_owned(),
            branches: session.branches().iter().map(|run| run.script().text().to_owned()).collect(),
            current: session.current_branch(),
            position: session.position(),
            draft: self.draft.as_ref().map(|draft| draft.text.clone()),
        }
    }

    pub(super) fn has_work(&self) -> bool {
        self.keeper.borrow().key.is_some()
    }

    /// Saves what another scenario is about to replace.
    pub(super) fn save_work(&mut self) {
        let saved = self.keeper.borrow_mut().save(self);
        self.storage_failures.check(saved);
    }

    /// Takes what is shown now as a scenario that nobody has changed.
    pub(super) fn begin_work(&mut self) {
        let last = self.work();
        let keeper = self.keeper.get_mut();
        keeper.last = last;
        if keeper.key.take().is_some() && self.notice.is_none() {
            self.notice = Some(Notice::info("Your earlier run is kept under Recent."));
        }
    }

    /// Goes on with the work that this tab showed at this address, and says whether there was any.
    pub(super) fn resume_tab(&mut self) -> bool {
        tab::key_before_load().is_some_and(|key| self.resume(key))
    }

    pub(super) fn resume_latest(&mut self) {
        let (all, errors) = self.keeper.get_mut().shelf.all();
        errors.into_iter().for_each(|error| self.storage_failures.add(error));
        if all.into_iter().next().is_some_and(|(key, _)| self.resume(key)) {
            let notice = Notice::info("This is where you left off.");
            self.notice = Some(notice.offering("Start afresh", Action::Load(OPENING.into(), 0)));
        }
    }

    pub(super) fn resume(&mut self, key: String) -> bool {
        self.save_work();
        let saved = self.keeper.get_mut().shelf.get(&key);
        let Some(Some(Saved { work, .. })) = self.storage_failures.check(saved) else {
            return false;
        };
        let Ok(runs) = work.branches.iter().map(|it| Run::parse(it)).collect::<Result<Vec<_>, _>>()
        else {
            self.storage_failures.add(StorageError::Damaged { noun: Saved::NOUN, key });
            return false;
        };
        // Loading is what recognizes a lesson, and how far it has been taken.
        self.reduce(Action::Load(work.branches[0].clone(), work.position));
        runs.into_iter().skip(1).for_each(|run| self.session.add_branch(run, 0));
        self.session.switch_branch(work.current, work.position);
        self.reduce(Action::Seek(work.position));
        // Which branch was left last is not stored. Most often it is the newest other one.
        self.left_branch = (0..work.branches.len()).rfind(|&branch| branch != work.current);
        if let Some(draft) = &work.draft {
            self.reduce(Action::Edit(draft.clone()));
            self.drawer = Some(Drawer::Script);
        }
        let keeper = self.keeper.get_mut();
        (keeper.key, keeper.last) = (Some(key), work);
        true
    }
}

/// The other work that the browser's Back or Forward has just returned to.
pub(super) fn returned_to(state: &State) -> Option<String> {
    let keeper = state.keeper.borrow();
    let is_kept = |key: &String| keeper.shelf.get(key).is_ok_and(|saved| saved.is_some());
    tab::key_in_history().filter(|key| keeper.key.as_ref() != Some(key) && is_kept(key))
}

#[hook]
pub(super) fn use_saving(lab: &Lab) {
    // The last event that a page is sure to get, whether it is reloaded, closed or put aside.
    use_window_event("visibilitychange", lab.callback(|lab, _| save(lab)));
    let (state, handle) = (lab.state(), lab.clone());
    use_effect_with((state.script_version(), state.draft.is_some()), move |_| {
        // By the time of that event, it is too late to change the history entry.
        if !handle.state().has_work() {
            save(&handle);
        }
        name_in_tab(&handle.state().keeper.borrow());
    });
    use_effect_with(lab.clone(), |lab| {
        let lab = lab.clone();
        let timer = Timeout::new(DELAY_MS, move || save(&lab));
        || drop(timer)
    });
}

fn save(lab: &Lab) {
    let state = lab.state();
    let mut keeper = state.keeper.borrow_mut();
    if let Err(error) = keeper.save(&state)
        && !state.storage_failures.has(&error)
    {
        lab.dispatch(Action::StorageFailed(error));
    }
    name_in_tab(&keeper);
}

fn name_in_tab(keeper: &Keeper) {
    // Where storage has failed, the address is the better thing to reload.
    tab::remember(keeper.key.as_deref().filter(|key| !keeper.shelf.is_unstored(key)));
}
