//! What the reducer reads of the browser.

use web_sys::Storage;

use super::browser::window;
use crate::app::{Blocked, Host};

pub(super) struct Browser;

pub(super) fn local_storage() -> Result<Storage, Blocked> {
    window().local_storage().ok().flatten().ok_or(Blocked)
}

impl Host for Browser {
    fn address(&self) -> String {
        window().location().href().unwrap_or_default()
    }

    fn stored(&self, key: &str) -> Result<Option<String>, Blocked> {
        local_storage()?.get_item(key).map_err(|_| Blocked)
    }

    fn stored_keys(&self) -> Result<Vec<String>, Blocked> {
        let storage = local_storage()?;
        let count = storage.length().map_err(|_| Blocked)?;
        Ok((0..count).filter_map(|index| storage.key(index).ok()?).collect())
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn prefers_stillness(&self) -> bool {
        let query = window().match_media("(prefers-reduced-motion: reduce)");
        query.ok().flatten().is_some_and(|query| query.matches())
    }
}
