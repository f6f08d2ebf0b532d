//! Files for other programs.

mod dialog;

use yew::prelude::*;

pub(super) use self::dialog::ExportPicture;
use super::store::{use_lab, use_view};
use super::widgets::MenuItem;
use crate::app::{Dialog, ExportAction, Share, Show};
use crate::diagram::export::Format;

/// Items of the Share menu.
#[component]
pub(super) fn ExportMenu() -> Html {
    let (lab, has_steps) = (use_lab(), *use_view(|sight| sight.written().is_none()));
    let json = if has_steps { "Steps, logs and guarantees" } else { "Rows and verdicts" };
    let whole = |format, extension| lab.on(ExportAction::SaveWhole(format, extension));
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
