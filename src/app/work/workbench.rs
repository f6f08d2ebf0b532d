//! A document that is open: the branch on show is played, and no other.

use super::undo::{Cause, UndoStack};
use super::{Branch, BranchId, Document, Role};
use crate::app::{Compared, Refused, RunVersion};
use crate::lesson::Lesson;
use crate::model::RuleSet;
use crate::play::{Acted, Parting, Run, Session};
use crate::syntax::{Script, SyntaxError, is_line_break};

pub(in crate::app) struct Workbench {
    pub(in crate::app) document: Document,
    pub(in crate::app) session: Session,
    /// Counts the changes to what the user has written or played.
    pub(in crate::app) revision: usize,
    /// The branch on show is a lesson's own text, which playing leaves as it is.
    shows_lesson: bool,
    /// The edited branch has text that has not been played yet.
    is_typing: bool,
    was_typed_in: bool,
    compared: Option<(Run, RunVersion)>,
    undo: UndoStack,
}

impl Workbench {
    pub(in crate::app) fn new(mut document: Document) -> Self {
        let session = Session::new(document.branch_mut(document.shown).play());
        document.title = session.run().script().title().unwrap_or_default().to_owned();
        Self {
            shows_lesson: Lesson::is_in(session.run().script()),
            document,
            session,
            revision: 0,
            is_typing: false,
            was_typed_in: false,
            compared: None,
            undo: UndoStack::default(),
        }
    }

    pub(in crate::app) fn open(&mut self, document: Document) {
        let (position, compared) = (document.position, document.compared);
        (self.document, self.undo, self.is_typing) = (document, UndoStack::default(), false);
        self.replay(position);
        self.compare(compared);
        if self.document.title.is_empty() {
            self.document.title = self.session.run().script().title().unwrap_or_default().into();
        }
    }

    pub(in crate::app) fn shown(&self) -> &Branch {
        self.document.branch(self.document.shown)
    }

    /// The branch with the lesson that the run on show belongs to, if it belongs to one.
    pub(in crate::app) fn lesson(&self) -> Option<BranchId> {
        self.shown().lesson.or(self.shows_lesson.then_some(self.shown().id))
    }

    /// The branch whose text the editor has: for an author, the lesson and not its preview.
    pub(in crate::app) fn edited(&self) -> &Branch {
        let lesson = self.lesson().filter(|_| self.document.role == Role::Author);
        self.document.branch(lesson.unwrap_or(self.document.shown))
    }

    pub(in crate::app) fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(in crate::app) fn version(&self) -> RunVersion {
        let text_bytes = self.session.run().script().text().len();
        RunVersion { generation: self.session.generation(), text_bytes }
    }

    /// Which run is on show, and the position in it.
    pub(in crate::app) fn place(&self) -> (usize, usize) {
        (self.session.generation(), self.session.position())
    }

    fn replay(&mut self, position: usize) {
        let run = self.document.branch_mut(self.document.shown).play();
        self.shows_lesson = self.shown().lesson.is_none() && Lesson::is_in(run.script());
        self.session.load(run, position);
    }

    pub(in crate::app) fn switch(&mut self, id: BranchId, position: usize) {
        if id == self.document.shown || self.document.index(id).is_none() {
            return self.session.seek(position);
        }
        self.unfold();
        let left = std::mem::replace(&mut self.document.shown, id);
        self.document.left = Some(left);
        self.replay(position);
        if self.document.compared == Some(id) {
            self.compare(Some(left));
        }
    }

    /// Goes to the branch with that text, which is added if there is none.
    pub(in crate::app) fn show_text(&mut self, name: &str, text: &str, position: usize) {
        let known = self.document.branches.iter().find(|branch| branch.text == text);
        let id = known.map(|branch| branch.id).unwrap_or_else(|| {
            // What a lesson offers is no work of the learner's.
            self.revision += usize::from(self.lesson().is_none());
            self.document.add(name.to_owned(), text.to_owned(), self.lesson())
        });
        self.switch(id, position);
    }

