//! Chance that is the same on every machine, and whatever a library's next version does.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::syntax::Drill;

pub(super) struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub(super) fn new(Drill { seed, level }: Drill) -> Self {
        Self { seed: u64::from(seed) << 8 | u64::from(level), rolls: 0 }
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.rolls += 1;
        (xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed) % limit as u64) as usize
    }

    pub(super) fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    pub(super) fn pick<'a, T>(&mut self, all: &'a [T]) -> Option<&'a T> {
        (!all.is_empty()).then(|| &all[self.below(all.len())])
    }

    pub(super) fn shuffle<T>(&mut self, all: &mut [T]) {
        (1..all.len()).for_each(|index| all.swap(index, self.below(index + 1)));
    }
}
