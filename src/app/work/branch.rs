//! One line of history in a piece of work, as text. It is played only when it is shown.

use serde::{Deserialize, Serialize};

use crate::model::RuleSet;
use crate::play::Run;
use crate::syntax::{Script, SyntaxError, is_line_break, split_branches, with_rules};

/// What the diagrams show of a text of which nothing plays.
const BLANK: &str = "processes p q r\nrules strict\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BranchId(pub u32);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Branch {
    pub id: BranchId,
    pub name: String,
    /// As the user left it, whether or not it plays.
    pub text: String,
    /// What is played in the place of a text that has a mistake.
    pub last_good: Option<String>,
    /// The branch with the lesson on which this run was played. Playing never changes that one.
    pub lesson: Option<BranchId>,
    /// Known once the branch has been played.
    #[serde(skip)]
    pub mistake: Option<SyntaxError>,
    /// Other rules, under which the mistake is none.
    #[serde(skip)]
    pub plays_under: Option<RuleSet>,
}

impl PartialEq for Branch {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.name, &self.text) == (other.id, &other.name, &other.text)
    }
}

impl Branch {
    /// Gives the text that it had.
    pub(super) fn rewrite(&mut self, text: String) -> String {
        let old = std::mem::replace(&mut self.text, text);
        self.last_good.get_or_insert_with(|| old.clone());
        old
    }

    /// The run of its text or, if that has a mistake, the last good one.
    pub(in crate::app) fn play(&mut self) -> Run {
        let (last_good, played) = (self.last_good.take(), play_all(&self.text));
        self.mistake = played.as_ref().err().cloned();
        self.plays_under = [RuleSet::Full, RuleSet::Spec]
            .into_iter()
            .find(|&rules| played.is_err() && play_all(&with_rules(&self.text, rules)).is_ok());
        played.unwrap_or_else(|mistake| {
            let line = self.text[..mistake.span.start].rfind(is_line_break).unwrap_or(0);
            let candidates = last_good.as_deref().into_iter().chain([&self.text[..line], BLANK]);
            let mut runs = candidates.filter_map(|text| Some((text, play_all(text).ok()?)));
            let (text, run) = runs.next().expect("the blank scenario plays");
            self.last_good = Some(text.to_owned());
            run
        })
    }

    /// Whether its text begins with the lines of `start`, blank ones aside.
    pub(super) fn goes_on_from(&self, start: &str) -> bool {
        fn lines(text: &str) -> impl Iterator<Item = &str> {
            text.split(is_line_break).map(str::trim).filter(|line| !line.is_empty())
        }
        let mut own = lines(&self.text);
        self.last_good.is_none() && lines(start).all(|line| own.next() == Some(line))
    }
}

/// The run of a text's first branch, unless any of its branches has a mistake.
fn play_all(text: &str) -> Result<Run, SyntaxError> {
    let (run, branches) = (Run::parse(text)?, split_branches(text));
    run.script().check_named_branches(&branches)?;
    for index in 1..branches.len() {
        Run::play(Script::parse_branch(text, index)?)?;
    }
    Ok(run)
}
