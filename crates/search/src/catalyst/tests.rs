use super::*;
use crate::listing::field::{Cell, moved, sorted};
use crate::listing::tests::{all, forms, generations, pattern, some};

const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";

fn asked(reaction: &str, still_lifes: &[&str]) -> Catalysis {
    let still_lifes = still_lifes.iter().map(|rle| pattern(rle)).collect();
    Catalysis {
        reaction: pattern(reaction),
        still_lifes,
        catalysts: 1,
        generations: 24,
        recovery: 12,
        is_brief: false,
    }
}

fn search(rule: &Rule, asked: Catalysis) -> Catalysts {
    Catalysts::new(rule, asked, &Control::new()).unwrap()
}

#[test]
fn an_eater_eats_a_glider_and_a_block_does_not() {
    let life = Rule::default();
    let eaten = all(&search(&life, asked("bo$2bo$3o!", &[EATER])));
    assert!(eaten.iter().any(|find| find.leaves.as_ref().unwrap() == &["xs7_178c"]));
    assert_eq!(all(&search(&life, asked("bo$2bo$3o!", &[BLOCK]))), []);
}

#[test]
fn both_of_a_pair_are_there_at_the_end() {
    let life = Rule::default();
    let pairs = some(&search(&life, Catalysis { catalysts: 2, ..asked("b2o$2o$bo!", &[EATER, BLOCK]) }), 3);
    assert_eq!(pairs.len(), 3);
    for find in pairs {
        let catalysts = &find.pattern() - &pattern("b2o$2o$bo!");
        let mut universe = lifeworks_engine::Universe::new(find.pattern(), life.clone()).unwrap();
        universe.advance(20_000u32).unwrap();
        assert!(catalysts.population() >= 8u8.into() && (&catalysts - &universe.pattern()).is_empty());
    }
}

#[test]
fn what_is_no_still_life_is_refused() {
    let refusal = Catalysts::new(&Rule::default(), asked("b2o$2o$bo!", &[BLOCK, "3o!"]), &Control::new());
    assert!(refusal.err().unwrap().to_string().starts_with("catalyst 2 is not a still life"));
}

/// Tries a block in every place, each in a run of its own from the start.
#[test]
fn brute_force_finds_the_same() {
    const GENERATIONS: usize = 10;
    const RECOVERY: u32 = 8;
    let (mut random, mut counts) = (fastrand::Rng::with_seed(25), Vec::new());
    for _ in 0..24 {
        let rule: Rule =
            ["Life", "B36/S23", "B3/S2-i34q", "B37/S238", "23/3/3"][random.usize(..5)].parse().unwrap();
        let (table, mut field) = (Table::new(&rule), Field::default());
        let soup: Cells =
            (0..16).filter(|at| *at == 0 || random.bool()).map(|at| (at % 4, at / 4, 1)).collect();
        let alone: Vec<Cells> = generations(&soup, &rule).take(40).collect();
        let mut expected = FxHashSet::default();
        for place in (-12..16).flat_map(|x| (-12..16).map(move |y| (x, y))) {
            let block: Cells = moved(&cells_of(&pattern(BLOCK)), place).collect();
            let beside = |time: usize| sorted([&alone[time][..], &block].concat());
            let mut run = vec![beside(0)];
            while run.len() < alone.len() {
                run.push(sorted(field.step(&run[run.len() - 1], &table)));
            }
            let Some(change) =
                (0..=GENERATIONS).find(|&time| run[time] != beside(time)).filter(|&time| time > 1)
            else {
                continue;
            };
            let is_whole = |time: usize| {
                let is_near = |cell: &&Cell| {
                    (-1..3).contains(&(cell.0 - place.0)) && (-1..3).contains(&(cell.1 - place.1))
                };
                run[time].iter().filter(is_near).filter(|cell| cell.2 == 1).eq(&sorted(block.clone()))
            };
            let mut health = Some(Health::default());
            let end = (change - 1..alone.len()).find(|&time| {
                health = health.and_then(|health| health.after(is_whole(time), RECOVERY));
                time >= GENERATIONS && health.is_some_and(Health::is_calm)
            });
            if end.is_some_and(|end| pattern_of(&run[end]) != pattern_of(&beside(end))) {
                expected.insert(table.canonical(&run[0]));
            }
        }
        let asked = Catalysis {
            reaction: pattern_of(&soup),
            generations: GENERATIONS as u32,
            recovery: RECOVERY,
            is_brief: true,
            ..asked(BLOCK, &[BLOCK])
        };
        assert_eq!(forms(&all(&search(&rule, asked)), &rule), expected, "{rule}: {soup:?}");
        counts.push(expected.len());
    }
    assert!(counts.contains(&0) && counts.iter().sum::<usize>() > 10, "{counts:?}");
}
