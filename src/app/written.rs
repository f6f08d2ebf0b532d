//! Work that is a written history: which of its histories is on show, where in it, and the edits.

use super::see_as::CausalViews;
use super::work::Role;
use super::{App, BranchId, Detail, Drawer, Go, Refused, Sight};
use crate::diagram::Level;
use crate::diagram::trace::{Frame, Trace};
use crate::guarantees::Evidence;
use crate::history::{Finding, Truth, WrittenHistory};
use crate::model::{Event, ProcessId, Timed};
use crate::narration::Naming;
use crate::play::{Run, changes_configuration};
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
    /// The step on show, in its record.
    pub position: usize,
    /// A question about it is open, so nothing may tell its verdicts.
    pub is_concealed: bool,
    /// The text has a mistake, so these are earlier rows, and their verdicts are not the text's.
    pub is_outdated: bool,
    /// It is not a card's, whose words would no longer fit it.
    pub is_editable: bool,
}

/// Where the user is in a history. Any other history is shown at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct HistoryCursor {
    /// The generation of the text and the first line of the history, and the position in it.
    place: Option<((usize, usize), usize)>,
    /// The opening of work, and its branch, for which the verdicts were brought up.
    judged: Option<(usize, BranchId)>,
}

impl<'a> WrittenSight<'a> {
    pub(super) fn has_verdicts(&self) -> bool {
        !self.is_concealed && !self.is_outdated
    }

    /// The evidence that is `chosen`, or else that of the first broken guarantee.
    pub(super) fn evidence(&self, chosen: Option<&Evidence>) -> Option<&'a Evidence> {
        let history = Some(self.history).filter(|_| self.has_verdicts())?;
        let guarantees = history.findings.iter().map(|(_, finding)| finding);
        let mut all = guarantees.chain(history.terms.iter().map(|(_, finding)| finding));
        let found = all.find_map(|finding| match finding {
            Finding::Broken { evidence, .. } if chosen == Some(evidence) => Some(evidence),
            _ => None,
        });
        found.or_else(|| history.breaches().next().map(|(.., first)| first))
    }
}

