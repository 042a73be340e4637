//! Work spread over threads, with results delivered in order, so `--jobs` never changes an outcome.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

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
    on_threads(jobs.min(count), worker);
    lock(&queue).outcome.take().unwrap_or(Ok(()))
}

fn on_threads(count: usize, worker: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..count {
            // With fewer threads than asked for, the work still gets done.
            let _ = std::thread::Builder::new().spawn_scoped(scope, &worker);
        }
        worker();
    });
}

/// Does `work`, and meanwhile `chore` if there is a thread for it. Whoever needs what the chore
/// prepares must be able to do it again.
pub fn with_chore<T>(jobs: usize, chore: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        if jobs > 1 {
            let _ = std::thread::Builder::new().spawn_scoped(scope, chore);
        }
        work()
    })
}

/// How many tasks are proposed ahead of the results. Few let results steer soon; many keep more
/// threads busy. It must not depend on the number of threads.
fn lead(taken: usize) -> usize {
    (16 + taken / 128).min(256)
}

struct Steered<S, P, T> {
    state: S,
    ready: VecDeque<(usize, P)>,
    done: BTreeMap<usize, (P, Result<T>)>,
    proposed: usize,
    taken: usize,
    idle_threads: usize,
    outcome: Option<Result<()>>,
}

/// Like [`in_order`], for endless work in which earlier results decide later tasks. `propose` and
/// `take` are called in an order that is the same for any `jobs`. While a result that `may_be_last`
/// waits for its turn, no task is started, as the end would have to wait for that.
pub fn steered<S: Send, P: Send, T: Send>(
    jobs: usize,
    state: S,
    propose: impl Fn(&mut S) -> P + Sync,
    work: impl Fn(&P) -> Result<T> + Sync,
    may_be_last: impl Fn(&T) -> bool + Sync,
    take: impl Fn(&mut S, P, T) -> Result<ControlFlow<()>> + Sync,
) -> Result<()> {
    let refill = |line: &mut Steered<S, P, T>| {
        while line.proposed < line.taken + lead(line.taken) {
            line.ready.push_back((line.proposed, propose(&mut line.state)));
            line.proposed += 1;
        }
    };
    let (ready, done) = (VecDeque::new(), BTreeMap::new());
    let mut line =
        Steered { state, ready, done, proposed: 0, taken: 0, idle_threads: 0, outcome: None };
    refill(&mut line);
    let (shared, changed) = (Mutex::new(line), Condvar::new());
    on_threads(jobs, || {
        let _wakes_others = WakeOnPanic(&shared, &changed);
        let mut line = lock(&shared);
        while line.outcome.is_none() {
            let is_held = line.done.values().any(|(_, it)| it.as_ref().is_ok_and(&may_be_last));
            let next = if is_held { None } else { line.ready.pop_front() };
            let Some((number, task)) = next else {
                line.idle_threads += 1;
                line = changed.wait(line).unwrap_or_else(PoisonError::into_inner);
                line.idle_threads -= 1;
                continue;
            };
            drop(line);
            let result = work(&task);
            line = lock(&shared);
            let line = &mut *line;
            line.done.insert(number, (task, result));
            while line.outcome.is_none()
                && let Some((task, result)) = line.done.remove(&line.taken)
            {
                line.taken += 1;
                match result.and_then(|value| take(&mut line.state, task, value)) {
                    Ok(ControlFlow::Continue(())) => refill(line),
                    end => line.outcome = Some(end.map(drop)),
                }
            }
            if line.idle_threads > 0 {
                changed.notify_all();
            }
        }
    });
    lock(&shared).outcome.take().unwrap_or(Ok(()))
}

/// The other threads would wait for ever for the result of one that has panicked.
struct WakeOnPanic<'a, S, P, T>(&'a Mutex<Steered<S, P, T>>, &'a Condvar);

impl<S, P, T> Drop for WakeOnPanic<'_, S, P, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).outcome = Some(Ok(()));
            self.1.notify_all();
        }
    }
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

    #[test]
    fn steered_work_is_the_same_on_any_number_of_threads() {
        let results = |jobs: usize| {
            let mut results: Vec<u64> = Vec::new();
            let take = |results: &mut &mut Vec<u64>, _, result| {
                results.push(result);
                Ok(if results.len() < 999 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                })
            };
            let propose = |results: &mut &mut Vec<u64>| results.iter().sum::<u64>();
            let work = |sum: &u64| Ok(sum % 1009 + 1);
            steered(jobs, &mut results, propose, work, |result| result % 7 == 0, take).unwrap();
            results
        };
        assert_eq!(results(1), results(7));
        assert!(results(1)[100..].iter().any(|&result| result > 100));
    }

    #[test]
    fn nothing_is_started_behind_a_result_that_may_be_the_last() {
        let (started, (tell, told)) = (Mutex::new(Vec::new()), std::sync::mpsc::channel());
        let told = Mutex::new(told);
        // The first task ends only once the second's result is waiting.
        let work = |&task: &usize| {
            lock(&started).push(task);
            if task == 0 {
                lock(&told).recv()?;
            }
            Ok(task)
        };
        let may_be_last = |&task: &usize| task == 1 && tell.send(()).is_ok();
        let take = |_: &mut _, _, task| {
            Ok(if task == 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        steered(2, 0.., |tasks| tasks.next().unwrap(), work, may_be_last, take).unwrap();
        assert_eq!(lock(&started).len(), 2);
    }
}
