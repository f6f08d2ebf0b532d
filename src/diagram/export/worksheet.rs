//! Practice questions as a page to print, with their key on a page of its own.

use super::{Picture, Subject};
use crate::diagram::Level;
use crate::diagram::palette::Theme;
use crate::diagram::svg::{self, escaped};
use crate::lesson::{Card, Content, Lesson, practice};
use crate::play::{Moment, Run};
use crate::syntax::{Drill, Statement};

pub const MOST_QUESTIONS: u32 = 40;

const STYLE: &str = "body { font: 11pt/1.4 Inter, sans-serif; max-width: 17cm; margin: 1cm auto }
section { break-inside: avoid; margin-block: 1.5em } h2 { font-size: 1em }
svg { max-width: 100%; height: auto } ol { list-style: upper-alpha }
code { white-space: pre-line } .key { break-before: page }";

/// `count` questions, from the seed of `first` on.
pub fn worksheet(first: Drill, count: u32) -> String {
    let (mut questions, mut key) = (String::new(), String::new());
    let drills = std::iter::successors(Some(first), |drill| Some(drill.next()));
    for (number, drill) in (1..=count.min(MOST_QUESTIONS)).zip(drills) {
        let run = Run::parse(&practice(drill)).expect("a question plays");
        let lesson = Lesson::of(&run).expect("a question is a lesson");
        let (question, answer) = question_and_answer(&lesson);
        let given = given(&run, &lesson.cards[0]);
        questions += &format!("<section><h2>Question {number}</h2>{given}{question}</section>\n");
        key += &format!("<p><b>{number}.</b> {answer} <small>(seed {})</small></p>\n", drill.seed);
    }
    let title = format!("EVS Lab practice {}, level {}", first.seed, first.level);
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title>\n\
         <style>{STYLE}</style>\n<h1>{title}</h1>\n{questions}<div class=\"key\"><h1>Key</h1>\n\
         {key}</div></html>\n"
    )
}

/// The rows of a history, or the run so far as a figure and as lines.
fn given(run: &Run, card: &Card) -> String {
    let lines = run.script().lines()[..run.lines_played_by(card.position)].iter();
    let told =
        lines.filter(|it| it.statement.plays() || matches!(it.statement, Statement::Rows(_)));
    let sources: Vec<_> = told.map(|line| escaped(run.script().source(line))).collect();
    if run.written().is_some() {
        return format!("<p><code>{}</code></p>", sources.join("\n"));
    }
    let subject = Subject::Timeline { level: Level::Packets, from: 0 };
    let picture = Picture { subject, bare: true, ..Picture::default() };
    let drawing = picture.draw(Moment { run, state: &run.state_at(card.position) });
    let figure = svg::document(&drawing, "The run so far", Theme::Light);
    format!("{figure}<p>So far, under the rules strict: <code>{}</code></p>", sources.join("; "))
}

fn question_and_answer(lesson: &Lesson) -> (String, String) {
    let items = |texts: Vec<String>| {
        texts.iter().map(|it| format!("<li>{}</li>", escaped(it))).collect::<String>()
    };
    match (&lesson.cards[0].content, &lesson.exercise) {
        (Content::Question(question), _) => {
            let choices = items(question.choices.iter().map(|it| it.text.clone()).collect());
            let (right, letter) =
                question.choices.iter().zip('A'..).find(|(it, _)| it.right).expect("one is right");
            let answer = format!(
                "{letter}: {} {}",
                right.text,
                right.feedback.as_deref().unwrap_or_default()
            );
            (format!("<p>{}</p><ol>{choices}</ol>", escaped(&question.text)), escaped(&answer))
        }
        (_, exercise) => {
            let (exercise, script) =
                (exercise.as_ref().expect("it has goals"), lesson.source.script());
            let goals =
                items(exercise.goals.iter().map(|it| it.text(exercise.copy.naming())).collect());
            let allowed = exercise.permissions.iter().filter(|it| it.matters());
            let allowed: String =
                allowed.map(|it| format!(", <code>{}</code>", escaped(&it.prefix))).collect();
            let moves: Vec<_> =
                lesson.source.unplayed()[1..].iter().map(|it| script.source(it)).collect();
            (
                format!(
                    "<p>Write a run that ends with these logs.</p><ul>{goals}</ul><p>You may use any step{allowed}.</p>"
                ),
                format!("One way: <code>{}</code>", escaped(&moves.join("; "))),
            )
        }
    }
}
