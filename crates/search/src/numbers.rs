//! Small arithmetic that several solvers share.

/// Each once, from the least.
pub(crate) fn prime_factors(mut number: i64) -> Vec<i64> {
    let mut primes = Vec::new();
    for divisor in 2..=number {
        if number % divisor == 0 {
            primes.push(divisor);
            while number % divisor == 0 {
                number /= divisor;
            }
        }
    }
    primes
}

/// Stirs a word into a hash. Checkpoints and parts depend on it, so it is ours, and the same on every platform.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = (hash ^ word).wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
    let twice = (once ^ once >> 32).wrapping_mul(GOLDEN_RATIO);
    twice ^ twice >> 29
}

/// The places of the bits that are set.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
