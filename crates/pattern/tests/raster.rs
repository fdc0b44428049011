//! Samples agree with counting cells one by one.

use lifeworks_pattern::Builder;
use lifeworks_pattern::raster::{Window, sample};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_sample_is_a_state_or_the_shade_of_a_density(
        cells in prop::collection::btree_map((-24i64..24, -24i64..24), 1u8.., 0..1500),
        (left, top, width, height) in (-20i64..4, -20i64..4, 1usize..30, 1usize..30),
        shift in 0u32..5,
    ) {
        let mut builder = Builder::default();
        cells.iter().for_each(|(&(x, y), &state)| builder.put_cell(x, y, state));
        let mut expected = vec![0; width * height];
        for (&(x, y), &state) in &cells {
            let (column, row) = (((x >> shift) - left) as usize, ((y >> shift) - top) as usize);
            if column < width && row < height {
                expected[row * width + column] += if shift == 0 { u32::from(state) } else { 1 };
            }
        }
        let shade = |count: u32| 1 + (254.0 * (count as f32 / (1 << (2 * shift)) as f32).cbrt()) as u8;
        let expected = expected.into_iter().map(|value| if shift == 0 || value == 0 { value as u8 } else { shade(value) });
        let window = Window { corner: ((left << shift).into(), (top << shift).into()), size: (width, height), shift };
        prop_assert_eq!(sample(&builder.finish(), &window), expected.collect::<Vec<_>>());
    }
}
