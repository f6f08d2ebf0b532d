//! What the user is told when storage fails.

use super::RecordKey;
use crate::app::{Notice, Work};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StorageError {
    #[error(
        "This browser blocks storage for this site, so your work and progress are not saved. Copy \
         a link to keep a run."
    )]
    Blocked,
    #[error(
        "This browser’s storage is full, so your latest work is not saved. Delete something under \
         Recent, or copy a link to keep a run."
    )]
    Full,
    #[error(
        "Your saved {noun} is damaged and cannot be read. Nothing is saved over it unless you \
         discard it."
    )]
    Damaged { noun: &'static str, key: RecordKey },
    #[error(
        "Your saved {noun} comes from a newer version of EVS Lab, so it is left as it is. Reload \
         the page to update."
    )]
    Newer { noun: &'static str },
}

impl StorageError {
    pub(super) fn notice(&self) -> Notice {
        let notice = Notice::refusal(self.to_string().as_str());
        match self {
            Self::Damaged { key, .. } => notice.offering("Discard it", Work::Delete(key.clone())),
            _ => notice,
        }
    }
}