    /// Makes branches of the `branch` lines that have been typed, once the typing is over.
    pub(in crate::app) fn unfold(&mut self) {
        if std::mem::take(&mut self.was_typed_in) && self.document.unfold(self.document.shown) {
            self.replay(self.session.position());
        }
    }

    /// Plays one line from here. Whatever it would cut off or write over stays as a branch.
    pub(in crate::app) fn act(&mut self, line: &str) -> Result<(), SyntaxError> {
        self.unfold();
        match self.session.act(line)? {
            Acted::Followed => {}
            Acted::Appended => self.keep_run(Cause::Playing),
            Acted::Forked => self.branch_off(),
        }
        Ok(())
    }

    /// Makes the session's run that of the branch on show, unless its text is not the page's to
    /// write: a lesson, or text with a mistake.
    fn keep_run(&mut self, cause: Cause) {
        if self.shows_lesson || self.shown().mistake.is_some() {
            return self.branch_off();
        }
        let (id, text) = (self.document.shown, self.session.run().script().text().to_owned());
        let old = std::mem::replace(&mut self.document.branch_mut(id).text, text);
        self.undo.note(id, old, cause);
        self.revision += 1;
    }

    /// Makes the session's run a branch of its own, or follows one that goes on from it.
    fn branch_off(&mut self) {
        let (text, lesson) = (self.session.run().script().text(), self.lesson());
        // A new attempt at an exercise must not run on into an earlier one.
        let is_ahead = |branch: &&Branch| {
            let may_run_on = lesson.is_none() || lesson == Some(branch.id) || branch.text == text;
            may_run_on && branch.id != self.document.shown && branch.goes_on_from(text)
        };
        if let Some(id) = self.document.branches.iter().find(is_ahead).map(|branch| branch.id) {
            return self.switch(id, self.session.position());
        }
        self.document.left = Some(self.document.shown);
        self.document.shown = self.document.add(String::new(), text.to_owned(), lesson);
        (self.shows_lesson, self.revision) = (false, self.revision + 1);
    }

    /// Goes back to where the runs part, if that is behind. The run that is left stays as a branch
    /// if it differs.
    pub(in crate::app) fn switch_rules(
        &mut self,
        rules: RuleSet,
    ) -> Result<Option<Parting>, SyntaxError> {
        let (run, parting) = self.session.run().under(rules)?;
        let limit = parting.as_ref().map_or(usize::MAX, |parting| parting.position);
        let position = self.session.position().min(limit);
        // A script without a `rules` line has gained one on its way here.
        let is_same = |branch: &&Branch| {
            let script = Script::parse(&branch.text);
            script.is_ok_and(|it| it.rules() == rules && it.with_rules(rules) == *run.script())
        };
        match self.document.branches.iter().find(is_same).map(|branch| branch.id) {
            Some(id) => self.switch(id, position),
            None => {
                self.session.load(run, position);
                if parting.is_some() { self.branch_off() } else { self.keep_run(Cause::Replacing) }
            }
        }
        Ok(parting)
    }

    /// Puts a run with the same steps in the place of the one on show.
    pub(in crate::app) fn replace_run(&mut self, run: Run) {
        self.session.load(run, self.session.position());
        self.keep_run(Cause::Replacing);
    }

    /// Compares with a branch that has `text`. One that has that name and fewer of its lines is
    /// brought up to date.
    pub(in crate::app) fn compare_with_text(&mut self, name: String, text: &str) {
        let is_earlier = |branch: &&Branch| {
            branch.text == text || branch.name == name && text.starts_with(&branch.text)
        };
        let known = self.document.branches.iter().find(is_earlier).map(|branch| branch.id);
        let id = known.unwrap_or_else(|| self.document.add(name, String::new(), self.lesson()));
        text.clone_into(&mut self.document.branch_mut(id).text);
        self.revision += 1;
        self.compare(Some(id));
    }

