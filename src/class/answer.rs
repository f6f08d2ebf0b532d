//! Finds the one run in whatever a student has handed in.

use super::markup::{is_markup, plain_text};
use crate::syntax::{
    FileError, LinkError, LinkTarget, Script, branch_text, file_text, is_link, is_scenario,
};

/// With which the part of a link begins that can hold a run.
const SIGNS: [&str; 4] = ["#v=", "#s=", "%23v%3D", "%23v="];
/// No more of a text's links are opened, since each may inflate to 2 MiB.
const MOST_LINKS: usize = 8;

/// Why there is no run to mark.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("It is empty.")]
    Empty,
    #[error("No cell of this row holds an answer: a scenario, or a link with a run in it.")]
    EmptyRow,
    #[error("The file cannot be read: {0}.")]
    NotRead(String),
    #[error("It is {0}, and not a link or an .evs file. Copy the link out of it.")]
    Document(&'static str),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("Its link names a lesson, an example or a file, and holds no run of the student’s.")]
    NoRun,
    #[error(
        "It holds several different links, and it is not clear which is the answer. If it lists a \
         class, name it .csv or .tsv."
    )]
    SeveralLinks,
}

pub(super) fn text_of(name: &str, bytes: &[u8]) -> Result<String, Unreadable> {
    match bytes {
        [b'P', b'K', 3, 4, ..] if name.to_lowercase().ends_with(".zip") => {
            Err(Unreadable::Document("an archive"))
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(Unreadable::Document("an office document"))
        }
        [b'%', b'P', b'D', b'F', ..] => Err(Unreadable::Document("a PDF")),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
            Err(Unreadable::Document("a picture"))
        }
        _ => Ok(file_text(bytes)?.to_owned()),
    }
}

pub(super) fn looks_like_answer(cell: &str) -> bool {
    SIGNS.iter().any(|sign| cell.contains(sign)) || is_scenario(&plain(cell))
}

/// A scenario may have markup in its notes.
fn plain(text: &str) -> String {
    let is_html = is_markup(text) && (text.trim_start().starts_with('<') || !is_scenario(text));
    let text = if is_html { plain_text(text) } else { text.to_owned() };
    // Moodle's quiz report turns each line break into three spaces.
    let restored = (!text.trim().contains('\n')).then(|| text.replace("   ", "\n"));
    restored.filter(|restored| is_scenario(restored)).unwrap_or(text)
}

/// The scenario, and whether there were other links beside its own.
pub(super) fn answer_in(text: &str) -> Result<(String, bool), Unreadable> {
    let text = plain(text);
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    let mut starts: Vec<_> =
        SIGNS.iter().flat_map(|sign| text.match_indices(sign)).map(|(at, _)| at).collect();
    if is_scenario(&text) || starts.is_empty() && !is_link(&text) {
        return Ok((branch_text(&text, 0), false));
    }
    starts.sort_unstable();
    if starts.len() > MOST_LINKS {
        return Err(Unreadable::SeveralLinks);
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let mut parts: Vec<_> =
        starts.iter().zip(ends).map(|(&start, end)| &text[start..end]).collect();
    parts.extend(parts.is_empty().then_some(text.as_str()));
    // The words of an anchor may be a shortened copy of its address.
    let (mut runs, mut fault) = (Vec::new(), Unreadable::NoRun);
    for part in parts {
        match LinkTarget::parse_verbatim(without_address(part)) {
            Ok(LinkTarget::Scenario(link)) => {
                let run = branch_text(&link.text, link.shown.branch);
                runs.extend((!runs.contains(&run)).then_some(run));
            }
            Ok(_) => {}
            Err(error) => fault = error.into(),
        }
    }
    // Many paste the exercise's link before their own.
    let has_others = runs.len() > 1;
    let is_signed = |run: &str| Script::parse(run).is_ok_and(|it| it.student().is_some());
    runs.retain(|run| !has_others || is_signed(run));
    match runs.len() {
        1 => Ok((runs.remove(0), has_others)),
        _ if has_others => Err(Unreadable::SeveralLinks),
        _ => Err(fault),
    }
}

/// A part that begins at its `#` ends with the address of the next link, or of some other page.
fn without_address(part: &str) -> &str {
    let next = part.find("http://").into_iter().chain(part.find("https://")).min();
    &part[..next.filter(|_| part.starts_with(['#', '%'])).unwrap_or(part.len())]
}
