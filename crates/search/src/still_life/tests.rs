use rustc_hash::FxHashSet;

use super::*;
use crate::listing::field::{Cell, Field, corners, sorted};
use crate::listing::tests::{all, forms, random_rule};

#[test]
fn life_has_the_published_numbers() {
    // OEIS A019473.
    let count = |cells| all(&StillLifes::new(&Rule::default(), cells, &Control::new()).unwrap()).len();
    assert_eq!((1..=13).map(count).collect::<Vec<_>>(), [0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121, 240]);
}

/// Whether the cells can be shared among two or more still lifes, none of which touches another.
fn is_pseudo(cells: &[Cell], table: &Table, is_still: &mut dyn FnMut(&[Cell]) -> bool) -> bool {
    (1..(1u32 << cells.len()) - 1).any(|set| {
        let (part, rest): (Vec<_>, Vec<_>) = (0..).zip(cells).partition(|(bit, _)| set >> bit & 1 == 1);
        let [part, rest]: [Cells; 2] = [part, rest].map(|side| side.iter().map(|(_, cell)| **cell).collect());
        let touches = |one: &Cell| {
            table
                .places
                .iter()
                .any(|&place| rest.contains(&(one.0 + BLOCK[place].0, one.1 + BLOCK[place].1, 1)))
        };
        !part.iter().any(touches) && is_still(&part) && (is_still(&rest) || is_pseudo(&rest, table, is_still))
    })
}

#[test]
fn those_in_a_small_box_are_the_ones_that_brute_force_finds() {
    let (mut random, mut field, mut counts) = (fastrand::Rng::with_seed(25), Field::default(), Vec::new());
    for _ in 0..80 {
        let (rule, size) = (random_rule(&mut random), random.u32(2..=5));
        let table = Table::new(&rule);
        let mut is_still = |cells: &[Cell]| sorted(field.step(cells, &table)) == sorted(cells.to_vec());
        let boards = (0..1u32 << 16).filter(|board| board.count_ones() == size);
        let expected: FxHashSet<Cells> = boards
            .map(|board| {
                (0..16).filter(|at| board >> at & 1 == 1).map(|at| (at % 4, at / 4, 1)).collect::<Cells>()
            })
            .filter(|cells| is_still(cells) && !is_pseudo(cells, &table, &mut is_still))
            .map(|cells| table.canonical(&cells))
            .collect();

        let finds = all(&StillLifes::new(&rule, size, &Control::new()).unwrap());
        let mut found = forms(&finds, &rule);
        assert_eq!(found.len(), finds.len(), "{rule}");
        assert!(
            found.iter().all(|cells| is_still(cells) && !is_pseudo(cells, &table, &mut is_still)),
            "{rule}"
        );
        found.retain(|cells| {
            table.images(cells).any(|image| corners(&image)[1].0.max(corners(&image)[1].1) < 4)
        });
        assert_eq!(found, expected, "{size} cells in {rule}");
        counts.push(found.len());
    }
    assert!(
        counts.iter().filter(|&&count| count == 0).count() > 5 && counts.iter().sum::<usize>() > 40,
        "{counts:?}"
    );
}
