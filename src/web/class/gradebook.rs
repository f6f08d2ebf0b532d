//! Who won, which goal stopped how many, and who shares a run.

use yew::prelude::*;

use crate::app::MarkAction;
use crate::class::{Grade, Gradebook, Spreadsheet, StudentRow};
use crate::web::store::Lab;
use crate::web::widgets::Button;

pub(super) fn html(lab: &Lab, book: &Gradebook) -> Html {
    let [won, lost, unreadable, set_aside] =
        [Grade::Won, Grade::Lost, Grade::Unreadable, Grade::SetAside].map(|it| book.count(it));
    let set_aside = if set_aside > 0 { format!("{set_aside} set aside, ") } else { String::new() };
    let summary = format!(
        "Of {}: {won} won, {lost} did not, {set_aside}and {unreadable} could not be read.",
        book.answers.len()
    );
    let stopped = book.stopped().filter(|&(_, count)| count > 0).map(|(goal, count)| {
        html! { <li><code translate="no">{ goal }</code>{ format!(" stopped {count}") }</li> }
    });
    let groups = (1..).zip(book.groups()).map(|(number, size)| {
        html! { <li>{ format!("Run {number} was handed in by {size}") }</li> }
    });
    let save = |(spreadsheet, label): (Spreadsheet, &'static str)| {
        html! { <Button onclick={lab.on(MarkAction::Save(spreadsheet))}>{ label }</Button> }
    };
    let spreadsheets = [
        (Spreadsheet::Excel, "Save as CSV"),
        (Spreadsheet::Canvas, "Save for Canvas"),
        (Spreadsheet::Moodle, "Save for Moodle"),
    ];
    html! {
        <>
            <div class="row">
                <p role="status"><strong>{ summary }</strong></p>
                { for spreadsheets.map(save) }
            </div>
            { for book.remarks.iter().map(|remark| html! { <p class="callout">{ remark }</p> }) }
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
    let name = row.who().unwrap_or(&row.file);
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
