//! Finds the few lines that may matter, without looking at where the others begin or end.

use memchr::memmem::Finder;
use memchr::{memchr2, memrchr2};

use super::ImportError;

/// Every line that matters has one of these, unless it goes on with a block that such a line opens.
const CUES: [&str; 6] =
    ["new membership", "[QUORUM]", "Cluster Engine", "view", "listening at", "own_index"];

/// The rest of a longer line is ignored.
const LINE_BYTES: usize = 16 * 1024;
/// Each cue is sought in turn, in so much as stays in the processor's cache.
const WINDOW_BYTES: usize = 32 * 1024;

pub(super) trait LineReader {
    /// Whether the next line matters even if it has no cue.
    fn wants_every_line(&self) -> bool;
    fn read(&mut self, line: &str) -> Result<(), ImportError>;
}

pub(super) struct Lines {
    finders: [Finder<'static>; CUES.len()],
    /// The beginning of a line whose end has not come yet.
    open: Vec<u8>,
}

impl Default for Lines {
    fn default() -> Self {
        Self { finders: CUES.map(Finder::new), open: Vec::new() }
    }
}

fn next_break(bytes: &[u8]) -> Option<usize> {
    memchr2(b'\n', b'\r', bytes)
}

fn last_break(bytes: &[u8]) -> Option<usize> {
    memrchr2(b'\n', b'\r', bytes)
}

impl Lines {
    pub(super) fn feed(
        &mut self,
        bytes: &[u8],
        reader: &mut impl LineReader,
    ) -> Result<(), ImportError> {
        for window in bytes.chunks(WINDOW_BYTES) {
            let (Some(first), Some(last)) = (next_break(window), last_break(window)) else {
                self.keep(window);
                continue;
            };
            self.keep(&window[..first]);
            self.finish(reader)?;
            self.scan(&window[first + 1..=last], reader)?;
            self.keep(&window[last + 1..]);
        }
        Ok(())
    }

    /// Ends the open line.
    pub(super) fn finish(&mut self, reader: &mut impl LineReader) -> Result<(), ImportError> {
        self.open.push(b'\n');
        let result = self.scan(&self.open, reader);
        self.open.clear();
        result
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.open.extend(&bytes[..bytes.len().min(LINE_BYTES - self.open.len())]);
    }

    /// Each of `lines` has its break.
    fn scan(&self, lines: &[u8], reader: &mut impl LineReader) -> Result<(), ImportError> {
        let seek =
            |finder: &Finder, from| finder.find(&lines[from..]).map_or(lines.len(), |at| from + at);
        let mut cues = self.finders.each_ref().map(|finder| seek(finder, 0));
        let mut start = 0;
        while start < lines.len() {
            if !reader.wants_every_line() {
                for (cue, finder) in
                    cues.iter_mut().zip(&self.finders).filter(|(cue, _)| **cue < start)
                {
                    *cue = seek(finder, start);
                }
                let Some(cue) = cues.into_iter().min().filter(|&cue| cue < lines.len()) else {
                    break;
                };
                start += last_break(&lines[start..cue]).map_or(0, |at| at + 1);
            }
            let length = next_break(&lines[start..]).unwrap_or(lines.len() - start);
            if length > 0 {
                reader.read(&String::from_utf8_lossy(
                    &lines[start..start + length.min(LINE_BYTES)],
                ))?;
            }
            start += length + 1;
        }
        Ok(())
    }
}
