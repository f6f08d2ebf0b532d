//! Fetches a file that a link names.

use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCache, RequestCredentials, RequestInit, RequestMode, RequestRedirect, Response,
};

use super::browser::{time_limit, window};
use crate::app::HostedError;
use crate::syntax::{FILE_BYTES, FileError};

pub(super) async fn fetch(address: &str, is_elsewhere: bool) -> Result<Vec<u8>, HostedError> {
    let limit = time_limit();
    let fetched = fetch_within(&limit, address, is_elsewhere).await;
    fetched.map_err(|error| if limit.aborted() { HostedError::TimedOut } else { error })
}

/// The browser is told to reach no host but the one that the user knows of.
async fn fetch_within(
    limit: &AbortSignal,
    address: &str,
    is_elsewhere: bool,
) -> Result<Vec<u8>, HostedError> {
    let options = RequestInit::new();
    options.set_signal(Some(limit));
    options.set_cache(RequestCache::NoCache);
    if is_elsewhere {
        options.set_credentials(RequestCredentials::Omit);
        options.set_redirect(RequestRedirect::Error);
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    } else {
        options.set_mode(RequestMode::SameOrigin);
    }
    let failure = if is_elsewhere { HostedError::NotShared } else { HostedError::Unreachable };
    let response = JsFuture::from(window().fetch_with_str_and_init(address, &options)).await;
    let response: Response = response.map_err(|_| failure)?.unchecked_into();
    match response.status() {
        200..300 => body(&response).await,
        404 | 410 => Err(HostedError::Missing),
        status => Err(HostedError::Refused(status)),
    }
}

/// Stops reading once it is too large.
async fn body(response: &Response) -> Result<Vec<u8>, HostedError> {
    let Some(stream) = response.body() else { return Ok(Vec::new()) };
    let (reader, mut bytes) =
        (stream.get_reader().unchecked_into::<ReadableStreamDefaultReader>(), Vec::new());
    while bytes.len() <= FILE_BYTES {
        let read = JsFuture::from(reader.read()).await.map_err(|_| HostedError::Unreachable)?;
        let read: ReadableStreamReadResult = read.unchecked_into();
        if read.get_done() == Some(true) {
            return Ok(bytes);
        }
        bytes.extend(Uint8Array::new(&read.get_value()).to_vec());
    }
    let _ = reader.cancel();
    Err(FileError::TooLarge.into())
}
