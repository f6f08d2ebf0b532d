//! One application's log, as a row of chips.

use yew::prelude::*;

use super::{CHIP_FONT, WIDEST_CHIP, Widened, cell, message_look, widen};
use crate::diagram::logs::{LogCell, LogTable};
use crate::diagram::text::{Font, subscript};
use crate::model::{Configuration, LogEntry, Names, ProcessId, ProcessSet, Timed};
use crate::narration::say;
use crate::web::state::Action;
use crate::web::store::Lab;
use crate::web::widgets::kept;

const ASIDE_FONT: Font = Font::regular(11);
/// In pixels: around a chip's text, and for a configuration's number.
const PADDING: i32 = 20;
const NUMBER_WIDTH: i32 = 20;

/// The starting configuration or, where there are `earlier` entries, a button for more `columns`.
pub(super) fn header(
    id: ProcessId,
    earlier: usize,
    columns: usize,
    widened: UseStateSetter<Widened>,
) -> Html {
    kept((id, earlier, columns, widened), |lab, &(id, earlier, columns, ref widened)| {
        let state = lab.state();
        let run = state.session.run();
        let start = run.history().starting_configuration(id);
        let onclick = widen(lab, widened, 4 * columns).reform(drop);
        html! {
            <td>
                if earlier == 0 {
                    <span class="chip regular start" title="The starting configuration">
                        { shown(run.names(), &start) + &subscript(run.history().number(start.id)) }
                    </span>
                } else {
                    <button type="button" class="chip earlier" {onclick}>{ format!("{earlier} earlier") }</button>
                }
            </td>
        }
    })
}

pub(super) fn entries(table: &LogTable, id: ProcessId, shares: bool) -> Html {
    kept((id, table.cells(id, shares)), |lab, &(id, ref cells)| {
        let chip = |it: &LogCell| {
            let below = ProcessSet::all(id.index() + it.rows) - ProcessSet::all(id.index());
            let chip = it.entry.map(|entry| entry_chip(lab, below, entry, it.is_this_life));
            cell(None, it.rows, chip.unwrap_or_default())
        };
        cells.iter().map(chip).collect()
    })
}

/// About how many pixels an entry takes in low rows. A shared cell has room for a second line.
pub(super) fn chip_width(names: &Names, entry: LogEntry, is_shared: bool) -> i32 {
    PADDING
        + match entry {
            LogEntry::Message(m) => CHIP_FONT.width(names.message(m)).min(WIDEST_CHIP),
            LogEntry::Configuration { configuration, transitional_set } => {
                let aside = match configuration.is_transitional() {
                    true => 0,
                    false => ASIDE_FONT.width(&came_with(names, transitional_set)),
                };
                let name = CHIP_FONT.width(&shown(names, &configuration)) + NUMBER_WIDTH;
                if is_shared { name.max(aside) } else { name + aside }
            }
        }
}

fn shown(names: &Names, configuration: &Configuration) -> String {
    CHIP_FONT.shorten_configuration(names, configuration, WIDEST_CHIP)
}

fn came_with(names: &Names, transitional_set: ProcessSet) -> String {
    ["came with ", &ASIDE_FONT.shorten_set(names, transitional_set, WIDEST_CHIP)].concat()
}

fn entry_chip(lab: &Lab, p: ProcessSet, entry: Timed<LogEntry>, is_this_life: bool) -> Html {
    let state = lab.state();
    let (naming, at) = (state.session.run().naming(), entry.at);
    let (class, word, content, description, message) = match entry.what {
        LogEntry::Message(m) => {
            let (class, label) = message_look(lab, m);
            let description = say!(
                naming,
                "{p} delivered {m} ({mode})",
                p,
                m,
                mode = naming.history.message(m).mode
            );
            (class, naming.names.message(m).to_owned(), label.into(), description, Some(m))
        }
        LogEntry::Configuration { configuration: c, transitional_set } => {
            let (number, set) = (naming.history.number(c.id), naming.set(transitional_set));
            let (class, template) = if c.is_transitional() {
                ("transitional", "{p} installed {c}, configuration {number}")
            } else {
                (
                    "regular",
                    "{p} installed {c}, configuration {number}, with the transitional set {set}",
                )
            };
            let content = html! {
                <>
                    { shown(naming.names, &c) + &subscript(number) }
                    if !c.is_transitional() {
                        <small>{ came_with(naming.names, transitional_set) }</small>
                    }
                </>
            };
            (
                class.into(),
                naming.names.configuration(&c),
                content,
                say!(naming, template, p, c, number, set),
                None,
            )
        }
    };
    let life = if is_this_life { "" } else { ", before a crash" };
    let onclick = lab.callback(move |lab, _| {
        lab.dispatch(Action::Seek(at));
        lab.dispatch(Action::Highlight(message));
    });
    html! {
        <button
            type="button"
            class={classes!("chip", class, (!is_this_life).then_some("past-life"))}
            title={format!("{description}{life}. Go to step {at}")}
            data-entry={is_this_life.then_some(word)}
            {onclick}
        >
            { content }
        </button>
    }
}
