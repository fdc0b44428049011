//! Line charts, one above another, that share their horizontal axis.

// In a browser, plotters measures text through the document, which a worker does not have.
#[cfg(not(target_family = "wasm"))]
mod drawing;

use std::ops::Range;

use crate::text::shortened;

const LONGEST_TITLE: usize = 70;

/// What one direction of a chart measures. On a logarithmic axis, values are given as their logarithms to base 10.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What is measured.
    pub label: String,
    /// Whether values are logarithms.
    pub is_logarithmic: bool,
    /// The ends, which are round numbers.
    pub range: Range<f64>,
}

/// 1, 2 or 5 times a power of ten, and at least 1, since all that is plotted is counted.
fn round_step(at_least: f64) -> f64 {
    let power = 10f64.powf(at_least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= at_least)
        .unwrap_or(10.0 * power)
}

impl Axis {
    /// An axis that holds the values. With `roomy`, it starts at 0 or at 1, and ends on a round number.
    pub fn around(values: impl Iterator<Item = f64>, label: &str, is_logarithmic: bool, roomy: bool) -> Self {
        let (low, high) = values
            .fold(None, |ends: Option<(f64, f64)>, value| {
                Some(ends.map_or((value, value), |ends| (ends.0.min(value), ends.1.max(value))))
            })
            .unwrap_or_default();
        let step = round_step(high / 10.0);
        let (low, high) = if roomy { (0.0, ((high / step).floor() + 1.0) * step) } else { (low, high) };
        Self {
            label: label.to_owned(),
            is_logarithmic,
            range: low..if high > low { high } else { low + low.max(1.0) },
        }
    }

    /// Round values within the range, about `most` or fewer.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let step = round_step((self.range.end - self.range.start) / most as f64);
        let first = (self.range.start / step).ceil();
        (0..=most)
            .map(|number| (first + number as f64) * step)
            .take_while(|&tick| tick <= self.range.end)
            .collect()
    }

    /// `2,500`, `1.5×10⁹` or `10¹²`.
    pub fn text(&self, value: f64) -> String {
        let raised = |digits: &str| {
            digits
                .chars()
                .filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize))
                .collect::<String>()
        };
        if self.is_logarithmic && value > 4.0 {
            return format!("10{}", raised(&format!("{value:.0}")));
        }
        let value = if self.is_logarithmic { 10f64.powf(value) } else { value };
        let (scientific, whole) = (format!("{value:.3e}"), value.round() as u64);
        match (scientific.split_once('e'), whole) {
            (Some((digits, exponent)), 10_000_000..) => {
                format!("{}×10{}", digits.trim_end_matches('0').trim_end_matches('.'), raised(exponent))
            }
            (_, 1_000_000..) => {
                format!("{},{:03},{:03}", whole / 1_000_000, whole / 1000 % 1000, whole % 1000)
            }
            (_, 1000..) => format!("{},{:03}", whole / 1000, whole % 1000),
            _ => whole.to_string(),
        }
    }
}

/// One chart.
pub struct Panel {
    /// Its vertical axis.
    pub axis: Axis,
    /// Each line's name and points.
    pub lines: Vec<(&'static str, Vec<(f64, f64)>)>,
}

/// Charts of several things against one.
pub struct Chart {
    /// Any text.
    pub title: String,
    /// The horizontal axis.
    pub across: Axis,
    /// From the top down.
    pub panels: Vec<Panel>,
    /// If every panel has a line for each of several patterns, their labels, in place of the lines' own names.
    pub legend: Vec<String>,
}

impl Chart {
    /// The title, short and plain enough to show.
    pub fn heading(&self) -> String {
        shortened(&self.title, LONGEST_TITLE)
    }
}
