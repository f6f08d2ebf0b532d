//! Runs that go on by themselves.

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod faults;
mod scheduler;

use evs_lab::live::{Milliseconds, Scheduler, Settings};
use evs_lab::model::{MessageSet, Step};
use evs_lab::play::Run;

const QUIET: Settings = Settings { timeout: 4_000, has_traffic: false };

/// A run with its scheduler and its clock.
struct LiveRun {
    run: Run,
    scheduler: Scheduler,
    now: Milliseconds,
}

impl LiveRun {
    /// `;` separates the lines.
    fn new(lines: &str, seed: u64, settings: Settings) -> Self {
        let run = Run::parse(&lines.replace("; ", "\n")).unwrap();
        Self { scheduler: Scheduler::new(run.end(), seed, settings), run, now: 0 }
    }

    fn wait(&mut self, time: Milliseconds) -> &mut Self {
        self.now += time;
        self.scheduler.play(&mut self.run, self.now).unwrap();
        self
    }

    /// Plays a line as the user would.
    fn act(&mut self, line: &str) -> &mut Self {
        self.run.append(line).unwrap();
        self.scheduler.observe(self.run.end(), self.now);
        self
    }

    fn configure(&mut self, settings: Settings) -> &mut Self {
        self.scheduler.configure(self.run.end(), settings);
        self
    }

    fn outcome(&self) -> String {
        self.run.end().outcome().to_string()
    }

    fn summary(&self) -> String {
        self.scheduler.summary(self.run.end()).to_string()
    }

    fn count(&self, is_counted: fn(&Step) -> bool) -> usize {
        self.run.steps().iter().filter(|step| is_counted(step)).count()
    }

    fn holds_nothing(&self) -> bool {
        self.run.world().everyone().iter().all(|id| self.run.world().pending(id).is_empty())
    }
}
