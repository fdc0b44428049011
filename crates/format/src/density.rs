//! The share of a soup's cells that are alive.

use std::fmt;
use std::str::FromStr;

const MILLION: u32 = 1_000_000;
/// Enough binary places to tell every millionth from the next.
const PLACES: u32 = 24;

/// A chance from 0 to 1, to the nearest millionth. It is written `0.375` or `37.5%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Density {
    millionths: u32,
}

/// A number or some text that is no [`Density`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a density is from 0 to 1, as in 0.3, or from 0% to 100%")]
pub struct BadDensity;

impl Density {
    /// What a soup has unless another is asked for.
    pub const HALF: Self = Self { millionths: MILLION / 2 };

    /// From a share between 0 and 1.
    pub fn new(share: f64) -> Result<Self, BadDensity> {
        let millionths = (share * f64::from(MILLION)).round() as u32;
        (0.0..=1.0).contains(&share).then_some(Self { millionths }).ok_or(BadDensity)
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.millionths) / f64::from(MILLION)
    }

    pub(crate) fn percent(self) -> impl fmt::Display {
        f64::from(self.millionths) / f64::from(MILLION / 100)
    }

    /// Words in which each bit is set with this chance, from words in which it is set with a chance of a half.
    ///
    /// `or` with a fair bit takes a chance `p` to `(1 + p) / 2`, and `and` takes it to `p / 2`. So each draw puts one
    /// binary digit in front, starting from the last 1. A half takes one draw, and leaves it as it is.
    pub(crate) fn mix<const N: usize>(self, mut draw: impl FnMut() -> [u64; N]) -> [u64; N] {
        let digits = (u64::from(self.millionths) << PLACES) / u64::from(MILLION);
        let mut words = [if self.millionths == MILLION { u64::MAX } else { 0 }; N];
        for place in digits.trailing_zeros()..PLACES {
            for (word, fair) in words.iter_mut().zip(draw()) {
                *word = if digits >> place & 1 == 1 { *word | fair } else { *word & fair };
            }
        }
        words
    }
}

impl FromStr for Density {
    type Err = BadDensity;

    fn from_str(text: &str) -> Result<Self, BadDensity> {
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
        Self::new(number.trim().parse::<f64>().map_err(|_| BadDensity)? / whole)
    }
}
