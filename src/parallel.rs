//! Work spread over threads, with results delivered in order, so `--jobs` never changes an outcome.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

/// Locks a mutex. A panic in another thread ends the program anyway, so poison is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Queue<T, F> {
    next: usize,
    waiting: BTreeMap<usize, Result<T>>,
    take: F,
    outcome: Option<Result<()>>,
}

/// Runs `work(0)` to `work(count - 1)` on `jobs` threads and hands the results to `take` in
/// order, until it breaks or an error's turn comes.
pub fn in_order<T: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize) -> Result<T> + Sync,
    take: impl FnMut(usize, T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let (claimed, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), take, outcome: None });
    let worker = || {
        while !stopped.load(Relaxed) {
            let index = claimed.fetch_add(1, Relaxed);
            if index >= count {
                break;
            }
            let result = work(index);
            // Earlier items are claimed already, and later ones will never be taken.
            stopped.fetch_or(result.is_err(), Relaxed);
            let queue = &mut *lock(&queue);
            queue.waiting.insert(index, result);
            while queue.outcome.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                match result.and_then(|value| (queue.take)(queue.next, value)) {
                    Ok(ControlFlow::Continue(())) => queue.next += 1,
                    end => {
                        queue.outcome = Some(end.map(drop));
                        stopped.store(true, Relaxed);
                    }
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(count) {
            // With fewer threads than asked for, the work still gets done.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&queue).outcome.take().unwrap_or(Ok(()))
}

/// Maps `items` on `jobs` threads; the error is that of the first item that has one.
pub fn map<I: Sync, T: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(items.len());
    let take = |_, result| {
        results.push(result);
        Ok(ControlFlow::Continue(()))
    };
    in_order(jobs, items.len(), |index| work(&items[index]), take)?;
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_and_errors_come_in_order() {
        let items: Vec<usize> = (0..500).collect();
        assert_eq!(map(4, &items, |&n| Ok(n)).unwrap(), items);
        let failed = map(4, &items, |&n| match n {
            0..100 => Ok(n),
            _ => Err(anyhow::anyhow!("{n}")),
        });
        assert_eq!(failed.unwrap_err().to_string(), "100");
    }
}
