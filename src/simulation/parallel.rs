//! Does numbered jobs on several threads, with the result that one thread would give.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

/// Does the jobs from 0 until one gives a result that `is_last`, and hands each result to `take`,
/// in order. A job is told whether it is still needed. If it is not, its result is dropped.
pub(super) fn in_order<T: Send>(
    count: u64,
    threads: usize,
    job: impl Fn(u64, &dyn Fn() -> bool) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    mut take: impl FnMut(T),
) {
    let (next, end) = (&AtomicU64::new(0), &AtomicU64::new(count));
    let (job, is_last) = (&job, &is_last);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, count.min(threads as u64) as usize) {
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let is_needed = || index < end.load(Relaxed);
                    let Some(result) = is_needed().then(|| job(index, &is_needed)) else { return };
                    if is_last(&result) {
                        end.fetch_min(index + 1, Relaxed);
                    }
                    _ = sender.send((index, result));
                }
            });
        }
        let (mut early, mut taken) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&taken).filter(|_| taken < end.load(Relaxed)) {
                take(result);
                taken += 1;
            }
        }
    });
}