    /// Goes on from `run`, which has the steps so far under other rules. The run that is left stays
    /// as a branch, unless its `rules` line is all that it differs in.
    pub(in crate::app) fn go_on_as(&mut self, run: Run) {
        self.unfold();
        let is_same = self.session.run().script().with_rules(run.script().rules()) == *run.script();
        self.session.load(run, self.session.position());
        if is_same { self.keep_run(Cause::Replacing) } else { self.branch_off() }
    }

    pub(in crate::app) fn type_text(&mut self, text: String, cause: Cause) {
        let id = self.edited().id;
        let old = self.document.branch_mut(id).rewrite(text);
        self.undo.note(id, old, cause);
        (self.is_typing, self.revision) = (true, self.revision + 1);
    }

    pub(in crate::app) fn can_undo(&self) -> bool {
        self.undo.has_earlier(self.edited().id)
    }

    pub(in crate::app) fn undo(&mut self, redo: bool) {
        let branch = self.document.branch_mut(self.edited().id);
        if let Some(text) = self.undo.exchange(branch.id, &branch.text, redo) {
            branch.rewrite(text);
            (self.is_typing, self.revision) = (true, self.revision + 1);
        }
    }

    /// Plays the text that has been typed, at the same step or at the end if that is where it was.
    /// Says whether there was any.
    pub(in crate::app) fn play_typed(&mut self) -> bool {
        if !std::mem::take(&mut self.is_typing) {
            return false;
        }
        self.undo.end_burst();
        self.was_typed_in = true;
        let (id, run) = (self.edited().id, self.session.run());
        let old_title = run.script().title().map(str::to_owned);
        let is_at_end = self.session.position() == run.len();
        let position = if is_at_end { usize::MAX } else { self.session.position() };
        if id != self.document.shown {
            self.document.left = Some(std::mem::replace(&mut self.document.shown, id));
        }
        self.document.branch_mut(id).lesson = None;
        self.replay(position);
        let title = self.session.run().script().title();
        if title != old_title.as_deref() {
            self.document.title = title.unwrap_or_default().to_owned();
        }
        true
    }

    pub(in crate::app) fn rename(&mut self, id: BranchId, name: &str) {
        let name = name.replace(is_line_break, " ");
        if !name.trim().is_empty() {
            name.trim().clone_into(&mut self.document.branch_mut(id).name);
            self.revision += 1;
        }
    }

    pub(in crate::app) fn may_delete(&self, id: BranchId) -> bool {
        let branches = &self.document.branches;
        branches.len() > 1 && branches.iter().all(|branch| branch.lesson != Some(id))
    }

    pub(in crate::app) fn delete(&mut self, id: BranchId) -> Result<(), Refused> {
        if !self.may_delete(id) {
            return Err(Refused::BranchNeeded);
        }
        let document = &mut self.document;
        document.branches.retain(|branch| branch.id != id);
        document.left.take_if(|left| *left == id);
        if document.shown == id {
            document.shown = document.left.take().unwrap_or(document.branches[0].id);
            self.replay(self.session.position());
        }
        self.compare(self.document.compared);
        self.undo.forget(id);
        self.revision += 1;
        Ok(())
    }

    pub(in crate::app) fn compare(&mut self, id: Option<BranchId>) {
        let document = &mut self.document;
        document.compared = id.filter(|&id| id != document.shown && document.index(id).is_some());
        self.compared = document.compared.map(|id| {
            let run = document.branch_mut(id).play();
            let version = RunVersion::of_text(run.script().text());
            (run, version)
        });
    }

    pub(in crate::app) fn compared(&self) -> Option<Compared<'_>> {
        let (run, version) = self.compared.as_ref()?;
        let name = &self.document.branch(self.document.compared?).name;
        Some(Compared { name, run, version: *version })
    }
}
