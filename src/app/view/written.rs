//! The page of a written history: its sentence, its figure, its verdicts and its bar.

use crate::app::{Drawer, RunVersion, Sight};
use crate::diagram::Level;
use crate::diagram::shape::Point;
use crate::diagram::timeline::{Chart, Emphasis, Figure, Room};
use crate::diagram::trace::Trace;
use crate::guarantees::Evidence;
use crate::history::{Act, Finding, Truth, WrittenHistory};
use crate::lesson::{Content, mentions};
use crate::model::{MessageSet, ProcessId};
use crate::narration::{Sentence, Span, say};
use crate::syntax::Statement;
use crate::worker::Request;

/// The breach that is marked: the one that the user chose, or else the first of a guarantee.
pub(super) fn marked<'a>(sight: &Sight<'a>) -> Option<(Sentence, &'a Evidence)> {
    let history = sight.written().filter(|written| !written.is_concealed)?.history;
    let is_chosen = |evidence| sight.screen.evidence.as_ref() == Some(evidence);
    let told = |(guarantee, why, evidence)| (WrittenHistory::charge(guarantee, why), evidence);
    let term = history.terms.iter().find_map(|(term, finding)| match finding {
        Finding::Broken { why, evidence, .. } if is_chosen(evidence) => Some((
            say!(history.naming(), "{title} is broken: {why}", title = term.title(), why),
            evidence,
        )),
        _ => None,
    });
    let guarantee = history.breaches().find(|&(.., evidence)| is_chosen(evidence)).map(told);
    guarantee.or(term).or_else(|| history.breaches().next().map(told))
}

fn has_card(sight: &Sight) -> bool {
    sight.lesson.is_some_and(|lesson| lesson.has_floor)
}

/// What stands above the figure, unless a lesson's card does.
#[derive(Debug, Default, PartialEq)]
pub struct SummaryView {
    pub notes: Vec<Sentence>,
    pub verdict: Sentence,
}

impl SummaryView {
    pub fn of(sight: &Sight) -> Self {
        let Some(history) = sight.written().map(|written| written.history) else {
            return Self::default();
        };
        let lines = sight.moment.run.script().lines()[history.lines.clone()].iter();
        let notes = lines.filter_map(|line| match &line.statement {
            Statement::Note(text) => Some(mentions(text, history.naming())),
            _ => None,
        });
        let verdict = match marked(sight) {
            Some((told, _)) => told,
            None => history.acquittal().into(),
        };
        Self { notes: notes.collect(), verdict }
    }
}

#[derive(Debug, PartialEq)]
pub struct VerdictRow {
    pub title: &'static str,
    pub truth: Truth,
    /// Only a term has one.
    pub definition: Option<&'static str>,
    /// What shows it, if it is broken.
    pub evidence: Option<Evidence>,
    pub is_marked: bool,
}

#[derive(Debug, PartialEq)]
pub struct VerdictsView {
    pub terms: Vec<VerdictRow>,
    pub guarantees: Vec<VerdictRow>,
    /// The marked breach, where a card stands in the place of the sentence.
    pub breach: Option<Sentence>,
    /// Why some are unknown.
    pub doubts: Vec<&'static str>,
}

impl VerdictsView {
    /// None while a question is open, and where there is no message to judge.
    pub fn of(sight: &Sight) -> Option<Self> {
        let history = sight.written().filter(|it| !it.is_concealed && has_verdicts(sight))?.history;
        let marked = marked(sight);
        let mut doubts = Vec::new();
        let mut row = |title, definition, finding: &Finding| {
            let mut shown = None;
            match finding {
                Finding::Unknown(why) if !doubts.contains(why) => doubts.push(*why),
                Finding::Broken { evidence, .. } => shown = Some(evidence),
                _ => {}
            }
            let is_marked = marked.as_ref().is_some_and(|(_, evidence)| shown == Some(*evidence));
            VerdictRow {
                title,
                truth: finding.truth(),
                definition,
                evidence: shown.cloned(),
                is_marked,
            }
        };
        let terms = history
            .terms
            .iter()
            .map(|(it, found)| row(it.title(), Some(it.definition()), found))
            .collect();
        let guarantees =
            history.findings.iter().map(|(it, found)| row(it.title(), None, found)).collect();
        let breach = marked.filter(|_| has_card(sight)).map(|(told, _)| told);
        Some(Self { terms, guarantees, breach, doubts })
    }
}

/// Whether the verdicts have their room beside the figure. A lesson keeps it, so that nothing moves.
pub fn has_verdicts(sight: &Sight) -> bool {
    sight
        .written()
        .is_some_and(|it| sight.lesson.is_some() || !it.history.names.messages.is_empty())
}

/// What changes the figure or what is pointed out in it.
#[derive(Debug, PartialEq)]
pub struct WrittenFigureView {
    /// The work, and the first line of the history.
    pub subject: (RunVersion, usize),
    pub is_editable: bool,
    pub emphasis: Emphasis,
}

