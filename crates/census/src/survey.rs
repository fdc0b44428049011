//! Running soups on several threads.
//!
//! Each worker takes the next few soups, and sends what they left to the calling thread. That adds the batches up,
//! and now and then hands on the sum as a tally of its own, so that a long run can be saved as it goes.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use lifeworks_engine::{Control, ThreadPool, check, threads_for_soups};
use web_time::Instant;

use crate::worker::{Batch, Worker};
use crate::{Census, Ranges, Tally, longest, soups_at_hand};

/// Long enough that sending a batch costs nothing, and short enough that the threads finish together.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// A crash loses about this much work.
const PART_TIME: Duration = Duration::from_secs(2);
/// How many batches for each thread may wait while a part is saved.
const BACKLOG: usize = 32;

/// What a survey has to tell.
pub enum Event {
    /// This many more soups have been run. They will be in a later part.
    Progress(u64),
    /// Some of the soups, which no other part has. It leaves out lifespans that those of earlier parts beat, so it
    /// is exact only when merged with them.
    Part(Box<Tally>),
}

/// Runs soups until they are done, `control` stops it, or `listener` fails. Those that the census lacks are left out.
pub fn survey<E>(
    census: &Census,
    soups: &Ranges,
    control: &Control,
    mut listener: impl FnMut(Event) -> Result<(), E>,
) -> Result<(), E> {
    let soups = &soups.below(soups_at_hand(census));
    let threads = threads_for_soups(census.resources).min(soups.count() as usize);
    let waiting = &Mutex::new(soups.clone());
    let (sender, received) = sync_channel(BACKLOG * threads);
    let run_soups = move || _ = batches(census, waiting, control).try_for_each(|batch| sender.send(batch));
    let add_up = || collect(census, threads, move |patience| received.recv_timeout(patience), &mut listener);
    ThreadPool::new(threads).in_background(run_soups, add_up).unwrap_or_else(|| {
        // With no thread to be had, the caller runs the soups too.
        let mut own = batches(census, waiting, control);
        collect(census, 1, |_| own.next().ok_or(RecvTimeoutError::Disconnected), listener)
    })
}

/// Runs the soups that are waiting, a few at a time.
fn batches<'a>(
    census: &'a Census,
    waiting: &'a Mutex<Ranges>,
    control: &'a Control,
) -> impl Iterator<Item = Batch> + 'a {
    let (mut worker, mut size) = (Worker::new(census, control), 1);
    std::iter::from_fn(move || {
        check(control).ok()?;
        let soups = waiting.lock().unwrap_or_else(PoisonError::into_inner).take(size)?;
        let start = Instant::now();
        let batch = worker.run(soups);
        size = if start.elapsed() < BATCH_TIME { size + size.div_ceil(2) } else { size.div_ceil(2) };
        Some(batch)
    })
}

/// `next_batch` is told how long it may wait.
fn collect<E>(
    census: &Census,
    threads: usize,
    mut next_batch: impl FnMut(Duration) -> Result<Batch, RecvTimeoutError>,
    mut listener: impl FnMut(Event) -> Result<(), E>,
) -> Result<(), E> {
    let (mut is_over, mut longest_lived) = (false, Vec::new());
    while !is_over {
        let (mut part, mut endings, end) = (Tally::new(census), Vec::new(), Instant::now() + PART_TIME);
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            match next_batch(left) {
                Ok(mut batch) => {
                    part.contents.merge(&batch.contents).expect("batches do not overlap");
                    batch.endings.retain(|ending| longest::may_join(&longest_lived, ending));
                    endings.append(&mut batch.endings);
                    listener(Event::Progress(batch.contents.ranges.count()))?;
                }
                Err(stop) => {
                    is_over = stop == RecvTimeoutError::Disconnected;
                    break;
                }
            }
        }
        if part.soups() > 0 {
            // While the workers are busy, there is no core to spare.
            longest::update(&mut longest_lived, census, endings, if is_over { threads } else { 1 });
            let own = longest_lived.iter().filter(|&&(_, soup)| part.contents.ranges.contains(soup));
            part.contents.longest = own.copied().collect();
            listener(Event::Part(part.into()))?;
        }
    }
    Ok(())
}
