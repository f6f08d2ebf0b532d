//! Files for other programs. The worker writes them, so the page need not carry that code.

mod dialog;
mod png;

use gloo::file::Blob;
use js_sys::Promise;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

pub(super) use self::dialog::ExportPicture;
use super::browser::download;
use super::store::{Lab, use_lab};
use super::widgets::MenuItem;
use super::worker::WorkerHandle;
use crate::app::view::export::Order;
use crate::app::{Dialog, Notice, Share, Show};
use crate::diagram::export::Format;
use crate::worker::Reply;

/// Items of the Share menu.
#[component]
pub(super) fn ExportMenu() -> Html {
    let lab = use_lab();
    let whole = |format, extension| {
        lab.callback(move |lab, ()| {
            save(lab, lab.look(|sight| Order::whole(sight, format, extension)), false)
        })
    };
    html! {
        <>
            <MenuItem detail="SVG, PNG or TikZ, for slides and handouts" onclick={lab.on(Show::Dialog(Some(Dialog::Picture)))}>
                { "Picture…" }
            </MenuItem>
            <MenuItem detail="Opens here, and in the evs command" onclick={lab.on(Share::File)}>{ "Scenario (.evs)" }</MenuItem>
            <MenuItem detail="Steps, logs and guarantees" onclick={whole(Format::Json, "json")}>{ "JSON" }</MenuItem>
            <MenuItem detail="Events with vector clocks" onclick={whole(Format::Shiviz, "log")}>{ "ShiViz log" }</MenuItem>
        </>
    }
}

/// Has a worker of its own write the file. Dropping the handle calls it off.
fn write(order: &Order, done: impl Fn(Result<String, String>) + 'static) -> WorkerHandle {
    let worker = WorkerHandle::spawn(Callback::from(move |reply| match reply {
        Reply::File { text } => done(Ok(text)),
        Reply::Failure { text } => done(Err(text)),
        _ => {}
    }));
    worker.send(&order.request());
    worker
}

async fn written(order: &Order) -> Result<String, String> {
    let mut worker = None;
    let reply = Promise::new(&mut |resolve, reject| {
        worker = Some(write(order, move |result| {
            let (settle, text) = result.map_or_else(|why| (&reject, why), |text| (&resolve, text));
            let _ = settle.call1(settle, &text.into());
        }));
    });
    let text = |value: wasm_bindgen::JsValue| value.as_string().unwrap_or_default();
    JsFuture::from(reply).await.map(text).map_err(text)
}

fn save(lab: &Lab, order: Order, is_png: bool) {
    let lab = lab.clone();
    spawn_local(async move {
        let file = match written(&order).await {
            Ok(svg) if is_png => png::render(&svg).await.map_err(str::to_owned),
            written => written.map(|text| Blob::new(text.as_str())),
        };
        match file {
            Ok(file) => download(&order.name, file),
            Err(why) => lab.dispatch(Notice::error(why.as_str())),
        }
    });
}
