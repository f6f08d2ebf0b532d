//! A node's standard error. It goes to a temporary file, so that writing to it never blocks.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

const MOST_BYTES: u64 = 16 << 20;
const SHOWN_BYTES: u64 = 1_500;
const SHOWN_LINES: usize = 12;

pub(super) struct Log(File);

impl Log {
    /// The log, and the handle to which the node writes. The two share one position.
    pub(super) fn new() -> io::Result<(Self, File)> {
        let file = tempfile::tempfile()?;
        Ok((Self(file.try_clone()?), file))
    }

    /// So that a node which logs without end does not fill the disk.
    pub(super) fn empty_if_long(&self) -> io::Result<()> {
        if self.0.metadata()?.len() > MOST_BYTES {
            (&self.0).rewind()?;
            self.0.set_len(0)?;
        }
        Ok(())
    }

    /// The last lines. The node must have ended.
    pub(super) fn end(&self) -> io::Result<String> {
        let (mut file, mut bytes) = (&self.0, Vec::new());
        let start = file.metadata()?.len().saturating_sub(SHOWN_BYTES);
        file.seek(SeekFrom::Start(start))?;
        file.take(SHOWN_BYTES).read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let lines = Vec::from_iter(text.trim_end().lines());
        // The first line is only a part of one, if the file has more.
        let partial = usize::from(start > 0 && lines.len() > 1);
        Ok(lines[lines.len().saturating_sub(SHOWN_LINES).max(partial)..].join("\n"))
    }
}