impl WrittenFigureView {
    pub fn of(sight: &Sight) -> Option<Self> {
        let written = sight.written()?;
        let evidence = marked(sight).map(|(.., it)| it.positions.clone()).unwrap_or_default();
        let mut emphasis = Emphasis { evidence, ..Emphasis::default() };
        let card = sight.app.course.visit().and_then(|visit| visit.card(&sight.app.bench.session));
        let text = match card.map(|card| &card.content) {
            Some(Content::Note(text)) if emphasis.evidence.is_empty() => text.as_str(),
            _ => "",
        };
        for span in mentions(text, written.history.naming()).0 {
            match span {
                Span::Process(process, _) => emphasis.pointed_processes.insert(process),
                Span::Message(message, _) => emphasis.pointed_messages.insert(message),
                _ => {}
            }
        }
        let subject = (sight.version, written.history.lines.start);
        Some(Self { subject, is_editable: written.is_editable, emphasis })
    }
}

/// A history fitted to a room.
pub struct LaidOut {
    pub figure: Figure,
    pub grips: Vec<Grip>,
    /// Where each entry of each row stands along its lane.
    stops: Vec<Vec<i32>>,
    /// The rows in words, for a reader who cannot see the figure.
    pub rows: Vec<String>,
}

/// A send or a delivery, by which it can be moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    /// The same wherever in its row it stands.
    pub key: String,
    /// "q delivers m"
    pub name: String,
    pub label: String,
    pub process: ProcessId,
    pub index: usize,
    pub places: std::ops::Range<usize>,
    pub at: Point,
    pub is_send: bool,
}

impl LaidOut {
    pub fn of(history: &WrittenHistory, size: Point) -> Self {
        let names = &history.names;
        let chart = Chart::new(Trace::written(names, &history.record), Level::Messages);
        let figure = Figure::new(chart, Room::new(size.x, size.y));
        let (mut grips, mut stops, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (process, row) in history.each_row() {
            let (name, points): (_, Vec<Point>) =
                (names.process(process), row.iter().map(|it| figure.locate(it.at)).collect());
            let (mut deeds, mut places) = (Vec::new(), 0..0);
            for (index, entry) in row.iter().enumerate() {
                deeds.push(match entry.what {
                    Act::Send(message, _) => format!("sends {}", names.message(message)),
                    Act::Receive(message) => format!("receives {}", names.message(message)),
                    Act::Deliver(message) => format!("delivers {}", names.message(message)),
                    Act::Install(it) if index == 0 => {
                        format!("starts in {}", names.configuration(&it))
                    }
                    Act::Install(it) => format!("installs {}", names.configuration(&it)),
                    Act::Crash => "crashes".to_owned(),
                });
                let Some(message) =
                    entry.message().filter(|_| !matches!(entry.what, Act::Receive(_)))
                else {
                    continue;
                };
                if !places.contains(&index) {
                    places = history.places(process, index);
                }
                let name = format!("{name} {}", deeds[index]);
                grips.push(Grip {
                    key: name.clone(),
                    name,
                    label: names.message(message).to_owned(),
                    process,
                    index,
                    places: places.clone(),
                    at: points[index],
                    is_send: matches!(entry.what, Act::Send(..)),
                });
            }
            rows.push(if row.is_empty() {
                format!("{name} is unknown.")
            } else {
                format!("{name} {}.", deeds.join(", "))
            });
            stops.push(points.iter().map(|point| point.x).collect());
        }
        // In an order that no move changes, so that the one that is moved keeps the focus.
        grips.sort_by(|one, other| {
            (one.process, !one.is_send, &one.key).cmp(&(other.process, !other.is_send, &other.key))
        });
        for index in (1..grips.len()).rev() {
            if grips[index].key == grips[index - 1].key {
                grips[index].key += &format!(" {index}");
            }
        }
        Self { figure, grips, stops, rows }
    }

    /// The index that the entry gets if it is let go at `x`.
    pub fn place_at(&self, grip: &Grip, x: i32) -> usize {
        let stops = &self.stops[grip.process.index()];
        grip.places.start
            + grip.places.clone().filter(|&other| other != grip.index && stops[other] < x).count()
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct BarView {
    /// Whether the Script panel is open, if it is the way to the rows.
    pub script: Option<bool>,
    /// The rows as a learner has them, if they are to write them.
    pub rows: Option<String>,
    pub is_movable: bool,
    pub can_undo: bool,
    pub is_replayable: bool,
    pub is_embedded: bool,
}

impl BarView {
    pub fn of(sight: &Sight) -> Self {
        let Some(written) = sight.written() else { return Self::default() };
        let (has_messages, is_embedded) =
            (!written.history.names.messages.is_empty(), sight.screen.embed);
        let is_learning = has_card(sight) && written.is_editable;
        Self {
            script: (sight.owns_script() && !is_embedded)
                .then_some(sight.screen.drawer == Some(Drawer::Script)),
            rows: is_learning.then(|| written.history.rows_text(sight.moment.run.script())),
            is_movable: written.is_editable && has_messages,
            can_undo: sight.app.bench.can_undo(),
            is_replayable: sight.lesson.is_none()
                && !has_messages
                && written.history.rows.iter().any(|row| row.len() > 1),
            is_embedded,
        }
    }
}

/// What asks the worker for a run with the configurations of the history on show.
pub fn replay_request(sight: &Sight) -> Request {
    Request::Replay(sight.moment.run.script().text().to_owned())
}
