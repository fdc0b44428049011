//! Every operation agrees with the same operation on a plain map, and works on a pattern 2^200 cells wide.

use std::collections::BTreeMap;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Builder, Leaf, Pattern, TooLarge, states, tree};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// States by `(y, x)`, so that the map's order is reading order.
type Cells = BTreeMap<(i64, i64), u8>;

fn cells() -> impl Strategy<Value = Cells> {
    let coordinate = || prop_oneof![8 => -70i64..70, 1 => -(1i64 << 40)..1 << 40];
    prop::collection::btree_map((coordinate(), coordinate()), prop_oneof![Just(1u8), 1u8..], 0..60)
}

fn build(cells: &Cells) -> Pattern {
    let mut builder = Builder::default();
    cells.iter().for_each(|(&(y, x), &state)| builder.put_cell(x, y, state));
    builder.finish()
}

fn listed(pattern: &Pattern) -> Vec<((i64, i64), u8)> {
    let cells = pattern.cells(1000).unwrap().into_iter();
    cells.map(|cell| ((cell.y.try_into().unwrap(), cell.x.try_into().unwrap()), cell.state)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn measures_match_the_map(cells in cells()) {
        let pattern = build(&cells);
        prop_assert_eq!(listed(&pattern), Vec::from_iter(cells.clone()));
        prop_assert_eq!(pattern.population(), cells.len().into());
        prop_assert_eq!(pattern.highest_state(), cells.values().copied().max().unwrap_or(0));
        let (xs, ys) = (cells.keys().map(|at| at.1), cells.keys().map(|at| at.0));
        let bounds = xs.clone().min().zip(ys.clone().min()).map(|(left, top)| {
            Bounds::new(left, top, (xs.max().unwrap() - left + 1) as u64, (ys.max().unwrap() - top + 1) as u64)
        });
        prop_assert_eq!(pattern.bounds(), bounds);
    }

    #[test]
    fn crops_and_squares_match_the_map(cells in cells(), left in -90i64..60, top in -90i64..60, level in 4u32..8) {
        let side = 1i64 << level;
        let mut inside = cells.clone();
        inside.retain(|&(y, x), _| (left..left + side).contains(&x) && (top..top + side).contains(&y));
        let pattern = build(&cells);
        let cropped = pattern.cropped(&Bounds::new(left, top, side as u64, side as u64));
        prop_assert_eq!(listed(&cropped), Vec::from_iter(inside.clone()));
        let (left, top) = (BigInt::from(left), BigInt::from(top));
        let square = Frame { root: Frame::of(&pattern).square(&left, &top, level), left, top };
        prop_assert_eq!(listed(&square.into_pattern()), Vec::from_iter(inside));
    }

    #[test]
    fn algebra_matches_the_map(a in cells(), mut b in cells(), dx in -40i64..40, dy in -40i64..40) {
        b.extend(a.keys().step_by(3).map(|&at| (at, 7)));
        let moved = b.iter().map(|(&(y, x), &state)| ((y - dy, x - dx), state)).collect();
        let (first, second) = (build(&a), build(&moved).translated(dx, dy));
        let kept = |keep: fn(Option<u8>, Option<u8>) -> Option<u8>| {
            let state = |at| Some((at, keep(a.get(&at).copied(), b.get(&at).copied())?));
            Vec::from_iter(a.keys().chain(b.keys()).copied().filter_map(state).collect::<Cells>())
        };
        prop_assert_eq!(listed(&(&first | &second)), kept(|a, b| b.or(a)));
        prop_assert_eq!(listed(&(&first & &second)), kept(|a, b| b.and(a)));
        prop_assert_eq!(listed(&(&first - &second)), kept(|a, b| a.filter(|_| b.is_none())));
        prop_assert_eq!(listed(&(&first ^ &second)), kept(Option::xor));
    }

    #[test]
    fn turns_match_the_map(cells in cells()) {
        let moved = |to: fn(i64, i64) -> (i64, i64)| {
            build(&cells.iter().map(|(&(y, x), &state)| ((to(x, y).1, to(x, y).0), state)).collect())
        };
        let pattern = build(&cells);
        prop_assert_eq!(pattern.flipped_left_right(), moved(|x, y| (-x, y)));
        prop_assert_eq!(pattern.flipped_top_bottom(), moved(|x, y| (x, -y)));
        prop_assert_eq!(pattern.rotated(1), moved(|x, y| (-y, x)));
        prop_assert_eq!(pattern.rotated(6), moved(|x, y| (-x, -y)));
        prop_assert_eq!(pattern.rotated(-1), moved(|x, y| (y, -x)));
    }

    #[test]
    fn arrays_and_coordinates_match_the_map(cells in cells(), dx in -40i64..40, width in 0usize..150) {
        let (pattern, height) = (build(&cells).translated(dx, 3), 37);
        let listed: Vec<_> = cells.iter().map(|(&(y, x), &state)| (x + dx, y + 3, state)).collect();
        prop_assert_eq!(&pattern.coordinates(1000).unwrap(), &listed);
        prop_assert_eq!(&Pattern::from_coordinates(listed), &pattern);

        let places = (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| (x, y)));
        let expected: Vec<u8> = places.map(|(x, y)| cells.get(&(y - 3, x - dx)).copied().unwrap_or(0)).collect();
        let mut array = vec![0; width * height];
        pattern.copy_to_array(&mut array, width);
        prop_assert_eq!(&array, &expected);
        prop_assert_eq!(Pattern::from_array(&array, width), pattern.cropped(&Bounds::new(0, 0, width, height)));
    }

    #[test]
    fn changed_states_match_the_map(cells in cells()) {
        let changed = cells.iter().map(|(&at, state)| (at, state / 2)).collect();
        prop_assert_eq!(states::changed(&build(&cells), |state| state / 2), build(&changed));
    }

    #[test]
    fn equality_ignores_how_the_tree_is_aligned(cells in cells(), dx in -40i64..40, dy in -40i64..40) {
        let mut moved: Cells = cells.iter().map(|(&(y, x), &state)| ((y + dy, x + dx), state)).collect();
        prop_assert_eq!(build(&cells).translated(dx, dy), build(&moved));
        let state = moved.entry((3, 3)).or_default();
        *state = state.wrapping_add(1);
        prop_assert_ne!(build(&cells).translated(dx, dy), build(&moved));
    }
}

