//! The Logs panel: what each application has seen, and what its process still holds back.

mod entries;
mod waiting;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use self::entries::{chip_width, entries, header};
use self::waiting::Waiting;
use super::browser::find;
use super::hooks::use_size;
use super::store::{Lab, use_lab};
use super::widgets::{Button, Panel, kept, process_class, process_name};
use crate::diagram::logs::{LogTable, span};
use crate::diagram::text::Font;
use crate::model::{MessageId, MessageSet, Mode, ProcessId, ProcessSet};
use crate::protocol::Phase;

/// How many columns are shown until the user asks for earlier ones.
const COLUMNS: usize = 12;
/// With more processes than this, rows are lower, and have only the columns that fit.
const MOST_IN_ROOMY_ROWS: usize = 4;
/// With more than this, they are lower still in a low window.
const MOST_IN_DENSE_ROWS: usize = 6;
/// The percentage of the panel that the latest entries keep, however long the reasons beside them.
const ENTRIES_SHARE: i32 = 45;
/// And where no message is held.
const LONE_ENTRIES_SHARE: i32 = 80;
const CHIP_FONT: Font = Font::bold(13);
const WIDEST_CHIP: i32 = 150;

/// The session's generation, and how many columns the user has asked for in it.
type Widened = Option<(usize, usize)>;

#[component]
pub(super) fn Logs() -> Html {
    let lab = use_lab();
    let state = lab.state();
    let (session, history) = (&state.session, state.session.run().history());
    let (generation, position, world) = (session.generation(), session.position(), session.world());
    let (everyone, names) = (history.everyone(), session.run().names());
    let (body, widened) = (use_node_ref(), use_state_eq(|| Widened::None));
    let unfolded = use_state_eq(ProcessSet::default);

    let is_dense = everyone.len() > MOST_IN_ROOMY_ROWS;
    let asked = widened.filter(|&(widened_in, _)| widened_in == generation).map(|(_, it)| it);
    let (is_fitted, columns) = (is_dense && asked.is_none(), asked.unwrap_or(COLUMNS));
    let is_holding = everyone.iter().any(|id| !world.pending(id).is_empty());
    let share = if is_holding { ENTRIES_SHARE } else { LONE_ENTRIES_SHARE };
    let room = use_size(&body).filter(|_| is_fitted).map(|size| size.width * share / 100);
    let count: usize = everyone.iter().map(|id| history.all_lives(id, position).len()).sum();
    let table = use_memo((generation, count, columns, room), |_| {
        let mut table = LogTable::lay_out(history, position, columns);
        room.inspect(|&room| {
            table.fit(room, &|entry, is_shared| chip_width(names, entry, is_shared))
        });
        table
    });
    let is_cut = table.is_cut;
    use_effect_with((body.clone(), generation, count, is_cut), |&(ref body, .., is_cut)| {
        match body.cast::<Element>() {
            Some(body) if is_cut => body.set_scroll_left(0),
            body => body.iter().for_each(show_latest),
        }
    });
    // One button stands for those of all the rows, which would take the room of a column.
    let tools = kept((is_cut, widened.setter()), |lab, (is_cut, widened)| {
        let onclick = widen(lab, widened, COLUMNS);
        html! { if *is_cut { <Button class="compact quiet earlier" {onclick}>{ "Show earlier" }</Button> } }
    });

    let waiting: Vec<_> = everyone.iter().map(|id| Waiting::of(&state, id, is_dense)).collect();
    let row = |id: ProcessId| {
        // Among many rows, what differs stands out if what is the same is said once.
        let rows = span(id.index(), waiting.len(), &|a, b| is_dense && waiting[a] == waiting[b]);
        html! {
            <tr data-log={names.process(id).to_owned()}>
                <th scope="row">
                    { process_name(names, id) }
                    if world.process(id).phase == Phase::Failed {
                        <small>{ " failed" }</small>
                    }
                </th>
                if !is_cut { { header(id, table.rows[id.index()].earlier, columns, widened.setter()) } }
                { entries(&table, id, is_cut) }
                if rows > 0 { { waiting[id.index()].cell(&state, id, rows, &unfolded) } }
            </tr>
        }
    };
    let heading = Some("What each application has seen".into());
    let class = classes!(
        "log-table",
        is_dense.then_some("dense"),
        (everyone.len() > MOST_IN_DENSE_ROWS).then_some("crowded"),
        is_cut.then_some("cut"),
    );
    let panel = Panel { heading, body, focusable: true, ..Panel::new("Logs", "logs", tools) };
    panel.around(html! {
        <table {class}>
            <tbody>{ everyone.iter().map(row).collect::<Html>() }</tbody>
        </table>
    })
}

fn cell(class: Option<&'static str>, rows: usize, content: Html) -> Html {
    let rowspan = (rows > 1).then(|| rows.to_string());
    let style = rowspan.as_ref().map(|rows| ["--rows:", rows].concat());
    html! { <td {class} {rowspan} {style}>{ content }</td> }
}

fn widen(lab: &Lab, widened: &UseStateSetter<Widened>, columns: usize) -> Callback<()> {
    let widened = widened.clone();
    lab.callback(move |lab, ()| widened.set(Some((lab.state().session.generation(), columns))))
}

fn show_latest(body: &Element) {
    if let Some(waiting) = find(body, ".waiting") {
        let entries_end = waiting.unchecked_into::<HtmlElement>().offset_left();
        body.set_scroll_left(entries_end - body.client_width() * ENTRIES_SHARE / 100);
    }
}

/// The classes and the label of a message's chip.
fn message_look(lab: &Lab, message: MessageId) -> (Classes, String) {
    let state = lab.state();
    let (run, sent) = (state.session.run(), state.session.run().history().message(message));
    let class = classes!(
        "message",
        process_class(sent.sender),
        (sent.mode == Mode::Safe).then_some("safe"),
        (state.highlighted == Some(message)).then_some("highlighted"),
    );
    (class, CHIP_FONT.shorten(run.names().message(message), WIDEST_CHIP))
}
