//! Progress bars and spinners. They appear only on a terminal, and only once the work has lasted a while.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use lifeworks::{BigUint, Control};
use num_traits::ToPrimitive;

use crate::numbers::brief;

pub const DELAY: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

/// The bar of a run from one generation to another.
pub struct Progress {
    bar: ProgressBar,
    first: BigUint,
    last: BigUint,
}

/// Shows that work of unknown length is going on, until it is dropped.
pub fn spinner(message: &'static str) -> ProgressBar {
    let late = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        if state.elapsed() >= DELAY {
            _ = write!(out, "{:>3}s  {message}", state.elapsed().as_secs());
        }
    };
    let style = ProgressStyle::with_template("{late}").expect("the template is valid").with_key("late", late);
    let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(DELAY);
    }
    spinner
}

/// A bar that is first drawn when it is moved. `details` is the rest of its line, as indicatif's template.
pub fn bar(length: u64, details: &str) -> ProgressBar {
    let template = format!("{{bar:16}} {{percent:>3}}%  {details}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

impl Progress {
    pub fn new(first: &BigUint, last: &BigUint) -> Self {
        Self { bar: bar(STEPS, "{elapsed:>3}  {msg}"), first: first.clone(), last: last.clone() }
    }

    /// A control that moves the bar.
    pub fn follow(&self, control: Control) -> Control {
        if self.bar.is_hidden() {
            return control;
        }
        let (bar, first, last) = (self.bar.clone(), self.first.clone(), self.last.clone());
        control.with_progress(move |generation| {
            if bar.elapsed() >= DELAY {
                let from_first = |other: &BigUint| other.max(&first) - other.min(&first);
                bar.set_position(
                    (from_first(generation) * STEPS / from_first(&last)).to_u64().unwrap_or(STEPS),
                );
                bar.set_message(format!("generation {} of {}", brief(generation), brief(&last)));
            }
        })
    }

    /// Takes the bar away while `print` runs.
    pub fn pause<R>(&self, print: impl FnOnce() -> R) -> R {
        if self.bar.message().is_empty() { print() } else { self.bar.suspend(print) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
