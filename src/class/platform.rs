//! Whose a file is, by the name that Moodle or Canvas has given it.

use super::Submission;

/// What an operating system leaves in folders and archives.
pub(super) fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| {
        let is_hidden = part.starts_with('.') && !part.trim_matches('.').is_empty();
        is_hidden || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part)
    })
}

/// Whether the file lies at the top, under no student's name.
pub(super) fn is_nobodys(path: &str) -> bool {
    !path.contains('/') && moodle(path).is_none() && canvas(path).is_none()
}

/// Gives each file its student. A folder that no platform has named goes by its own name, as an id.
/// A path that ends with `/` is a folder, and counts only if it is an empty one of a student's.
pub(super) fn named(mut files: Vec<Submission>) -> Vec<Submission> {
    files.sort_by(|a, b| a.source.cmp(&b.source));
    let holds_next = |pair: &[Submission]| {
        pair[0].source.ends_with('/') && pair[1].source.starts_with(&pair[0].source)
    };
    let mut is_full: Vec<bool> = files.windows(2).map(holds_next).collect();
    is_full.push(false);
    let mut is_full = is_full.into_iter();
    files.retain(|_| is_full.next() == Some(false));
    let shared = shared_folders(&files);
    for file in &mut files {
        let mut parts = file.source.split('/');
        let file_name = file.source.rsplit('/').next().unwrap_or_default();
        if let Some((name, id)) = parts.clone().find_map(moodle) {
            (file.name, file.id) = (Some(name.to_owned()), Some(id.to_owned()));
        } else if let Some(canvas) = canvas(file_name) {
            (file.name, file.id) = (Some(canvas.name.to_owned()), Some(canvas.id.to_owned()));
            (file.order, file.is_late) = (canvas.number, canvas.is_late);
        } else if let (Some(folder), Some(_)) = (parts.nth(shared), parts.next()) {
            file.id = Some(folder.to_owned());
        }
    }
    files
}

/// How many folders all the files lie in together.
fn shared_folders(files: &[Submission]) -> usize {
    let (Some(first), Some(last)) = (files.first(), files.last()) else { return 0 };
    let folders = first.source.rsplit_once('/').into_iter().flat_map(|(it, _)| it.split('/'));
    folders.zip(last.source.split('/')).take_while(|(ours, theirs)| ours == theirs).count()
}

/// `Full Name_1234_assignsubmission_file_…`
fn moodle(part: &str) -> Option<(&str, &str)> {
    let (student, _) = part.split_once("_assignsubmission_")?;
    student.rsplit_once('_')
}

struct Canvas<'a> {
    name: &'a str,
    id: &'a str,
    number: u64,
    is_late: bool,
}

/// `lastfirst_1234_5678_answer.evs` or `lastfirst_1234_text.html`, with `LATE_` before the id of one
/// that is late.
fn canvas(file_name: &str) -> Option<Canvas<'_>> {
    let (name, rest) = file_name.split_once('_')?;
    let on_time = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_"));
    let (id, rest) = on_time.unwrap_or(rest).split_once('_')?;
    id.parse::<u64>().ok()?;
    let number = match rest {
        "text.html" | "link.html" => 0,
        _ => rest.split_once('_')?.0.parse().ok()?,
    };
    Some(Canvas { name, id, number, is_late: on_time.is_some() })
}
