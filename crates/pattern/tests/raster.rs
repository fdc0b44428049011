//! Samples agree with counting cells one by one.

use lifeworks_pattern::Builder;
use lifeworks_pattern::Pattern;
use lifeworks_pattern::raster::{Window, sample, sample_states};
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

#[test]
fn from_afar_a_sample_has_the_lowest_state_in_it() {
    let state = |x: i64, y: i64| ((x * 7 + y * 13) % 23).max(16) as u8 - 16;
    let all = || (0..32).flat_map(|x| (0..32).map(move |y| (x, y)));
    let pattern =
        Pattern::from_coordinates(all().map(|(x, y)| (x, y, state(x, y))).filter(|cell| cell.2 > 0));
    for shift in 0..=5 {
        let across = 32 >> shift;
        let lowest = |sample: i64| {
            let within =
                all().filter(|(x, y)| (x >> shift, y >> shift) == (sample % across, sample / across));
            within.map(|(x, y)| state(x, y)).filter(|&state| state > 0).min().unwrap_or(0)
        };
        let window = Window { corner: (0.into(), 0.into()), size: (across as usize, across as usize), shift };
        assert_eq!(sample_states(&pattern, &window), (0..across * across).map(lowest).collect::<Vec<_>>());
    }
}
