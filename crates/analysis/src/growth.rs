//! Fitting a power of time to the population.

use crate::identity::Growth;

/// The population at each doubling of the time run.
#[derive(Default)]
pub(crate) struct Doublings(Vec<f64>);

impl Doublings {
    pub(crate) fn push(&mut self, population: f64) {
        self.0.push(population);
    }

    /// The power of time that fits each of the last `count` doublings, if the population rose through them all.
    /// Rises are compared, not populations, so that the pattern's own size drops out.
    fn exponents(&self, count: usize) -> Option<Vec<f64>> {
        let rises: Vec<f64> = self
            .0
            .get(self.0.len().checked_sub(count + 2)?..)?
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect();
        doubling_exponents(&rises)
    }

    /// Linear or quadratic, if the last `count` doublings all fit within `tolerance`.
    pub(crate) fn fit(&self, count: usize, tolerance: f64) -> Option<Growth> {
        power(&self.exponents(count)?, tolerance)
    }

    /// Whether it may be linear, judged loosely: ships that oscillate in step make the population swing by a fifth.
    pub(crate) fn looks_linear(&self) -> bool {
        let [first, .., early, _, last] = self.0[..] else { return false };
        let is_fourfold = (2.8..5.7).contains(&((last - first) / (early - first)));
        last - first > first / 16.0 && (is_fourfold || self.fit(1, 0.3) == Some(Growth::Linear))
    }

    /// Whether the last doubling changed the population by little.
    pub(crate) fn is_level(&self) -> bool {
        matches!(self.0[..], [.., before, after] if (after - before).abs() <= before / 4.0)
    }

    /// The best that can be said when the budget has run out.
    pub(crate) fn last_word(&self) -> Option<Growth> {
        // In a short run, oscillation drowns the rises. The gain since the start is steadier.
        let gains: Vec<f64> =
            self.0.iter().rev().take(4).rev().map(|population| population - self.0[0]).collect();
        let by_gains = || {
            doubling_exponents(&gains)
                .filter(|exponents| exponents.len() == 3)
                .and_then(|exponents| power(&exponents, 0.12))
        };
        // Chaos that will settle also rises for a while, but seldom so long or so far.
        let is_far = *self.0.last()? >= 16.0 * self.0[0] && self.exponents(7).is_some();
        self.fit(3, 0.2)
            .or_else(by_gains)
            .or_else(|| is_far.then(|| self.fit(2, 0.3).unwrap_or(Growth::Other)))
    }
}

/// The power of 2 from each amount to the next, if all are positive.
fn doubling_exponents(amounts: &[f64]) -> Option<Vec<f64>> {
    amounts
        .iter()
        .all(|&amount| amount > 0.0)
        .then(|| amounts.windows(2).map(|pair| (pair[1] / pair[0]).log2()).collect())
}

fn power(exponents: &[f64], tolerance: f64) -> Option<Growth> {
    let fits = |power: f64| exponents.iter().all(|exponent| (exponent - power).abs() <= tolerance);
    [(1.0, Growth::Linear), (2.0, Growth::Quadratic)]
        .into_iter()
        .find(|&(power, _)| fits(power))
        .map(|(_, growth)| growth)
}
