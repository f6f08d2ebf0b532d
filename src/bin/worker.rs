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

fn posted(reply: Option<Reply>) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(&reply)?)
}

fn main() {}
