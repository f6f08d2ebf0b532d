//! Files for other programs. The worker writes them, so the page need not carry that code.

mod dialog;
mod png;

use gloo::file::Blob;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

pub(super) use self::dialog::ExportPicture;
use super::browser::download;
use super::store::{Lab, use_lab, use_view};
use super::widgets::MenuItem;
use super::worker::file_from;
use crate::app::view::export::FileOrder;
use crate::app::{Dialog, Notice, Share, Show};
use crate::diagram::export::Format;

/// Items of the Share menu.
#[component]
pub(super) fn ExportMenu() -> Html {
    let (lab, has_steps) = (use_lab(), *use_view(|sight| sight.written().is_none()));
    let json = if has_steps { "Steps, logs and guarantees" } else { "Rows and verdicts" };
    let whole = |format, extension| {
        lab.callback(move |lab, ()| {
            save(lab, lab.look(|sight| FileOrder::whole(sight, format, extension)), false)
        })
    };
    html! {
        <>
            <MenuItem detail="SVG, PNG or TikZ, for slides and handouts" onclick={lab.on(Show::Dialog(Some(Dialog::Picture)))}>
                { "Picture…" }
            </MenuItem>
            <MenuItem detail="Opens here, and in the evs command" onclick={lab.on(Share::File)}>{ "Scenario (.evs)" }</MenuItem>
            <MenuItem detail={json} onclick={whole(Format::Json, "json")}>{ "JSON" }</MenuItem>
            if has_steps {
                <MenuItem detail="Events with vector clocks" onclick={whole(Format::Shiviz, "log")}>{ "ShiViz log" }</MenuItem>
            }
        </>
    }
}

fn save(lab: &Lab, order: Result<FileOrder, String>, is_png: bool) {
    let order = match order {
        Ok(order) => order,
        Err(why) => return lab.dispatch(Notice::refusal(why.as_str())),
    };
    let lab = lab.clone();
    spawn_local(async move {
        let file = match file_from(|worker| worker.send(&order.request())).await {
            Ok(svg) if is_png => png::render(&svg).await.map_err(str::to_owned),
            written => written.map(|text| Blob::new(text.as_str())),
        };
        match file {
            Ok(file) => download(&order.name, file),
            Err(why) => lab.dispatch(Notice::error(why.as_str())),
        }
    });
}
