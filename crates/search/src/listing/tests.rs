//! What the tests of the three searches share, and what holds for any of them.

use std::num::NonZeroUsize;

use lifeworks_engine::Engine;

use super::field::{cells_of, sorted};
use super::*;
use crate::still_life::StillLifes;

pub(crate) fn pattern(rle: &str) -> Pattern {
    let reading = lifeworks_format::read::from_bytes(&mut rle.as_bytes(), &Default::default());
    reading.unwrap().document().pattern().clone()
}

fn share(most: usize, part: (usize, usize), threads: usize) -> Share {
    Share { most, part, resources: Resources::new().threads(NonZeroUsize::new(threads)) }
}

fn finds(listing: &dyn Listing, share: Share) -> Vec<Listed> {
    let mut standing = Standing::default();
    list(listing, share, &mut standing, &Control::new(), &|_| {}).unwrap();
    standing.finds.into_iter().take(share.most).collect()
}

pub(crate) fn some(listing: &dyn Listing, most: usize) -> Vec<Listed> {
    finds(listing, share(most, (0, 1), 2))
}

pub(crate) fn all(listing: &dyn Listing) -> Vec<Listed> {
    some(listing, usize::MAX)
}

pub(crate) fn forms(finds: &[Listed], rule: &Rule) -> FxHashSet<Cells> {
    let table = Table::new(rule);
    finds.iter().map(|find| table.canonical(&find.cells)).collect()
}

/// Each generation from the first on, by an engine that shares nothing with the searches.
pub(crate) fn generations(cells: &[Cell], rule: &Rule) -> impl Iterator<Item = Cells> + use<> {
    let resources = Resources::new().engine(Engine::Tiles).threads(NonZeroUsize::MIN).memory(1 << 30);
    let mut universe =
        Universe::builder(pattern_of(cells), rule.clone()).resources(resources).build().unwrap();
    std::iter::repeat_with(move || {
        let cells = sorted(cells_of(&universe.pattern()));
        universe.advance(1u8).unwrap();
        cells
    })
}

/// Life-like, isotropic, hexagonal or Generations, with no birth from fewer than two neighbours.
pub(crate) fn random_rule(random: &mut fastrand::Rng) -> Rule {
    let kind = random.u8(..4);
    let mut counts = |least: u8| -> String {
        let mut text = String::new();
        for count in least..=if kind == 2 { 6 } else { 8 } {
            if random.bool() {
                let has_letters = kind == 1 && (2..=6).contains(&count);
                text += &format!(
                    "{count}{}",
                    if has_letters { ["", "ak", "-ci", "en"][random.usize(..4)] } else { "" }
                );
            }
        }
        text
    };
    let (birth, survival) = (counts(2), counts(0));
    let ending = ["", "", "H", "/C3"][usize::from(kind)];
    format!("B{birth}/S{survival}{ending}").parse().unwrap()
}

#[test]
fn a_field_steps_as_the_engine_does() {
    let (mut random, mut field) = (fastrand::Rng::with_seed(1), Field::default());
    for _ in 0..60 {
        let rule = random_rule(&mut random);
        let table = Table::new(&rule);
        let soup: Cells = (0..36).filter(|_| random.bool()).map(|at| (at % 6 - 3, at / 6, 1)).collect();
        let run: Vec<Cells> = generations(&soup, &rule).take(5).collect();
        for pair in run.windows(2) {
            assert_eq!(sorted(field.step(&pair[0], &table)), pair[1], "{rule}");
        }
    }
}

#[test]
fn threads_parts_and_stops_do_not_change_the_finds() {
    let search = StillLifes::new(&Rule::default(), 11, &Control::new()).unwrap();
    let whole = finds(&search, share(usize::MAX, (0, 1), 1));
    assert_eq!(finds(&search, share(usize::MAX, (0, 1), 4)), whole);
    assert_eq!(finds(&search, share(7, (0, 1), 4)), whole[..7]);

    let parts: Vec<Listed> =
        (0..5).flat_map(|part| finds(&search, share(usize::MAX, (part, 5), 2))).collect();
    assert_eq!((parts.len(), forms(&parts, search.rule())), (46, forms(&whole, search.rule())));

    let (mut standing, mut stops) = (Standing::default(), 0);
    loop {
        let (control, enough) = (Control::new(), standing.finds.len() + 5);
        let stop = |standing: &Standing| {
            if standing.finds.len() >= enough {
                control.cancel();
            }
        };
        match list(&search, share(usize::MAX, (0, 1), 1), &mut standing, &control, &stop) {
            Ok(()) => break,
            Err(halt) => stops += usize::from(halt == Halt::Cancelled),
        }
    }
    assert!(stops > 2);
    assert_eq!(standing.finds, whole);
}

#[test]
fn the_finds_keep_to_the_memory() {
    let search = StillLifes::new(&Rule::default(), 12, &Control::new()).unwrap();
    let mut standing = Standing::default();
    let small = Share { resources: Resources::new().memory(30 << 10), ..share(usize::MAX, (0, 1), 1) };
    assert_eq!(list(&search, small, &mut standing, &Control::new(), &|_| {}), Err(Halt::OutOfMemory));
    assert_eq!(standing.finds.len(), 10);
}
