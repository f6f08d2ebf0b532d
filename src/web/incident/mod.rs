//! A cluster's history as a report, and the way to bring its logs in.

mod dialog;
mod figure;

use yew::prelude::*;

pub(super) use self::dialog::ReadLogs;
use self::dialog::logs_button;
use self::figure::IncidentFigure;
use super::browser::aria;
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Icon};
use crate::app::view::incident::{FindingView, IncidentView};
use crate::app::{Drawer, Folder, ImportAction, Severity, Show, Source};
use crate::import::LogLine;

#[component]
pub(super) fn IncidentReport() -> Html {
    let (lab, view) = (use_lab(), use_view(IncidentView::of));
    let Some(view) = &*view else { return Html::default() };
    let lesson = Source::BuiltIn(Folder::Lessons, "transitional".to_owned());
    html! {
        <section class="incident" aria-label="Report">
            <div class="incident-head">
                <div>
                    <h2>{ &view.title }</h2>
                    <p class="muted">{ &view.period }</p>
                </div>
                if view.script.is_some() { { logs(&lab, &view.logs) } }
            </div>
            { findings(&lab, view) }
            if !view.remarks.is_empty() { <p class="incident-remarks">{ view.remarks.join(" ") }</p> }
            <IncidentFigure version={view.version} chosen={view.chosen} />
            if let Some(finding) = view.findings.get(view.chosen) { { lines(finding, view.lines.as_deref()) } }
            <div class="incident-foot">
                <p>
                    { "T marks a transitional configuration, in which the nodes that move on together deliver what is left of the old one’s messages. " }
                    <button type="button" onclick={lab.on(lesson)}>{ "Take the lesson" }</button>
                </p>
                <p>{ "A link or a saved history holds the figure, the findings and your host names. It holds no log line." }</p>
                <div class="row">
                    <Button class="compact" hint="Step through a run that has these configurations" onclick={lab.on(ImportAction::Replay)}>
                        { "Replay in the model" }
                    </Button>
                    if let Some(is_open) = view.script {
                        <Button class="compact" pressed={is_open} onclick={lab.on(Show::Drawer((!is_open).then_some(Drawer::Script)))}>
                            { "Edit the rows" }
                        </Button>
                    }
                </div>
            </div>
        </section>
    }
}

fn shown_name(file: &str) -> &str {
    if file.is_empty() { "pasted text" } else { file }
}

fn logs(lab: &Lab, names: &[String]) -> Html {
    let log = |(index, name): (usize, &String)| {
        let label = format!("Leave out {}", shown_name(name));
        html! {
            <Button class="compact quiet" {label} onclick={lab.on(ImportAction::LeaveOut(index))}>
                <span translate="no">{ shown_name(name) }</span>{ Icon::Close.html() }
            </Button>
        }
    };
    html! {
        <div class="row incident-logs" role="group" aria-label="Logs">
            { for names.iter().enumerate().map(log) }
            { logs_button(lab, if names.is_empty() { "Choose logs…" } else { "Add logs…" }, ImportAction::Logs) }
        </div>
    }
}

fn findings(lab: &Lab, view: &IncidentView) -> Html {
    let (mut serious, mut routine) = (Vec::new(), Vec::new());
    for (index, FindingView { severity, title, text }) in view.findings.iter().enumerate() {
        let list = if *severity == Severity::Info { &mut routine } else { &mut serious };
        list.push(html! {
            <button type="button" class={classes!("incident-finding", severity.name())} aria-pressed={aria(index == view.chosen)} onclick={lab.on(ImportAction::Choose(index))}>
                <strong>{ title }</strong>{ " " }<span>{ text }</span>
            </button>
        });
    }
    let (count, is_all_routine) = (routine.len(), serious.is_empty());
    html! {
        <div class="incident-findings" role="group" aria-label="Findings">
            { for serious }
            if count > 0 {
                <details open={is_all_routine}>
                    <summary>{ format!("{count} routine finding{}", if count == 1 { "" } else { "s" }) }</summary>
                    { for routine }
                </details>
            } else if is_all_routine {
                <p class="muted">{ "There are no findings." }</p>
            }
        </div>
    }
}

fn lines(finding: &FindingView, lines: Option<&[LogLine]>) -> Html {
    let line = |LogLine { file, line, text }: &LogLine| {
        html! { <li><span class="muted">{ format!("{}:{line} ", shown_name(file)) }</span><span>{ text }</span></li> }
    };
    html! {
        <section class="incident-lines" aria-label="Log lines">
            <h3>{ format!("The lines behind “{}”", finding.title) }</h3>
            if let Some(lines) = lines {
                <ol class="plain-list" translate="no">{ for lines.iter().map(line) }</ol>
            } else {
                <p class="muted">{ "Log lines are not kept. If you have the logs, drop them on this page to see them." }</p>
            }
        </section>
    }
}
