//! Finding a cheap way to add up a neighbourhood.
//!
//! With the cells in one flat array, a count is a sum of weights times the cells at some offsets. Replace
//! the cells by their running sums along some direction, and the weights by their differences along it,
//! and the count is the same; but a stretch of equal weights has shrunk to its two ends. A square becomes
//! four terms after two directions, and a diamond a handful after three.

use lifeworks_rule::transition::Weights;

/// What a running sum along a row costs, in terms: it cannot use vectors.
const SERIAL_COST: usize = 40;
/// What any other running sum costs.
const PARALLEL_COST: usize = 3;

pub(super) struct Plan {
    /// The offset from one item to the next in each running sum.
    pub(super) strides: Vec<usize>,
    /// For each orientation, the offsets that share each weight. Offsets include `padding`.
    pub(super) terms: Vec<Vec<(i32, Vec<usize>)>>,
    /// How many zeros must come before the first cell.
    pub(super) padding: usize,
}

impl Plan {
    /// Offset 0 is the cell `reach` up and to the left of the one being counted.
    pub(super) fn new(orientations: &[Weights], reach: usize, row_length: usize) -> Self {
        let flatten = |weights: &Weights| {
            let mut flat = vec![0; (2 * reach + 1) * row_length];
            let index = |offset: i32| reach.wrapping_add_signed(offset as isize);
            weights.iter().for_each(|(dx, dy, weight)| flat[index(dy) * row_length + index(dx)] = weight);
            flat
        };
        let mut weights: Vec<Vec<i32>> = orientations.iter().map(flatten).collect();
        let mut strides = Vec::new();
        let size = |weights: &[Vec<i32>]| weights.iter().flatten().filter(|&&weight| weight != 0).count();
        loop {
            let candidates = [row_length, row_length - 1, row_length + 1, 2 * row_length, 1, 2]
                .into_iter()
                .map(|stride| {
                    let differences: Vec<_> = weights.iter().map(|flat| differences(flat, stride)).collect();
                    (
                        size(&differences) + if stride <= 2 { SERIAL_COST } else { PARALLEL_COST },
                        stride,
                        differences,
                    )
                });
            match candidates.min_by_key(|candidate| candidate.0) {
                Some((cost, stride, differences)) if cost < size(&weights) => {
                    strides.push(stride);
                    weights = differences;
                }
                _ => break,
            }
        }
        let group = |flat: &Vec<i32>| {
            let mut terms: Vec<(i32, usize)> =
                flat.iter().copied().zip(0..).filter(|term| term.0 != 0).collect();
            terms.sort_unstable();
            terms
                .chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|term| term.1).collect()))
                .collect()
        };
        // The order makes no difference, and a sum along the rows is cheapest if it comes first.
        strides.sort_unstable();
        Self { padding: strides.iter().sum(), terms: weights.iter().map(group).collect(), strides }
    }
}

/// A cell is its running sum minus the one `stride` before, so the result starts `stride` earlier.
fn differences(weights: &[i32], stride: usize) -> Vec<i32> {
    let mut result = vec![0i32; weights.len() + stride];
    result[stride..].copy_from_slice(weights);
    result
        .iter_mut()
        .zip(weights)
        .for_each(|(difference, weight)| *difference = difference.wrapping_sub(*weight));
    result
}
