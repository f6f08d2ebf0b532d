//! Marks a class a few students at a time, so that the page can show how far it has got.

use super::Reply;
use crate::class::{ClassError, HandedIn, Marker, Spreadsheet, Upload};
use crate::play::Run;

pub(super) struct Marking(Marker);

impl Marking {
    pub(super) fn new(
        exercise: &str,
        files: Vec<Upload>,
        id_column: Option<&str>,
    ) -> Result<Self, ClassError> {
        let files = vec![HandedIn::Files("The selection".to_owned(), files)];
        Marker::new(&Run::parse(exercise)?, None, files, id_column).map(Self)
    }

    /// Reports how far it has got, unless it has finished.
    pub(super) fn resume(&mut self, mut has_time: impl FnMut() -> bool) -> Option<Reply> {
        while has_time() {
            self.0.mark_next().then_some(())?;
        }
        let (explored, states) = self.0.progress();
        Some(Reply::Progress { text: format!("Marked {explored} of {states}."), explored, states })
    }

    pub(super) fn finish(self) -> Reply {
        let gradebook = self.0.finish();
        Reply::Marks { csv: gradebook.written(Spreadsheet::Excel), gradebook }
    }
}
