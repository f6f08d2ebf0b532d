//! The page's end of its web workers. Their files are fetched when the first one is started.

use std::cell::RefCell;

use gloo::events::EventListener;
use js_sys::Array;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::browser::release_file;
use super::store::Lab;
use crate::app::{ChosenFile, Job, Report};
use crate::worker::{Reply, Request};

const NOT_LOADED: &str = "Part of the page could not load. Check your connection, and try again.";

#[derive(Default)]
pub(super) struct Workers(RefCell<Vec<Running>>);

/// Dropping it ends the worker, and frees its memory.
struct Running {
    job: Job,
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Workers {
    pub(super) fn ask(&self, lab: &Lab, job: Job, request: &Request, files: Option<&[ChosenFile]>) {
        let mut running = self.0.borrow_mut();
        let index = running.iter().position(|it| it.job == job).unwrap_or_else(|| {
            running.push(Running::start(lab, job));
            running.len() - 1
        });
        let named = |ChosenFile { path, handle, .. }: &ChosenFile| {
            let file = handle.downcast_ref::<File>().expect("the page chooses browsers' files");
            Array::of2(&path.into(), file)
        };
        let files = files.map(|files| files.iter().map(named).collect::<Array>());
        let message =
            Array::of2(&to_value(request).expect("a request is plain data"), &files.into());
        running[index].worker.post_message(&message).expect("data and files can be posted");
    }

    pub(super) fn end(&self, job: Job) {
        self.0.borrow_mut().retain(|running| running.job != job);
    }
}

impl Running {
    fn start(lab: &Lab, job: Job) -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&release_file("background.js"), &options);
        let worker = worker.expect("the worker is of the page's own origin");
        let (lab, same_lab) = (lab.clone(), lab.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let reply = from_value(event.unchecked_ref::<MessageEvent>().data());
            lab.dispatch(Report::Worker(job, reply.expect("the worker is of the page's release")));
        });
        let on_error = EventListener::new(&worker, "error", move |_| {
            same_lab.dispatch(Report::Worker(job, Reply::Failure { text: NOT_LOADED.to_owned() }));
        });
        Self { job, worker, _listeners: [on_message, on_error] }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
