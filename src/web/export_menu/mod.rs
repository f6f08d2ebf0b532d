//! The Export menu, in the header. The worker writes the files, so the page need not carry that code.

mod png;

use std::cell::RefCell;
use std::rc::Rc;

use gloo::file::Blob;
use yew::prelude::*;

use super::browser::download;
use super::files::{file_name, save};
use super::notice::Notice;
use super::state::{Action, Modal, State};
use super::store::{Lab, use_setting};
use super::widgets::{Menu, MenuItem};
use super::worker::WorkerHandle;
use crate::diagram::export::{Export, Format};
use crate::worker::{Reply, Request};

#[derive(Clone, Copy)]
struct Choice {
    name: &'static str,
    detail: &'static str,
    format: Format,
    extension: &'static str,
    /// The diagram alone, up to the current step.
    is_slide: bool,
}

impl Choice {
    const fn new(format: Format, extension: &'static str, words: [&'static str; 2]) -> Self {
        Self { name: words[0], detail: words[1], format, extension, is_slide: false }
    }

    const fn slide(self) -> Self {
        Self { is_slide: true, ..self }
    }
}

const CHOICES: [Choice; 7] = [
    Choice::new(Format::Evs, "evs", ["Scenario (.evs)", "Opens here, and in the evs command"]),
    Choice::new(
        Format::Svg,
        "svg",
        ["Timeline (SVG)", "The whole run, with a legend and its notes"],
    ),
    Choice::new(Format::Svg, "png", ["Timeline (PNG)", "The same, in pixels"]),
    Choice::new(Format::Svg, "svg", ["Slide (SVG)", "The diagram alone, up to this step"]).slide(),
    Choice::new(Format::Svg, "png", ["Slide (PNG)", "The same, in pixels"]).slide(),
    Choice::new(Format::Json, "json", ["JSON", "Steps, logs and guarantees, for other programs"]),
    Choice::new(Format::Shiviz, "log", ["ShiViz log", "Events with vector clocks"]),
];

#[component]
pub(super) fn ExportMenu() -> Html {
    let lab = use_setting();
    let item = |&choice: &Choice| {
        let onclick = lab.callback(move |lab, ()| export(lab, choice));
        html! { <MenuItem detail={choice.detail} {onclick}>{ choice.name }</MenuItem> }
    };
    html! {
        <Menu label={Html::from("Export")}>
            { CHOICES.iter().map(item).collect::<Html>() }
            <MenuItem onclick={lab.on(Action::Modal(Some(Modal::Embed)))}>{ "Embed in a page…" }</MenuItem>
        </Menu>
    }
}

fn export(lab: &Lab, choice: Choice) {
    let state = lab.state();
    let scenario = state.session.run().script().text();
    match choice.format {
        Format::Evs if state.horizon.is_some() => {
            let why = "The scenario holds the answers. Answer its questions first.";
            return lab.dispatch(Action::Notify(Notice::refusal(why)));
        }
        Format::Evs => save(&state, scenario),
        _ => write(lab, choice),
    }
    if state.session.branches().len() > 1 {
        let warning = "A file holds one branch. This one has the current branch, and no other.";
        lab.dispatch(Action::Notify(Notice::info(warning)));
    }
}

/// Each file has a worker of its own, which ends with its one reply.
fn write(lab: &Lab, choice: Choice) {
    let state = lab.state();
    let step = format!("step-{}.{}", state.session.position(), choice.extension);
    let name = file_name(&state, if choice.is_slide { &step } else { choice.extension });
    let keeper = Rc::new(RefCell::new(None));
    let kept = keeper.clone();
    let worker = WorkerHandle::spawn(lab.callback(move |lab, reply: Reply| {
        let (lab, name, kept) = (lab.clone(), name.clone(), kept.clone());
        // Later, because a listener cannot be dropped while it runs.
        wasm_bindgen_futures::spawn_local(async move {
            drop(kept.take());
            let file = match (reply, choice.extension) {
                (Reply::File { text }, "png") => png::render(&text).await.map_err(str::to_owned),
                (Reply::File { text }, _) => Ok(Blob::new(text.as_str())),
                (Reply::Failure { text }, _) => Err(text),
                _ => return,
            };
            match file {
                Ok(file) => download(&name, file),
                Err(why) => lab.dispatch(Action::Notify(Notice::error(why.as_str()))),
            }
        });
    }));
    let scenario = state.session.run().script().text().to_owned();
    worker.send(&Request::Export { scenario, export: as_shown(&state, choice) });
    keeper.replace(Some(worker));
}

/// A file has what the Timeline panel shows, and stops short of an unanswered question as it does.
fn as_shown(state: &State, choice: Choice) -> Export {
    let evidence = state.evidence.as_ref().filter(|_| !state.concealed);
    Export {
        format: choice.format,
        steps: if choice.is_slide { state.session.position() } else { state.visible_steps() },
        options: state.timeline,
        bare: choice.is_slide,
        highlighted: state.highlighted.map(|message| message.0),
        evidence: evidence.map(|evidence| evidence.positions.clone()).unwrap_or_default(),
    }
}
