//! Random numbers that a seed fixes on every platform.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(super) struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    /// Each `stream` of a seed is independent of the others.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self { seed: xxh3_64_with_seed(&stream.to_le_bytes(), seed), drawn: 0 }
    }

    pub(super) fn next(&mut self) -> u64 {
        self.drawn += 1;
        xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed)
    }

    pub(super) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + (self.next() % u64::from(range.end() - range.start() + 1)) as u32
    }

    pub(super) fn percent(&mut self, chance: u32) -> bool {
        self.within(1..=100) <= chance
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0..=items.len() as u32 - 1) as usize]
    }
}
