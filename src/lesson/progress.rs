//! What a learner has done in the course, as the browser keeps it and as it is exported.
//!
//! Its text has a line `student NAME`, and a line `done NAME CHOICE…` or `begun NAME CHOICE…` for
//! each lesson. Choices count from 1, and `-` stands for a question that was not answered.

use std::fmt::Write;

const FILE_HEADER: &str = "EVS Lab progress, version ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The name under which answers are handed in.
    pub student: String,
    pub lessons: Vec<LessonProgress>,
}

/// One built-in lesson or exercise that has been begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonProgress {
    pub name: String,
    /// Played to its end, or won.
    pub done: bool,
    /// For each question, the choice made on the latest visit, counted from 0.
    pub choices: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgressError {
    #[error("It is not a file that Export progress has saved.")]
    OtherFile,
    #[error("It comes from a newer version of EVS Lab. Reload the page to update.")]
    NewerVersion,
    #[error("Its line {0} is damaged.")]
    Damaged(usize),
}

impl Progress {
    pub const VERSION: usize = 1;

    pub fn record(&self, name: &str) -> Option<&LessonProgress> {
        self.lessons.iter().find(|record| record.name == name)
    }

    pub fn is_done(&self, name: &str) -> bool {
        self.record(name).is_some_and(|record| record.done)
    }

    /// Takes the record's choices. What has once been done stays done.
    pub fn update(&mut self, record: LessonProgress) {
        match self.lessons.iter_mut().find(|known| known.name == record.name) {
            Some(known) => *known = LessonProgress { done: known.done || record.done, ..record },
            None => self.lessons.push(record),
        }
    }

    /// Adds what was done elsewhere, and loses nothing that was done here.
    pub fn merge(&mut self, other: Self) {
        if self.student.is_empty() {
            self.student = other.student;
        }
        for record in other.lessons {
            if !self.is_done(&record.name) {
                self.update(record);
            }
        }
    }

    pub fn text(&self) -> String {
        let mut text = ["student ", &self.student, "\n"].concat();
        for LessonProgress { name, done, choices } in &self.lessons {
            text.extend([if *done { "done " } else { "begun " }, name]);
            for choice in choices {
                match choice {
                    Some(choice) => _ = write!(text, " {}", choice + 1),
                    None => text.push_str(" -"),
                }
            }
            text.push('\n');
        }
        text
    }

    /// Reads [`Progress::text`], or gives the index of the first line that is not of it.
    pub fn parse(text: &str) -> Result<Self, usize> {
        let mut progress = Self::default();
        for (index, line) in text.lines().enumerate() {
            let line = line.trim();
            match line.split_once(' ').unwrap_or((line, "")) {
                ("", _) => {}
                ("student", name) => name.clone_into(&mut progress.student),
                (state, rest) => progress.update(LessonProgress::parse(state, rest).ok_or(index)?),
            }
        }
        Ok(progress)
    }

    /// The file that carries the progress to another browser.
    pub fn exported(&self) -> String {
        format!("{FILE_HEADER}{}\n{}", Self::VERSION, self.text())
    }

    pub fn import(file: &str) -> Result<Self, ProgressError> {
        let (header, text) = file.split_once('\n').unwrap_or((file, ""));
        let version = header.trim_start_matches('\u{feff}').trim_end().strip_prefix(FILE_HEADER);
        match version.and_then(|digits| digits.parse::<usize>().ok()) {
            Some(Self::VERSION) => Self::parse(text).map_err(|at| ProgressError::Damaged(at + 2)),
            Some(1..) => Err(ProgressError::NewerVersion),
            _ => Err(ProgressError::OtherFile),
        }
    }
}

impl LessonProgress {
    fn parse(state: &str, rest: &str) -> Option<Self> {
        let mut words = rest.split(' ').filter(|word| !word.is_empty());
        let name = words.next().filter(|_| matches!(state, "done" | "begun"))?.to_owned();
        let choice = |word: &str| match word {
            "-" => Some(None),
            _ => word.parse::<usize>().ok()?.checked_sub(1).map(Some),
        };
        Some(Self {
            name,
            done: state == "done",
            choices: words.map(choice).collect::<Option<_>>()?,
        })
    }
}
