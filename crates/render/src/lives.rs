//! How old the cells in view are, and what becomes of them.

use lifeworks_pattern::Pattern;
use lifeworks_pattern::raster::{Window, sample};
use lifeworks_rule::{Parts, Rule};

/// Cells older than this all look alike.
pub const OLDEST: u8 = 32;

fn alive(rule: &Rule, pattern: &Pattern, window: &Window) -> impl Iterator<Item = u8> {
    let transition = Parts::of(rule).transition;
    sample(pattern, window).into_iter().map(move |state| u8::from(transition.is_alive(state)))
}

/// For how many generations each cell has been alive, given those before `now`, the latest first.
pub fn ages<'a>(
    rule: &Rule,
    now: &Pattern,
    past: impl IntoIterator<Item = &'a Pattern>,
    window: &Window,
) -> Vec<u8> {
    let mut ages: Vec<u8> = alive(rule, now, window).collect();
    for (so_far, earlier) in (1..OLDEST).zip(past) {
        ages.iter_mut()
            .zip(alive(rule, earlier, window))
            .for_each(|(age, was_alive)| *age += was_alive * u8::from(*age == so_far));
    }
    ages
}

/// 1 for a cell that is alive only in the first pattern, 2 only in the second, and 3 in both.
pub fn fates(rule: &Rule, now: &Pattern, next: &Pattern, window: &Window) -> Vec<u8> {
    alive(rule, now, window).zip(alive(rule, next, window)).map(|(now, next)| now + 2 * next).collect()
}
