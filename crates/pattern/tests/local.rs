//! Local functions and islands, held to the same work on whole patterns.

use lifeworks_pattern::islands::{islands, union};
use lifeworks_pattern::{Pattern, local};
use num_bigint::BigInt;
use proptest::prelude::*;

fn cells() -> impl Strategy<Value = Pattern> {
    proptest::collection::vec((-700..700i64, -700..700i64, 1..4u8), 0..200)
        .prop_map(Pattern::from_coordinates)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(22), ..Default::default() })]

    #[test]
    fn a_local_function_gives_what_it_gives_whole(cells in cells(), dx in -300..300i64, dy in -300..300i64, far in 0..90u8) {
        let cells = cells.translated((BigInt::from(1) << far) + dy, dx);
        let smeared = |cells: &Pattern| &cells.translated(dx, dy) | &cells.translated(-dy, -dx);
        let reach = dx.unsigned_abs().max(dy.unsigned_abs());
        prop_assert_eq!(local::mapped(&cells, reach, |part| Ok::<_, ()>(smeared(part))), Ok(smeared(&cells)));
    }

    #[test]
    fn islands_are_small_and_hold_every_cell(cells in cells(), places in proptest::collection::vec((40..90u8, any::<bool>()), 1..6)) {
        // Powers of two put some of them just where the first cut would be.
        let copies = places.iter().map(|&(bits, is_across)| {
            let far = BigInt::from(1) << bits;
            if is_across { cells.translated(far, 0) } else { cells.translated(0, far) }
        });
        let mut expected: Vec<Pattern> = copies.chain([cells.clone()]).collect();
        let found = islands(&union(expected.clone())).unwrap();
        prop_assert_eq!(union(found.clone()), union(expected.clone()));
        expected.retain(|copy| !copy.is_empty());
        prop_assert!(found.iter().all(|island| island.bounds().unwrap().width().bits() < 12));
        prop_assert!(found.len() >= expected.len().min(2));
    }
}
