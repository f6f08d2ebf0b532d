//! The page's web worker, as `www/background.js` calls it.

use std::cell::RefCell;

use evs_lab::worker::{Reply, Worker};
use js_sys::Date;
use wasm_bindgen::prelude::*;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// The reply to a request, or `undefined`.
#[wasm_bindgen]
pub fn handle(request: JsValue) -> Result<JsValue, JsValue> {
    let request = serde_wasm_bindgen::from_value(request)?;
    posted(WORKER.with_borrow_mut(|worker| worker.handle(request)))
}

/// Works for that long and reports, or returns `undefined` if there is nothing to do.
#[wasm_bindgen]
pub fn resume(milliseconds: f64) -> Result<JsValue, JsValue> {
    let deadline = Date::now() + milliseconds;
    posted(WORKER.with_borrow_mut(|worker| worker.resume(|| Date::now() < deadline)))
}

/// Begins the next log of an import. The reply is a failure, or `undefined`.
#[wasm_bindgen(js_name = beginLog)]
pub fn begin_log(name: &str) -> Result<JsValue, JsValue> {
    posted(WORKER.with_borrow_mut(|worker| worker.begin_log(name)))
}

/// Reads on in that log. The reply is a failure, or `undefined`.
#[wasm_bindgen(js_name = readLog)]
pub fn read_log(bytes: &[u8]) -> Result<JsValue, JsValue> {
    posted(WORKER.with_borrow_mut(|worker| worker.read_log(bytes)))
}

/// The history of the logs, or a failure.
#[wasm_bindgen(js_name = endLogs)]
pub fn end_logs() -> Result<JsValue, JsValue> {
    posted(Some(WORKER.with_borrow_mut(Worker::end_logs)))
}

fn posted(reply: Option<Reply>) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(&reply)?)
}

fn main() {}
