//! The longest-lived soups.
//!
//! An exact lifespan costs many times what the soup did. So soups are taken in the order of the generation by which
//! they were seen to have settled, and only while that could still make the list.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::{Control, ThreadPool};

use crate::Census;
use crate::tally::{LONGEST, SHORTEST_LIFESPAN, keep_least};

/// A number of generations, and a soup.
type Ranked = (Reverse<u64>, u64);

/// Whether a soup that had settled by this generation could belong in a list.
pub(crate) fn may_join(list: &[Ranked], ending: &Ranked) -> bool {
    list.get(LONGEST - 1).is_none_or(|last| ending < last)
}

/// Adds to a list those of `endings` that belong in it.
pub(crate) fn update(list: &mut Vec<Ranked>, census: &Census, mut endings: Vec<Ranked>, threads: usize) {
    endings.sort_unstable();
    let shared = Mutex::new((endings.into_iter(), list));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || {
        let (endings, longest) = &mut *lock();
        endings.next().filter(|ending| may_join(longest, ending))
    };
    ThreadPool::new(threads.min(LONGEST)).on_each_thread(|| {
        // Soups that have been run are counted in full, even after a cancellation.
        let mut classifier = Classifier::new(census.rule(), Control::new());
        while let Some((Reverse(end), soup)) = next() {
            let lifespan =
                classifier.lifespan(census.soup(soup).pattern(), end).expect("nothing stops this classifier");
            if lifespan >= SHORTEST_LIFESPAN {
                keep_least(lock().1, &[(Reverse(lifespan), soup)], LONGEST);
            }
        }
    });
}
