//! Who won, which goal stopped how many, and who shares a run.

use gloo::file::Blob;
use yew::prelude::*;

use crate::class::{Grade, Gradebook, StudentRow};
use crate::web::browser::download;
use crate::web::widgets::Button;

pub(super) fn html(book: &Gradebook, csv: &str) -> Html {
    let [won, lost, unreadable] =
        [Grade::Won, Grade::Lost, Grade::Unreadable].map(|it| book.count(it));
    let summary = format!(
        "Of {}: {won} won, {lost} did not, and {unreadable} could not be read.",
        book.answers.len()
    );
    let stopped = book.stopped().filter(|&(_, count)| count > 0).map(|(goal, count)| {
        html! { <li><code translate="no">{ goal }</code>{ format!(" stopped {count}") }</li> }
    });
    let groups = (1..).zip(book.groups()).map(|(number, size)| {
        html! { <li>{ format!("Run {number} was handed in by {size}") }</li> }
    });
    let csv = csv.to_owned();
    html! {
        <>
            <div class="row">
                <p role="status"><strong>{ summary }</strong></p>
                <Button onclick={move |()| download("marks.csv", Blob::new(csv.as_str()))}>{ "Save as CSV" }</Button>
            </div>
            <ul class="findings plain-list" aria-label="Findings">{ for stopped.chain(groups) }</ul>
            <table class="gradebook">
                <thead>
                    <tr>{ for ["Student", "Id", "Result", "Same run", "Why, and notes", "Answer"].map(|it| html! { <th scope="col">{ it }</th> }) }</tr>
                </thead>
                <tbody>{ for book.answers.iter().map(row) }</tbody>
            </table>
        </>
    }
}

fn row(row: &StudentRow) -> Html {
    let name = row.name.as_ref().or(row.student.as_ref()).unwrap_or(&row.file);
    let class = match row.grade {
        Grade::Won => "won",
        Grade::Lost => "lost",
        Grade::Unreadable | Grade::SetAside => "unreadable",
    };
    let signed = row.student.iter().filter(|it| *it != name).map(|it| format!("Signed: {it}"));
    let notes = row.notes.iter().map(|note| format!("Note: {note}"));
    let words = row.reason.iter().chain(&row.remarks).cloned().chain(signed).chain(notes);
    html! {
        <tr>
            <th scope="row" title={row.file.clone()} translate="no"><bdi>{ name }</bdi></th>
            <td translate="no">{ row.id.as_deref() }</td>
            <td {class}>{ row.grade.name() }</td>
            <td>{ row.group }</td>
            <td>{ for words.map(|it| html! { <p dir="auto">{ it }</p> }) }</td>
            <td>
                // In a tab of its own, so that the gradebook stays.
                if let Some(link) = &row.link { <a href={format!("#{link}")} target="_blank">{ "Replay" }</a> }
            </td>
        </tr>
    }
}
