//! What a program may do in one run.

pub const INPUTS: u64 = 250_000;
pub const PACKETS: usize = 500_000;
/// Of the packets in flight and the names of the timers that are set.
pub const WAITING_BYTES: usize = 32 << 20;
/// Timers that are set at one time.
pub const TIMERS: usize = 100_000;
/// Of one answer.
pub const LINE_BYTES: usize = 1 << 20;
/// Of all answers.
pub const OUTPUT_BYTES: usize = 256 << 20;
/// Deliveries and installed configurations.
pub const APPLICATION_EVENTS: usize = 10_000;
