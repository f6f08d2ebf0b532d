//! The page's end of a web worker. Its files are fetched when the first one is spawned.

use gloo::events::EventListener;
use js_sys::{Array, Promise};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::prelude::{Callback, hook, use_mut_ref};

use super::browser::release_file;
use crate::worker::{Reply, Request};

const NOT_LOADED: &str = "Part of the page could not load. Check your connection, and try again.";

/// Dropping it ends the worker, and frees its memory.
pub(super) struct WorkerHandle {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl WorkerHandle {
    pub(super) fn spawn(hear: Callback<Reply>) -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&release_file("background.js"), &options);
        let worker = worker.expect("the worker is of the page's own origin");
        let hear_failure = hear.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            let reply = from_value(event.unchecked_ref::<MessageEvent>().data());
            hear.emit(reply.expect("the worker is of the page's own release"));
        });
        let on_error = EventListener::new(&worker, "error", move |_| {
            hear_failure.emit(Reply::Failure { text: NOT_LOADED.to_owned() });
        });
        Self { worker, _listeners: [on_message, on_error] }
    }

    pub(super) fn send(&self, request: &Request) {
        let request = to_value(request).expect("a request is plain data");
        self.worker.post_message(&request).expect("plain data can be posted");
    }

    /// The worker reads the files itself.
    pub(super) fn send_logs(&self, files: &[File]) {
        self.worker.post_message(&files.iter().collect::<Array>()).expect("files can be posted");
    }

    /// A worker that is to make one file. Dropping the handle calls it off.
    pub(super) fn for_file(done: impl Fn(Result<String, String>) + 'static) -> Self {
        Self::spawn(Callback::from(move |reply| match reply {
            Reply::File { text } => done(Ok(text)),
            Reply::Failure { text } => done(Err(text)),
            _ => {}
        }))
    }
}

/// The file that a worker of its own makes of what `ask` sends it, or why it could not.
pub(super) async fn file_from(ask: impl Fn(&WorkerHandle)) -> Result<String, String> {
    let mut worker = None;
    let reply = Promise::new(&mut |resolve, reject| {
        ask(worker.insert(WorkerHandle::for_file(move |result| {
            let (settle, text) = result.map_or_else(|why| (&reject, why), |text| (&resolve, text));
            let _ = settle.call1(settle, &text.into());
        })));
    });
    let text = |value: JsValue| value.as_string().unwrap_or_default();
    JsFuture::from(reply).await.map(text).map_err(text)
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// Sends requests to a worker that lasts as long as the component. Each calls off the one before.
#[hook]
pub(super) fn use_worker(hear: Callback<Reply>) -> Callback<Request> {
    let kept = use_mut_ref(|| None);
    Callback::from(move |request| {
        let worker = WorkerHandle::spawn(hear.clone());
        worker.send(&request);
        kept.replace(Some(worker));
    })
}
