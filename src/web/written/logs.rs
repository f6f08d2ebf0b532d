//! Hands logs, and a history to replay, to a worker. Neither leaves the browser.

use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::app::view::written::replay_request;
use crate::app::{Action, Go, Notice, Source, Work};
use crate::web::store::Lab;
use crate::web::worker::file_from;

pub(in crate::web) fn import_files(lab: &Lab, files: Vec<File>) {
    let lab = lab.clone();
    lab.dispatch(Notice::info("Reading the logs. They stay in this browser."));
    spawn_local(async move {
        match file_from(|worker| worker.send_logs(&files)).await {
            Ok(history) => {
                lab.dispatch(Action::Dismiss);
                lab.dispatch(Source::Text(history));
            }
            Err(why) => lab.dispatch(Notice::error(why.as_str())),
        }
    });
}

pub(in crate::web) fn import_text(lab: &Lab, text: &str) {
    let file = gloo::file::File::new("", text);
    import_files(lab, vec![AsRef::<File>::as_ref(&file).clone()]);
}

/// The run becomes a branch beside the history.
pub(super) fn replay(lab: &Lab) {
    let (lab, (request, version)) =
        (lab.clone(), lab.look(|sight| (replay_request(sight), sight.version)));
    spawn_local(async move {
        match file_from(|worker| worker.send(&request)).await {
            _ if lab.look(|sight| sight.version != version) => {}
            Ok(text) => {
                lab.dispatch(Work::AddBranch { name: "Replayed".to_owned(), text });
                lab.dispatch(Go::Seek(0));
            }
            Err(why) => lab.dispatch(Notice::refusal(why.as_str())),
        }
    });
}
