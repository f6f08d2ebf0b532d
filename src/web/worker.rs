//! The page's end of a web worker. Its files are fetched when the first one is spawned.

use gloo::events::EventListener;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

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
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
