//! The list of the course.

use yew::prelude::*;

use crate::app::view::library::{CourseView, Stage};
use crate::app::{self, Action, Folder, Share, Show, Source, Study};
use crate::lesson::{Entry, Kind};
use crate::web::files::FileButton;
use crate::web::store::{Lab, use_lab, use_view};
use crate::web::widgets::{Button, Dialog};

#[component]
pub(in crate::web) fn Library() -> Html {
    let (lab, view) = (use_lab(), use_view(CourseView::of));
    let content =
        course(&lab, &view.0).unwrap_or_else(|| html! { <p class="muted">{ "Loading…" }</p> });
    html! { <Dialog title="Lessons" class="wide library">{ content }</Dialog> }
}

fn opening(entry: &Entry) -> Source {
    Source::BuiltIn(Folder::Lessons, entry.name.clone())
}

fn course(lab: &Lab, entries: &[(Entry, Stage)]) -> Option<Html> {
    let (next, stage) = entries.iter().find(|(_, it)| *it != Stage::Done).or(entries.first())?;
    let done = entries.iter().filter(|(_, stage)| *stage == Stage::Done).count();
    let (summary, verb) = match (done, stage) {
        (0, Stage::New) => ("You need only know what a network is.".to_owned(), "Start"),
        (_, Stage::Done) => ("You have finished the course.".to_owned(), "Start again"),
        _ => (format!("You have done {done} of {}.", entries.len()), "Continue"),
    };
    let unit =
        |unit: &[(Entry, Stage)]| html! { <li>{ for unit.iter().map(|it| item(lab, it)) }</li> };
    let part = |part: &[(Entry, Stage)]| {
        let units = part.chunk_by(|_, (next, _)| next.kind == Kind::Exercise);
        html! { <><h3>{ &part[0].0.part }</h3><ol class="course plain-list">{ for units.map(unit) }</ol></> }
    };
    Some(html! {
        <div class="stack">
            <div class="row">
                <Button class="primary" onclick={lab.on(opening(next))}>{ format!("{verb}: {}", next.title) }</Button>
                <p class="muted summary">{ summary }</p>
                <Button onclick={lab.on(Show::Dialog(Some(app::Dialog::Practice)))}>{ "Practice" }</Button>
                <Button class="compact" onclick={lab.on(Share::Progress)}>{ "Export progress" }</Button>
                <FileButton label="Import progress" action={Callback::from(|text| Action::from(Study::ImportProgress(text)))} />
                <Button class="compact" onclick={lab.on(Source::Template)}>{ "Write a lesson" }</Button>
                <Button class="compact" onclick={lab.on(Show::Dialog(Some(app::Dialog::Marking)))}>{ "Mark a class" }</Button>
            </div>
            { for entries.chunk_by(|_, (next, _)| next.part.is_empty()).map(part) }
        </div>
    })
}

fn item(lab: &Lab, (entry, stage): &(Entry, Stage)) -> Html {
    let (class, kind) = match entry.kind {
        Kind::Exercise => ("entry exercise", "Exercise"),
        _ => ("entry", "Lesson"),
    };
    let mark = match stage {
        Stage::Done => html! { <em class="done">{ "✓ done" }</em> },
        Stage::Begun => html! { <em>{ "begun" }</em> },
        Stage::New => Html::default(),
    };
    html! {
        <button type="button" {class} onclick={lab.on(opening(entry))}>
            <strong>{ format!("{kind} {}: {}", entry.number, entry.title) }</strong>
            { mark }
            <small>{ &entry.summary }</small>
        </button>
    }
}
