//! Decides which of a download's columns has the students' ids.

use std::collections::BTreeSet;

use super::download::{Column, Download};
use super::ids::{IdKind, as_id};
use super::{ClassError, Submission};
use crate::lesson::student_id;

const UNCHECKED: &str = "The ids inside the answers could not be checked, because the download \
                         does not have them. Each answer is marked for the id inside it.";

impl Download {
    /// Takes the ids from the column that the teacher has named. Otherwise a personal exercise
    /// takes them from the column that matches its answers, and any other goes by the headings.
    pub(super) fn choose_ids(
        &mut self,
        named: Option<&str>,
        is_personal: bool,
    ) -> Result<(), ClassError> {
        let made_for = self.submissions.iter().filter_map(|it| it.author.made_for.as_deref());
        let made_for: BTreeSet<String> = made_for.map(student_id).collect();
        let matches = |column: &Column| {
            let cells: BTreeSet<_> = column.cells.iter().map(|cell| student_id(cell)).collect();
            cells.intersection(&made_for).count()
        };
        // Row numbers can match as many ids as the right column does, but not in the same rows.
        let evidence = |column: &&Column| {
            let is_own = |(cell, submission): &(&String, &Submission)| {
                submission.author.made_for.as_deref().map(student_id) == Some(student_id(cell))
            };
            let own = column.cells.iter().zip(&self.submissions).filter(is_own);
            (matches(column), own.map(|(cell, _)| student_id(cell)).collect::<BTreeSet<_>>().len())
        };
        let column = match (named, &self.table) {
            (Some(heading), Some(table)) => Some(self.named_column(table, heading)?),
            // A column that matches only a few has some other id, which a few typed by mistake.
            _ if is_personal => (self.columns.iter().rev().max_by_key(evidence))
                .filter(|column| 2 * matches(column) >= made_for.len().max(1)),
            _ => return Ok(()),
        };
        let Some(column) = column else {
            self.remarks.push(UNCHECKED.to_owned());
            return Ok(());
        };
        let cells = column.cells.clone();
        if is_personal {
            let place = match &column.heading {
                Some(heading) => format!("the column “{heading}”"),
                None => "the names of the files and folders".to_owned(),
            };
            let remark = format!(
                "The ids are taken from {place}. Ids inside the answers that are found there: {} of {}.",
                matches(column),
                made_for.len()
            );
            self.remarks.push(remark);
        }
        for (submission, cell) in self.submissions.iter_mut().zip(cells) {
            if as_id(&cell).is_none() {
                continue;
            }
            if !submission.ids.values().any(|id| *id == cell) {
                submission.ids.entry(IdKind::Number).or_insert(cell.clone());
            }
            (submission.id, submission.is_id_checked) = (Some(cell), true);
        }
        Ok(())
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| column.heading.as_deref())
    }

    fn named_column(&self, table: &str, wanted: &str) -> Result<&Column, ClassError> {
        let is_wanted = |heading: &String| heading.to_lowercase() == wanted.trim().to_lowercase();
        let found = self.columns.iter().find(|it| it.heading.as_ref().is_some_and(is_wanted));
        found.ok_or_else(|| {
            let headings = self.headings().collect::<Vec<_>>().join(", ");
            ClassError::NoColumn(table.to_owned(), wanted.to_owned(), headings)
        })
    }
}
