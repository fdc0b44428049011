//! Small arithmetic that several solvers share.

/// Each once, from the least.
pub(crate) fn prime_factors(number: i64) -> Vec<i64> {
    let is_prime = |factor: &i64| (2..*factor).all(|divisor| factor % divisor != 0);
    (2..=number).filter(|factor| number % factor == 0).filter(is_prime).collect()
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
