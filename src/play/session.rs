//! Runs that the user moves through and adds to. Acting in the past starts a branch.

use super::snapshot::Checkpoints;
use super::{Moment, Run, Snapshot};
use crate::guarantees::Checker;
use crate::model::{Event, Label, ProcessId, Step};
use crate::narration::Scene;
use crate::protocol::{Process, StepFilter, World};
use crate::syntax::{Statement, SyntaxError};

#[derive(Clone, Debug)]
pub struct Session {
    branches: Vec<Run>,
    current: usize,
    state: Snapshot,
    /// Each process as it was one step earlier.
    before: Vec<Process>,
    checkpoints: Checkpoints,
    generation: usize,
}

impl Session {
    /// One branch, at its start.
    pub fn new(run: Run) -> Self {
        let state = Snapshot::start(run.script());
        let checkpoints = Checkpoints::new(state.clone());
        let (branches, before) = (vec![run], Vec::new());
        Self { branches, current: 0, state, before, checkpoints, generation: 0 }
    }

    pub fn run(&self) -> &Run {
        &self.branches[self.current]
    }

    pub fn position(&self) -> usize {
        self.state.position
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The process as it was before the last step, if there has been one.
    pub fn process_before(&self, process: ProcessId) -> Option<&Process> {
        self.before.get(process.index()).filter(|_| self.position() > 0)
    }

    pub fn checker(&self) -> &Checker {
        &self.state.checker
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment { run: self.run(), state: &self.state }
    }

    pub fn scene(&self) -> Scene<'_> {
        self.moment().scene()
    }

    /// Changes whenever [`Session::run`] becomes another run, and not when it merely grows.
    pub fn generation(&self) -> usize {
        self.generation
    }

    pub fn branches(&self) -> &[Run] {
        &self.branches
    }

    pub fn current_branch(&self) -> usize {
        self.current
    }

    /// Goes to `position`, or to the end if the run is shorter.
    pub fn seek(&mut self, position: usize) {
        let steps = self.branches[self.current].history().steps();
        let position = position.min(steps.len());
        if position == self.state.position {
            return;
        }
        self.checkpoints.seek(&mut self.state, steps, position.saturating_sub(1));
        let world = &self.state.world;
        self.before.clear();
        self.before.extend(world.everyone().iter().map(|process| *world.process(process)));
        self.checkpoints.seek(&mut self.state, steps, position);
    }

    /// What Step would take: the script's next step or, after its last, `settle`'s first.
    pub fn next_step(&self) -> Option<Step> {
        let scripted = self.run().history().steps().get(self.position()).copied();
        scripted.or_else(|| self.world().first_step(&StepFilter::EVERYTHING))
    }

    /// The next position with a note, a question or a configuration event, or else the end.
    pub fn next_landmark(&self) -> usize {
        let end = self.run().len();
        (self.position() + 1..end).find(|&position| self.is_landmark(position)).unwrap_or(end)
    }

    pub fn previous_landmark(&self) -> usize {
        (0..self.position()).rfind(|&position| self.is_landmark(position)).unwrap_or(0)
    }

    fn is_landmark(&self, position: usize) -> bool {
        let run = self.run();
        let mut lines = run.script().lines()[run.lines_at(position)].iter();
        lines.any(|line| {
            matches!(line.statement, Statement::Note(_) | Statement::Ask(_) | Statement::Goal(_))
        }) || run.history().events_at(position).iter().any(|event| {
            matches!(
                event.what,
                Event::Installed { .. }
                    | Event::Failed { .. }
                    | Event::Recovered { .. }
                    | Event::Agreed { .. }
            )
        })
    }

    /// Plays one line from here. If a branch already goes on with it, this follows that branch;
    /// otherwise any future is kept as a branch of its own. A refused line changes nothing.
    pub fn act(&mut self, line: &str) -> Result<(), SyntaxError> {
        let position = self.position();
        if let Some((branch, end)) = self.branch_going_on_with(line) {
            self.switch_branch(branch, end);
        } else if position == self.run().len() && self.run().unplayed().is_empty() {
            self.branches[self.current].append(line)?;
            if self.world().rules() != self.run().script().rules() {
                self.rewind();
            }
            self.seek(usize::MAX);
        } else {
            let mut run = self.run().prefix(position);
            run.append(line)?;
            self.add_branch(run, usize::MAX);
        }
        Ok(())
    }

    /// A branch that shares the run so far and plays `line` next, and the position after it.
    fn branch_going_on_with(&self, line: &str) -> Option<(usize, usize)> {
        let (here, position) = (self.run(), self.position());
        let wanted = here.script().parse_step(line).ok();
        let shares_past = |run: &Run| {
            run.script().rules() == here.script().rules()
                && run.script().groups() == here.script().groups()
                && run.names().processes == here.names().processes
                && run.shared_steps(here) >= position
        };
        std::iter::once(self.current).chain(0..self.branches.len()).find_map(|branch| {
            let run = &self.branches[branch];
            let &next = run.history().steps().get(position)?;
            let next_line = run.lines_played_by(position);
            let positions = run.positions_of(next_line);
            let end = if wanted.as_ref().is_some_and(|wanted| self.is_same_step(wanted, next, run))
            {
                position + 1
            } else if positions.start == position
                && run.script().source(&run.script().lines()[next_line]) == line
            {
                positions.end
            } else {
                return None;
            };
            (branch == self.current || shares_past(run)).then_some((branch, end))
        })
    }

    /// Whether the line `wanted` means `step` of `run`, however each names a group.
    fn is_same_step(&self, wanted: &Step<Label>, step: Step, run: &Run) -> bool {
        let world = self.world();
        let spelled_out = |step| match step {
            Step::Join { process, proposal, abort } => Step::Join {
                process,
                proposal: world.proposal_to_join(process, proposal).ok(),
                abort,
            },
            Step::Agree(member) if world.is_enabled(step) => {
                Step::Agree(world.process(member).change.proposal.first().unwrap_or(member))
            }
            step => step,
        };
        let wanted = wanted.try_rename(|label| run.names().find_message(label).ok_or(()));
        step.process().index() < world.everyone().len()
            && step.message().is_none_or(|&message| message <= world.catalog().next_id())
            && wanted.map(spelled_out) == Ok(spelled_out(step))
    }

    /// Makes `run` the current branch, beside the others.
    pub fn add_branch(&mut self, run: Run, position: usize) {
        self.branches.push(run);
        self.switch_branch(self.branches.len() - 1, position);
    }

    /// Puts `run` in the place of the current branch, as an edit of the script does.
    pub fn replace_branch(&mut self, run: Run, position: usize) {
        self.branches[self.current] = run;
        self.rewind();
        self.seek(position);
    }

    /// Drops every branch for `run`.
    pub fn load(&mut self, run: Run, position: usize) {
        self.branches.truncate(1);
        self.current = 0;
        self.replace_branch(run, position);
    }

    pub fn switch_branch(&mut self, branch: usize, position: usize) {
        if branch != self.current && branch < self.branches.len() {
            self.current = branch;
            self.rewind();
        }
        self.seek(position);
    }

    /// How many steps `branch` shares with the current one.
    pub fn shared_steps(&self, branch: usize) -> usize {
        self.run().shared_steps(&self.branches[branch])
    }

    fn rewind(&mut self) {
        self.state = Snapshot::start(self.run().script());
        self.checkpoints = Checkpoints::new(self.state.clone());
        self.generation += 1;
    }
}
