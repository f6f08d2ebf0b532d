//! A file's bytes as text.

use super::script::TOO_LARGE;
use crate::model::limits;

/// No file needs more: a link to the largest scenario, which base64 and mail have swollen, fits.
/// Whoever reads a file can stop one byte after this many.
pub const FILE_BYTES: usize = 2 * limits::TEXT_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error(
        "The file is not UTF-8 text (see line {line}). Save it as plain text with the encoding \
         UTF-8: in Notepad, under Save As, Encoding; in Word, under Save As, Plain Text."
    )]
    NotUtf8 { line: usize },
    #[error("{TOO_LARGE}")]
    TooLarge,
}

/// The text of a file, which may be a scenario or a link.
pub fn file_text(bytes: &[u8]) -> Result<&str, FileError> {
    if bytes.len() > FILE_BYTES {
        return Err(FileError::TooLarge);
    }
    utf8_text(bytes)
}

/// The same for a file of any size.
pub fn utf8_text(bytes: &[u8]) -> Result<&str, FileError> {
    std::str::from_utf8(bytes).map_err(|error| {
        let breaks = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        FileError::NotUtf8 { line: breaks + 1 }
    })
}
