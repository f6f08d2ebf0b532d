//! The Logs level: a row of chips for each process.

use web_sys::Element;
use yew::prelude::*;

use crate::app::view::logs::{
    ChipLook, Held, LogsEntry, LogsRoom, LogsRow, LogsView, Spanning, Table, Waiting,
};
use crate::app::{Go, Show};
use crate::diagram::palette::Tint;
use crate::narration::Sentence;
use crate::web::browser::aria;
use crate::web::hooks::{use_size, use_text_scale};
use crate::web::store::{Lab, use_lab, use_view_with};
use crate::web::widgets::{Button, process_class, prose};

#[component]
pub(super) fn Logs() -> Html {
    let (body, asked) = (use_node_ref(), use_state_eq(|| None));
    let (size, (ruler, text_scale)) = (use_size(&body), use_text_scale());
    let width = size.zip(text_scale).map_or(0, |(size, scale)| size.width * 100 / scale.max(1));
    let view = use_view_with(LogsRoom { width, asked: *asked }, LogsView::of);
    // Only a table that the user has widened can be wider than its room.
    let columns = asked.and(view.tables[0].rows.first()).map(|row| row.cells.len());
    let node = body.clone();
    use_effect_with(columns, move |columns| {
        if let Some(body) = columns.and(node.cast::<Element>()) {
            body.set_scroll_left(body.scroll_width());
        }
    });
    let more = view.more;
    html! {
        <div ref={body} class="logs" role="group" aria-label="Logs" tabindex="0">
            { ruler }
            if width > 0 {
                { for view.tables.iter().map(table) }
                if more.is_some() {
                    <Button class="compact quiet earlier" onclick={move |()| asked.set(more)}>{ "Show earlier" }</Button>
                }
            }
        </div>
    }
}

fn table(table: &Table) -> Html {
    html! {
        <table class={classes!("log-table", table.is_dense.then_some("dense"), table.heading.is_some().then_some("compared"))} style={format!("--lanes:{}", table.rows.len())}>
            if let Some(heading) = &table.heading {
                <caption>
                    { heading }
                    if let Some((words, is_bad)) = &table.verdict { <small class={is_bad.then_some("bad")}>{ words }</small> }
                </caption>
            }
            <tbody>{ for table.rows.iter().map(|row| html! { <LogRow row={row.clone()} /> }) }</tbody>
        </table>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    row: LogsRow,
}

#[component]
fn LogRow(RowProps { row }: &RowProps) -> Html {
    let lab = use_lab();
    let entry = |Spanning { rows, content }: &Spanning<Option<LogsEntry>>| {
        cell(None, *rows, content.as_ref().map(|entry| chip(&lab, entry)).unwrap_or_default())
    };
    html! {
        <tr data-log={row.name.clone()}>
            <th scope="row" class={row.is_cut.then_some("cut")}>
                <span class={classes!("log-name", process_class(row.process))} translate="no">{ &row.name }</span>
                if row.has_failed { <small>{ "failed" }</small> }
            </th>
            if let Some(replica) = &row.replica {
                <td class="replica">
                    <b>{ &replica.balance }</b>
                    { for replica.remarks.iter().map(|it| html! { <small>{ it }</small> }) }
                </td>
            }
            { for row.cells.iter().map(entry) }
            if let Some(Spanning { rows, content }) = &row.waiting {
                { cell(Some("waiting"), *rows, waiting(&lab, content)) }
            }
        </tr>
    }
}

fn cell(class: Option<&'static str>, rows: usize, content: Html) -> Html {
    let rowspan = (rows > 1).then(|| rows.to_string());
    let style = rowspan.as_ref().map(|rows| ["--rows:", rows].concat());
    html! { <td {class} {rowspan} {style}>{ content }</td> }
}

fn classes_of(look: ChipLook) -> Classes {
    match look {
        ChipLook::Message { sender, is_highlighted, .. } => {
            classes!(
                "chip",
                "message",
                process_class(sender),
                is_highlighted.then_some("highlighted")
            )
        }
        ChipLook::Configuration { tint, is_pointed } => {
            let kind = if tint == Tint::Transitional { "transitional" } else { "regular" };
            classes!("chip", kind, tint.class(), is_pointed.then_some("highlighted"))
        }
    }
}

fn chip(lab: &Lab, entry: &LogsEntry) -> Html {
    let class = classes!(classes_of(entry.look), (!entry.is_this_life).then_some("past-life"));
    let content = html! {
        <>
            <span translate="no">{ &entry.label }</span>
            if let Some(aside) = &entry.aside { <small>{ aside }</small> }
        </>
    };
    let title = entry.description.clone();
    let Some(position) = entry.position else {
        return html! { <span {class} {title}>{ content }</span> };
    };
    let message = match entry.look {
        ChipLook::Message { id, .. } => Some(id),
        ChipLook::Configuration { .. } => None,
    };
    let onclick = lab.callback(move |lab, _| {
        lab.dispatch(Go::Seek(position));
        lab.dispatch(Show::Highlight(message));
    });
    html! { <button type="button" {class} {title} {onclick}>{ content }</button> }
}

fn waiting(lab: &Lab, waiting: &Waiting) -> Html {
    let held = |held: &Held| {
        let toggled = match held.look {
            ChipLook::Message { id, is_highlighted: false, .. } => Some(id),
            _ => None,
        };
        let class = classes!(classes_of(held.look), "held");
        html! {
            <div class="wait">
                <button type="button" {class} translate="no" title={held.in_full.clone()} onclick={lab.on(Show::Highlight(toggled))}>
                    { &held.label }
                </button>
                <span class="reason">{ prose(held.reason.clone()) }</span>
            </div>
        }
    };
    html! {
        <div class="waits">
            { for waiting.held.iter().map(held) }
            if let Some(cover) = &waiting.cover { <span class="reason cover">{ cover }</span> }
            if waiting.unnamed > 0 { <span class="reason">{ format!("and {} more", waiting.unnamed) }</span> }
            if let Some((count, names)) = waiting.stale.clone() { <Stale {count} {names} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StaleProps {
    count: usize,
    names: Sentence,
}

#[component]
fn Stale(props: &StaleProps) -> Html {
    let is_unfolded = use_state_eq(|| false);
    let (state, is_unfolded) = (is_unfolded.setter(), *is_unfolded);
    html! {
        <div class="wait">
            <button type="button" class="reason stale" aria-expanded={aria(is_unfolded)} onclick={move |_| state.set(!is_unfolded)}>
                { format!("{} stale", props.count) }
            </button>
            if is_unfolded { <span class="reason">{ prose(props.names.clone()) }</span> }
        </div>
    }
}
