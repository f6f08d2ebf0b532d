//! The files of a zip archive. Nothing is written anywhere.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::platform::is_litter;
use super::{ClassError, MOST_BYTES, MOST_FILES, Submission, Unreadable, Upload};
use crate::syntax::FILE_BYTES;

pub(super) fn unpack(Upload { path, bytes }: &Upload) -> Result<Vec<Submission>, ClassError> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|it| ClassError::Archive(path.clone(), it))?;
    if archive.len() > MOST_FILES {
        return Err(ClassError::TooMany(path.clone()));
    }
    if archive.decompressed_size().is_some_and(|claimed| claimed > MOST_BYTES as u128) {
        return Err(ClassError::TooLarge(path.clone()));
    }
    let (mut files, mut unpacked) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).unwrap_or_default().replace('\\', "/");
        if is_litter(&name) {
            continue;
        }
        // An archive may lie about its sizes.
        let mut content = Vec::new();
        let read = archive
            .by_index(index)
            .and_then(|entry| Ok(entry.take(FILE_BYTES as u64 + 1).read_to_end(&mut content)?));
        unpacked += content.len();
        if unpacked > MOST_BYTES {
            return Err(ClassError::TooLarge(path.clone()));
        }
        files.push(match read {
            Ok(_) => Submission::of_file(&name, &content),
            Err(error) => Submission::plain(&name, Err(Unreadable::NotRead(error.to_string()))),
        });
    }
    Ok(files)
}