impl App {
    pub(super) fn written(&self) -> Option<WrittenSight<'_>> {
        let session = &self.bench.session;
        let (run, last) = (session.run(), session.run().written()?);
        let visit = self.course.visit().filter(|visit| !visit.has_wandered(session));
        let player = visit.map(|visit| &visit.player).filter(|player| player.next().is_some());
        // Each card but the last is a note or a question, in the order of the lines.
        let lines = run.script().lines().iter().enumerate();
        let mut cards = lines
            .filter(|(_, line)| matches!(line.statement, Statement::Note(_) | Statement::Ask(_)));
        let history = match player {
            Some(player) => run.written_at(cards.nth(player.place().unwrap_or(0))?.0)?,
            None => last,
        };
        let question = player.and_then(|player| player.unanswered());
        let subject = (session.generation(), history.lines.start);
        let place = self.screen.history_cursor.place.filter(|&(of, _)| of == subject);
        Some(WrittenSight {
            history,
            position: place.map_or(history.record.len(), |(_, position)| position),
            is_concealed: question.is_some_and(|(_, it)| history.lines.contains(&it.line)),
            is_outdated: self.bench.shown().mistake.is_some(),
            is_editable: player.is_none(),
        })
    }

    /// Whether `go` takes the next step of the history on show, and so turns no card.
    pub(super) fn steps_inside_history(&self, go: Go) -> bool {
        go == Go::Step && self.written().is_some() && self.may_step_observer().is_ok()
    }

    pub(super) fn go_in_history(&mut self, go: Go) -> Result<(), Refused> {
        let Some(WrittenSight { history, position, .. }) = self.written() else { return Ok(()) };
        let (record, end) = (&history.record, history.record.len());
        let is_landmark = |&at: &usize| changes_configuration(record, at);
        let destination = match go {
            Go::Playing(false) => position,
            Go::Step | Go::Tick | Go::Playing(true) => self.may_step().map(|()| position + 1)?,
            Go::Back => position.saturating_sub(1),
            Go::Seek(to) | Go::Scrub(to) => to.min(end),
            Go::NextLandmark => (position + 1..end).find(is_landmark).unwrap_or(end),
            Go::PreviousLandmark => (0..position).rfind(is_landmark).unwrap_or(0),
        };
        let subject = (self.bench.session.generation(), history.lines.start);
        let screen = &mut self.screen;
        screen.history_cursor.place = Some((subject, destination));
        screen.has_sought = destination != position + 1 || matches!(go, Go::Seek(_) | Go::Scrub(_));
        screen.playing =
            destination < end && (go == Go::Playing(true) || go == Go::Tick && screen.playing);
        Ok(())
    }

    /// Brings the verdicts up when a history with messages comes on show, and puts them away after.
    pub(super) fn show_verdicts(&mut self) {
        let verdicts = Drawer::Details(Detail::Guarantees);
        if self.causal_views.is_some() {
            return;
        }
        let has_messages = self.written().is_some_and(|it| !it.history.names.messages.is_empty());
        let judged = has_messages.then_some((self.course.openings, self.bench.document.shown));
        let screen = &mut self.screen;
        if std::mem::replace(&mut screen.history_cursor.judged, judged) == judged {
            return;
        }
        if !has_messages {
            screen.drawer.take_if(|drawer| *drawer == verdicts);
            return;
        }
        // The Logs have no sends, on which the verdicts rest.
        screen.level = screen.level.max(Level::Messages);
        let Some(WrittenSight { history, .. }) = self.written() else { return };
        let is_packet = |it: &Timed<Event>| matches!(it.what, Event::Transmitted { .. });
        let has_packets = history.record.events().iter().any(is_packet);
        // Packets need the room more than a list in which nothing is broken.
        let is_worth_room =
            !has_packets || history.findings.iter().any(|it| it.1.truth() == Truth::Broken);
        let screen = &mut self.screen;
        if has_packets {
            screen.level = screen.level.max(Level::Packets);
        }
        if is_worth_room && screen.drawer != Some(Drawer::Script) && !screen.embed {
            screen.drawer = Some(verdicts);
        }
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
        let written = self.app.written()?;
        let covered = WrittenSight { is_concealed: true, is_editable: false, ..written };
        Some(if self.causal_view().is_some() { covered } else { written })
    }

    /// Whether the diagrams show a whole run, on which things can be played.
    pub fn is_playable(&self) -> bool {
        self.causal_view().is_none() && self.written().is_none()
    }

    /// The record of the run or history on show.
    pub fn trace(&self) -> Trace<'a> {
        match self.written() {
            _ if let Some(observed) = self.causal_view() => observed.trace(),
            Some(WrittenSight { history, .. }) => Trace::written(&history.names, &history.record)
                .with_headers(self.screen.options.headers),
            None => self.run.trace(),
        }
    }

    /// The same of the branch that is compared.
    pub fn compared_trace(&self) -> Option<Trace<'a>> {
        let whole = Trace::of(self.compared?.run).with_headers(self.screen.options.headers);
        self.causal_views.map_or(Some(whole), |it| Some(it.compared.as_ref()?.trace()))
    }

    /// The step on show, in that record.
    pub fn position(&self) -> usize {
        let whole = self.written().map_or(self.run.position(), |written| written.position);
        self.causal_view().map_or(whole, |observed| observed.known_at(whole))
    }

    /// How things stand there.
    pub fn diagram_frame(&self) -> Frame<'a> {
        let position = self.position();
        let frame = match (self.causal_views, self.unconcealed) {
            (Some(CausalViews { shown, replicas, .. }), _) => {
                let replicas = replicas.as_ref().filter(|(at, _)| *at == position);
                shown.frame(position, replicas.map(|(_, replicas)| replicas))
            }
            _ if self.written().is_some() => Frame::new(self.trace(), position),
            (_, Some(moment)) => Frame::with_headers(moment, self.screen.options.headers),
            (_, None) => self.run.frame(),
        };
        Frame { waits: frame.waits.filter(|_| !self.is_predicting()), ..frame }
    }

    pub fn naming(&self) -> Naming<'a> {
        let Trace { names, record, .. } = self.trace();
        Naming { names, record }
    }

    /// Whether the text is rows with a mistake, of which nothing can be drawn.
    pub fn has_unreadable_rows(&self) -> bool {
        let begins = |line: &str, word: &str| line.trim_start().to_lowercase().starts_with(word);
        let is_rows = |text: String| {
            let mut lines = text.split(is_line_break);
            !lines.clone().any(|line| begins(line, "processes"))
                && lines.any(|line| {
                    begins(line, "history") || line.contains(':') && !begins(line, "title")
                })
        };
        let bench = &self.app.bench;
        bench.shown().mistake.is_some() && self.written().is_none() && is_rows(bench.edited_text())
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