fn solid_square(level: u32) -> Pattern {
    let leaf = tree::leaf(Leaf::from_planes(1, |_| [u16::MAX; 16]));
    let root = (4..level).fold(leaf, |node, _| tree::branch([0; 4].map(|_| node.clone())));
    Frame { root, left: BigInt::ZERO, top: BigInt::ZERO }.into_pattern()
}

#[test]
fn a_pattern_two_to_the_200_wide_is_never_expanded() {
    let side = BigUint::from(1u8) << 200u32;
    let square = solid_square(200);
    assert_eq!(square.population(), &side * &side);
    assert_eq!(square.bounds(), Some(Bounds::new(0, 0, side.clone(), side.clone())));
    assert_eq!(square.cells(9), Err(TooLarge::Population { limit: 9 }));

    let (width, height) = (&side - 10u8, &side - 21u8);
    let inner = square.cropped(&Bounds::new(3, 5, width.clone(), height.clone()));
    assert_eq!(inner.population(), &width * &height);
    assert_eq!(inner.translated(-3, -5), square.cropped(&Bounds::new(0, 0, width, height)));

    let rim = &square - &inner;
    assert_eq!([rim.state(2, 5), rim.state(3, 5), rim.state(-1, 5)], [1, 0, 0]);
    assert_eq!(rim.population(), square.population() - inner.population());
    assert_eq!(&rim | &inner, square);
    assert_eq!(rim.rotated(1).rotated(1), rim.flipped_left_right().flipped_top_bottom());
}

#[test]
fn a_very_deep_tree_does_not_overflow_the_stack() {
    let square = solid_square(50_000);
    assert_eq!(square.cropped(&Bounds::new(7, 7, 2u8, 3u8)).cells(9).unwrap().len(), 6);
    assert_eq!(square, solid_square(50_000));
}

#[test]
fn cells_at_the_ends_of_i64_are_kept() {
    let pattern = Pattern::from_cells([(i64::MIN, i64::MAX), (i64::MAX, i64::MIN)]);
    let side = BigUint::from(1u8) << 64u32;
    assert_eq!(pattern.bounds(), Some(Bounds::new(i64::MIN, i64::MIN, side.clone(), side)));
    assert_eq!(pattern.cells(9), Err(TooLarge::Extent));
}
