//! The largest scenario that is accepted.

pub const PROCESSES: usize = 16;
pub const MESSAGES: usize = 1_000;
/// Single actions and steps, after shorthands are expanded.
pub const STEPS: usize = 100_000;
pub const BRANCHES: usize = 100;
/// Written histories in a file, and the entries and configurations of each.
pub const HISTORIES: usize = 100;
pub const ENTRIES: usize = 100_000;
pub const CONFIGURATIONS: usize = 20_000;
pub const NAME_CHARACTERS: usize = 32;
pub const TEXT_BYTES: usize = 2 * 1024 * 1024;
/// Any amount, and an opening balance with all deposits.
pub const MONEY: u32 = 1_000_000_000;
