//! The list of saved work.

use crate::app::{RecordKey, Sight, StorageError};

#[derive(Debug, PartialEq)]
pub struct RecentView {
    pub rows: Vec<RecentRow>,
    /// Why some of it cannot be listed.
    pub failure: Option<StorageError>,
}

#[derive(Debug, PartialEq)]
pub struct RecentRow {
    pub key: RecordKey,
    pub title: String,
    pub branches: usize,
    pub position: usize,
    /// Milliseconds since 1970.
    pub time: u64,
    pub is_open: bool,
}

impl RecentView {
    pub fn of(sight: &Sight) -> Self {
        let (all, errors) = sight.app.storage.all_work();
        let listed = all.into_iter().filter(|(_, saved)| saved.document.is_listed());
        let rows = listed.map(|(key, saved)| RecentRow {
            is_open: sight.app.filing.key.as_ref() == Some(&key),
            key,
            title: Some(saved.document.title)
                .filter(|it| !it.is_empty())
                .unwrap_or("Untitled".into()),
            branches: saved.document.branches.len(),
            position: saved.document.position,
            time: saved.time,
        });
        Self { rows: rows.collect(), failure: errors.into_iter().next() }
    }
}
