//! Marks a class a few students at a time, so that the page can show how far it has got.

use super::Reply;
use crate::class::{ClassError, Marker, Submission, Upload, gather};
use crate::play::Run;

pub(super) struct Marking {
    marker: Marker,
    students: Vec<Vec<Submission>>,
    done: usize,
}

impl Marking {
    pub(super) fn new(
        exercise: &str,
        files: Vec<Upload>,
        id_column: Option<&str>,
    ) -> Result<Self, ClassError> {
        let marker = Marker::new(&Run::parse(exercise)?, None)?;
        Ok(Self { marker, students: gather(files, id_column)?, done: 0 })
    }

    /// Reports how far it has got, unless it has finished.
    pub(super) fn resume(&mut self, mut has_time: impl FnMut() -> bool) -> Option<Reply> {
        while let Some(student) = self.students.get(self.done) {
            if !has_time() {
                let (explored, states) = (self.done, self.students.len());
                return Some(Reply::Progress {
                    text: format!("Marked {explored} of {states}."),
                    explored,
                    states,
                });
            }
            self.marker.mark(student);
            self.done += 1;
        }
        None
    }

    pub(super) fn finish(self) -> Reply {
        let gradebook = self.marker.finish();
        Reply::Marks { csv: gradebook.for_excel(), gradebook }
    }
}
