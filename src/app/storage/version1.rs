//! Reads work as version 1 stored it.
//!
//! Each field is a name, a space and a value, whose further lines begin with a tab. `end` comes
//! last, so that a cut shows.

use super::SavedWork;
use crate::app::{BranchId, Document};

pub(super) fn work(text: &str) -> Option<SavedWork> {
    let (mut time, mut document, mut draft) = (0, Document::default(), None);
    for (name, value) in fields(text)? {
        match name {
            "time" => time = value.parse().ok()?,
            "title" => document.title = value,
            "current" => document.shown = BranchId(value.parse().ok()?),
            "position" => document.position = value.parse().ok()?,
            "branch" => _ = document.add(String::new(), &value, None),
            "draft" => draft = Some(value),
            _ => return None,
        }
    }
    document.index(document.shown)?;
    if let Some(draft) = draft {
        add_draft(&mut document, draft);
    }
    Some(SavedWork { time, document })
}

/// A draft belonged to no branch. It replaces the one on show only if it holds all of that.
fn add_draft(document: &mut Document, draft: String) {
    let last_good = document.text(document.shown);
    if !draft.starts_with(last_good.trim_end()) {
        document.shown = document.add(String::new(), "", None);
    }
    let branch = document.branch_mut(document.shown);
    (branch.own, branch.last_good) = (draft, Some(last_good));
}

fn fields(text: &str) -> Option<Vec<(&str, String)>> {
    let mut fields: Vec<(&str, String)> = Vec::new();
    for line in text.strip_suffix("\nend\n")?.split('\n') {
        if let Some(rest) = line.strip_prefix('\t') {
            fields.last_mut()?.1.extend(["\n", rest]);
        } else {
            fields.push(line.split_once(' ').map(|(name, value)| (name, value.to_owned()))?);
        }
    }
    Some(fields)
}
