//! FILE: a path, `-`, a link, or a file that holds a link.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::error::{Error, Result};
use super::{Options, built_in};
use crate::lesson::practice;
use crate::play::Run;
use crate::syntax::{
    Branch, FILE_BYTES, LinkError, LinkTarget, Remark, Script, Shown, SyntaxError, branch_text,
    file_text, find_branch, is_link, join_branches, no_such_branch, split_branches,
};

#[derive(Args)]
pub(super) struct Input {
    /// A path, - for standard input, a link in quotes, or a file that holds a link
    file: PathBuf,
    #[command(flatten)]
    pub(super) branch: BranchFlag,
}

impl Input {
    pub(super) fn read(&self) -> Result<Source> {
        self.branch.read(&self.file)
    }
}

#[derive(Args)]
pub(super) struct BranchFlag {
    /// Play the branch with this name or number
    #[arg(id = "branch", long, value_name = "NAME", display_order = 99)]
    pub(super) name: Option<String>,
}

impl BranchFlag {
    pub(super) fn read(&self, file: &Path) -> Result<Source> {
        let mut source = Source::read(file)?;
        if let Some(name) = &self.name {
            let branches = split_branches(&source.text);
            source.shown.branch = find_branch(&branches, name)
                .ok_or_else(|| source.error(&no_such_branch(&branches, name)))?;
        }
        Ok(source)
    }
}

/// A scenario's text, and what errors call it.
pub(super) struct Source {
    name: String,
    pub(super) text: String,
    /// The branch that commands play: the one that a link shows, or else the first.
    pub(super) shown: Shown,
    /// Those that have been printed. Branches may share one.
    remarks: RefCell<Vec<Remark>>,
}

impl Source {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let argument = file.to_string_lossy();
        let (name, read) = if argument == "-" {
            ("<stdin>", contents(Ok(io::stdin())))
        } else if is_link(&argument) && !file.exists() {
            ("<link>", linked_argument(&argument))
        } else {
            (&*argument, contents(File::open(file)))
        };
        let (text, shown) = read.map_err(|error| error.in_file(name))?;
        Ok(Self { name: name.to_owned(), text, shown, remarks: RefCell::default() })
    }

    /// The branch that is played, as a scenario of its own.
    pub(super) fn branch_text(&self) -> String {
        branch_text(&self.text, self.shown.branch)
    }

    /// The whole text, with `--rules` written into each branch. Every branch must play.
    pub(super) fn rewritten(&self, options: Options) -> Result<String> {
        let typed = split_branches(&self.text);
        let mut branches = Vec::new();
        for (index, Branch { name, text }) in typed.iter().enumerate() {
            // This places errors in the file. The branch's own text has no `branch` line.
            self.play_branch(index, options)?;
            let script = Script::parse(text).map_err(Error::new)?;
            let script = options.rules.map(|rules| script.with_rules(rules)).unwrap_or(script);
            let text = script.text().to_owned();
            branches.push(Branch { name: name.clone(), text });
        }
        Ok(if branches == typed { self.text.clone() } else { join_branches(&branches) })
    }

    /// The scenario, played up to `explore` or `solution`, under `--rules` if that is given.
    pub(super) fn play(&self, options: Options) -> Result<Run> {
        let run = self.open(options)?;
        match run.written() {
            None => Ok(run),
            Some(_) => Err(self.error(
                "This is a history, which has no steps. “evs check” judges it, “evs export” draws \
                 it, and “evs replay” looks for a run with its configurations.",
            )),
        }
    }

    /// The same for a command that also takes a written history.
    pub(super) fn open(&self, options: Options) -> Result<Run> {
        self.play_branch(self.shown.branch, options)
    }

    pub(super) fn play_branch(&self, index: usize, options: Options) -> Result<Run> {
        let mut script = Script::parse_branch(&self.text, index).map_err(|it| self.blame(it))?;
        for remark in script.remarks() {
            if !self.remarks.borrow().contains(&remark) {
                self.blame(remark.placed(&self.text)).remark();
                self.remarks.borrow_mut().push(remark);
            }
        }
        script.override_rules(options.rules.unwrap_or(script.rules()));
        Run::play(script).map_err(|error| self.blame(error))
    }

    /// An error that blames this text as a whole.
    pub(super) fn error(&self, message: &str) -> Error {
        Error::new(message).in_file(&self.name)
    }

    /// Shows an error at its place in this text.
    pub(super) fn blame(&self, error: SyntaxError) -> Error {
        Error::placed(error, &self.text).in_file(&self.name)
    }
}

fn contents(opened: io::Result<impl Read>) -> Result<(String, Shown)> {
    let mut bytes = Vec::new();
    opened
        .and_then(|reader| reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::unreadable)?;
    let text = file_text(&bytes).map_err(Error::new)?;
    if is_link(text) {
        linked(LinkTarget::parse(text).map_err(Error::new)?)
    } else {
        Ok((text.into(), Shown::default()))
    }
}

fn linked_argument(link: &str) -> Result<(String, Shown)> {
    linked(LinkTarget::parse(link).map_err(|error| match error {
        LinkError::CutOff if !link.contains('&') => {
            Error::new(format!("{error} Put it in quotes, because a shell cuts it at its “&”."))
        }
        _ => Error::new(error),
    })?)
}

fn linked(target: LinkTarget) -> Result<(String, Shown)> {
    match target {
        LinkTarget::Scenario(link) => Ok((link.text, link.shown)),
        LinkTarget::Lesson(lesson) => Ok((built_in::lesson(&lesson.name)?, lesson.shown)),
        LinkTarget::Example(example) => Ok((built_in::example(&example.name)?, example.shown)),
        LinkTarget::Practice(drill) => Ok((practice(drill), Shown::default())),
        LinkTarget::Hosted(hosted) => Err(Error::new(hosted.not_carried())),
    }
}
