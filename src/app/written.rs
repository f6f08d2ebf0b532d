//! Work that is a written history: which of its histories is on show, and the edits made to it.

use super::work::Role;
use super::{App, Refused, Sight};
use crate::history::WrittenHistory;
use crate::model::ProcessId;
use crate::narration::Naming;
use crate::play::Run;
use crate::syntax::{Script, Statement, is_line_break, is_link};

/// A change to the rows on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Revision {
    /// The indices are those of the entries in the row.
    Move { process: ProcessId, from: usize, to: usize },
    /// A learner's rows, in the place of the exercise's.
    Rows(String),
}

#[derive(Clone, Copy)]
pub struct WrittenSight<'a> {
    pub history: &'a WrittenHistory,
    /// A question about it is open, so nothing may tell its verdicts.
    pub is_concealed: bool,
    /// It is not a card's, whose words would no longer fit it.
    pub is_editable: bool,
}

impl App {
    pub(super) fn written(&self) -> Option<WrittenSight<'_>> {
        let session = &self.bench.session;
        let (run, last) = (session.run(), session.run().written()?);
        let visit = self.course.visit().filter(|visit| !visit.has_wandered(session));
        let Some(player) =
            visit.map(|visit| &visit.player).filter(|player| player.next().is_some())
        else {
            return Some(WrittenSight { history: last, is_concealed: false, is_editable: true });
        };
        // Each card but the last is a note or a question, in the order of the lines.
        let lines = run.script().lines().iter().enumerate();
        let mut cards = lines
            .filter(|(_, line)| matches!(line.statement, Statement::Note(_) | Statement::Ask(_)));
        let history = run.written_at(cards.nth(player.place().unwrap_or(0))?.0)?;
        let is_concealed =
            player.unanswered().is_some_and(|(_, it)| history.lines.contains(&it.line));
        Some(WrittenSight { history, is_concealed, is_editable: false })
    }

    pub(super) fn revise(&mut self, revision: Revision) -> Result<(), Refused> {
        let Some(WrittenSight { history, is_editable: true, .. }) = self.written() else {
            return Err(Refused::NotAllowed(
                "Only the last card’s history can be changed.".to_owned(),
            ));
        };
        if let Some(mistake) = &self.bench.shown().mistake {
            return Err(Refused::Mistake(mistake.clone()));
        }
        let (session, parse) =
            (&self.bench.session, |text: &str| Run::parse(text).map_err(Refused::Line));
        let visit = self.course.visit().filter(|visit| !visit.has_wandered(session));
        let rows = match revision {
            Revision::Rows(rows) => rows,
            Revision::Move { process, from, to } if history.places(process, from).contains(&to) => {
                let moved =
                    parse(&history.text_after_move(session.run().script(), process, from, to))?;
                match moved.written().filter(|_| visit.is_some()) {
                    Some(history) => history.rows_text(moved.script()),
                    None => {
                        self.bench.replace_run(moved);
                        return Ok(());
                    }
                }
            }
            Revision::Move { .. } => {
                let why = "That is as far as it goes: an entry stays between its process’s start and its crash or end.";
                return Err(Refused::NotAllowed(why.to_owned()));
            }
        };
        // As with a run, an answer is the lesson's text with the learner's lines after it.
        let lesson = visit.map_or("", |visit| visit.lesson().run().script().text());
        let answer = parse(&format!("{}\n\nhistory\n{rows}", lesson.trim_end()))?;
        if visit.is_some_and(|visit| visit.is_solution(session.run())) {
            self.bench.show_text("", answer.script().text(), 0);
        } else {
            self.bench.replace_run(answer);
        }
        self.note_position();
        Ok(())
    }
}

impl<'a> Sight<'a> {
    /// The history on show, if the work is one.
    pub fn written(&self) -> Option<WrittenSight<'a>> {
        self.app.written()
    }

    /// What things are called in the run or history on show.
    pub fn naming(&self) -> Naming<'a> {
        self.written().map_or(self.moment.run.naming(), |written| written.history.naming())
    }

    /// Whether the user may edit the script and still be who they are to a lesson.
    pub(super) fn owns_script(&self) -> bool {
        self.lesson.is_none() || self.app.document().role == Role::Author
    }
}

/// What a text is that has been dropped, pasted or picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// A scenario, a history or a link, perhaps with a mistake.
    Work,
    Logs,
    /// Words such as a selection that was dragged by accident.
    Stray,
}

impl Arrival {
    pub fn of(text: &str) -> Self {
        let is_row = |line: &&str| {
            line.split_once(':').is_some_and(|(head, _)| head.split_whitespace().count() == 1)
        };
        let is_heading = |line: &str| line.trim().eq_ignore_ascii_case("history");
        let signs = ["[TOTEM ]", "[QUORUM]", "new membership (", "WSREP:", "view_id("];
        // A log may have addresses in it, which would pass for links.
        if signs.iter().any(|sign| text.contains(sign)) && Script::parse(text).is_err() {
            Self::Logs
        } else if is_link(text)
            || Script::parse(text).is_ok()
            || text.to_ascii_lowercase().contains("processes")
            || text.split(is_line_break).any(is_heading)
            || text.split(|found| found == '|' || is_line_break(found)).filter(is_row).count() > 1
        {
            Self::Work
        } else {
            Self::Stray
        }
    }

    /// What the name of a file tells, before it is read.
    pub fn by_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let is_log = name.split(['.', '-']).skip(1).any(|part| matches!(part, "log" | "err"));
        if name.ends_with(".evs") { Some(Self::Work) } else { is_log.then_some(Self::Logs) }
    }
}
