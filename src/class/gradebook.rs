//! The marks of a class.

use serde::{Deserialize, Serialize};

use super::ids::Ids;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gradebook {
    /// The exercise's.
    pub title: String,
    pub goals: Vec<String>,
    pub answers: Vec<StudentRow>,
    /// What the teacher should know about the class as a whole.
    pub remarks: Vec<String>,
    /// The headings of the columns that could have the ids.
    pub columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudentRow {
    pub file: String,
    /// As the platform has them.
    pub name: Option<String>,
    pub id: Option<String>,
    /// Every id that the download has for the student.
    pub ids: Ids,
    /// The name with which the answer is signed.
    pub student: Option<String>,
    pub won: bool,
    #[serde(rename = "standing")]
    pub grade: Grade,
    /// For each goal, whether it is met, if that can be told.
    pub goals: Vec<Option<bool>>,
    pub reason: Option<String>,
    pub notes: Vec<String>,
    /// What the teacher should know of how the row came about.
    pub remarks: Vec<String>,
    /// The same for all who took the same steps, if several did.
    pub group: Option<usize>,
    /// What follows the `#` of a link that replays the answer.
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Won,
    Lost,
    /// There is no run to judge.
    Unreadable,
    /// Several students used one id in a personal exercise, so the teacher must decide.
    SetAside,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "not won",
            Self::Unreadable => "unreadable",
            Self::SetAside => "set aside",
        }
    }
}

impl StudentRow {
    /// The platform's name for the student, or else their signature.
    pub fn who(&self) -> Option<&str> {
        self.name.as_deref().or(self.student.as_deref())
    }

    pub fn results(&self) -> impl Iterator<Item = &'static str> {
        self.goals.iter().map(|goal| match goal {
            Some(true) => "met",
            Some(false) => "unmet",
            None => "unknown",
        })
    }
}

impl Gradebook {
    pub fn count(&self, grade: Grade) -> usize {
        self.answers.iter().filter(|row| row.grade == grade).count()
    }

    /// How many answers leave each goal unmet.
    pub fn stopped(&self) -> impl Iterator<Item = (&str, usize)> {
        let count =
            |goal: usize| self.answers.iter().filter(|it| it.goals[goal] == Some(false)).count();
        self.goals.iter().enumerate().map(move |(goal, text)| (text.as_str(), count(goal)))
    }

    /// The size of each group of identical runs, from the first.
    pub fn groups(&self) -> Vec<usize> {
        let size = |group| self.answers.iter().filter(|row| row.group == Some(group)).count();
        (1..).map(size).take_while(|&size| size > 0).collect()
    }
}
