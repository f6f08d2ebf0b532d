//! Values that hold from some position on.

/// Something that is there from position `at` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed<T> {
    pub at: usize,
    pub what: T,
}

impl<T> Timed<T> {
    /// The part of a chronological list that has happened by `position`.
    pub fn until(list: &[Self], position: usize) -> &[Self] {
        &list[..list.partition_point(|timed| timed.at <= position)]
    }
}
