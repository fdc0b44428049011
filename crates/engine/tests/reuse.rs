//! A universe that is given other cells runs them as a new one would, and still knows what it knew.

use std::num::NonZeroUsize;
use std::time::Instant;

use lifeworks_engine::{Control, Engine, Halt, SetupError, Universe, UniverseBuilder, restless, reuse};
use lifeworks_pattern::{Builder, Pattern};
use lifeworks_rule::Rule;
use num_bigint::{BigInt, BigUint};

const ENGINES: [Engine; 4] = [Engine::Tiles, Engine::HashLife, Engine::StreamLife, Engine::Auto];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }

    fn soup(&mut self, rule: &Rule, side: i64) -> Pattern {
        let (mut builder, left, top) = (Builder::default(), -(self.below(9) as i64), -(self.below(9) as i64));
        for at in 0..side * side {
            let state = self.below(2) * (1 + self.below(u64::from(rule.states()) - 1));
            builder.put_cell(left + at % side, top + at / side, state as u8);
        }
        builder.finish()
    }
}

fn builder(rule: &Rule, engine: Engine) -> UniverseBuilder {
    reuse::keeping_results(Universe::builder(Pattern::default(), rule.clone())).engine(engine)
}

fn afresh(pattern: &Pattern, rule: &Rule, engine: Engine, first: u64, generations: u64) -> Pattern {
    let builder = Universe::builder(pattern.clone(), rule.clone()).generation(first).engine(engine);
    let mut universe = builder.build().unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

#[test]
fn replaced_cells_run_as_the_reference_runs_them() {
    let mut random = Random(1);
    // Among them a flashing background, and tiles whose shape depends on where they are.
    for rule in ["B3/S23", "B0123478/S01234678", "B013/S23", "345/2/4", "B4/S456L", "B3/S23:T40,31"] {
        let rule: Rule = rule.parse().unwrap();
        for (engine, is_restless) in ENGINES.into_iter().flat_map(|engine| [(engine, false), (engine, true)])
        {
            let plain = builder(&rule, engine);
            let built =
                if is_restless { restless(plain.threads(NonZeroUsize::new(2).unwrap())) } else { plain };
            let Ok(mut universe) = built.build() else { continue };
            for _ in 0..8 {
                let cells = match random.below(4) {
                    0 => &universe.pattern() ^ &random.soup(&rule, 3),
                    1 if engine != Engine::Tiles && !rule.to_string().contains(':') => {
                        random.soup(&rule, 9).translated(BigInt::from(random.below(99)) << 70, 1)
                    }
                    2 if random.below(3) == 0 => Pattern::default(),
                    _ => random.soup(&rule, 12),
                };
                if cells.bounds().is_some_and(|bounds| bounds.width().bits() > 30) {
                    continue;
                }
                let (first, generations) = (random.below(9), random.below(24));
                reuse::replace(&mut universe, cells.clone(), first.into()).unwrap();
                assert_eq!((universe.pattern(), universe.population()), (cells.clone(), &cells.population()));
                universe.advance(generations).unwrap();
                assert_eq!(*universe.generation(), (first + generations).into());
                let expected = afresh(&cells, &rule, Engine::Reference, first, generations);
                assert_eq!(universe.pattern(), expected, "{rule} {engine}");
            }
        }
    }
}

#[test]
fn a_run_that_has_been_made_adds_nothing_when_it_is_made_again_beside_a_distant_block() {
    let (rule, block) = (Rule::default(), Pattern::from_cells([(0, 0), (0, 1), (1, 0), (1, 1)]));
    let (soup, generations) = (Random(2).soup(&rule, 128), 1u32 << 11);
    let mut universe = builder(&rule, Engine::HashLife).threads(NonZeroUsize::MIN).build().unwrap();
    let mut run = |cells: Pattern| {
        reuse::replace(&mut universe, cells, BigUint::ZERO).unwrap();
        universe.advance(generations).unwrap();
        (universe.pattern(), reuse::table_bytes(&universe))
    };
    let (alone, bytes) = run(soup.clone());
    // Each moves the corner of the pattern, and so would have a new store cut the soup along other lines.
    for distance in [5001, 6003, 7005, 8007, 9011, 9513, 9717, 9921] {
        let distant = block.translated(-distance, 3 - distance);
        let (together, later_bytes) = run(&distant | &Pattern::from_cells(cells_of(&soup)));
        assert_eq!(together, &alone | &distant);
        assert!((bytes..=4 * bytes).contains(&later_bytes), "{bytes} {later_bytes}");
    }
    let (_, small_bytes) = run(block);
    assert!(small_bytes >= bytes, "the store is the same one");
}

fn cells_of(pattern: &Pattern) -> Vec<(i64, i64)> {
    let cells = pattern.cells(u64::MAX).unwrap().into_iter();
    cells.map(|cell| (cell.x.try_into().unwrap(), cell.y.try_into().unwrap())).collect()
}

#[test]
fn auto_parks_its_store_while_tiles_lead_if_it_is_asked_to() {
    let rule = Rule::default();
    for keeps_results in [false, true] {
        let plain =
            restless(Universe::builder(Random(3).soup(&rule, 32), rule.clone())).threads(NonZeroUsize::MIN);
        let mut universe = if keeps_results { reuse::keeping_results(plain) } else { plain }.build().unwrap();
        for engine in [Engine::HashLife, Engine::Tiles] {
            assert!((0..99).any(|_| universe.advance(1u8).is_ok() && universe.engine() == engine));
        }
        assert_eq!(reuse::table_bytes(&universe) > 0, keeps_results);
    }
}

#[test]
fn a_full_store_a_lower_limit_and_an_interruption_lose_no_cell() {
    let (rule, mut random) = (Rule::default(), Random(4));
    for engine in [Engine::HashLife, Engine::StreamLife, Engine::Auto] {
        let mut universe = builder(&rule, engine).build().unwrap();
        for memory in [1 << 30, 300_000, 300_000, 300_000, 1 << 30] {
            let soup = random.soup(&rule, 150);
            reuse::limit_memory(&mut universe, memory);
            assert!(reuse::table_bytes(&universe) <= memory + (1 << 20));
            reuse::replace(&mut universe, soup.clone(), BigUint::ZERO).unwrap();
            let halt = universe.advance_with(200u8, &Control::new().with_deadline(Instant::now()));
            assert_eq!((halt, universe.pattern()), (Err(Halt::Deadline), soup.clone()));
            universe.advance(200u8).unwrap();
            assert_eq!(universe.pattern(), afresh(&soup, &rule, Engine::Tiles, 0, 200));
        }
    }
}

#[test]
fn cells_that_do_not_suit_the_rule_are_refused_and_the_old_ones_stay() {
    let blinker = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]);
    let mut universe = Universe::new(blinker.clone(), "B3/S23:P8,8".parse().unwrap()).unwrap();
    universe.advance(2u8).unwrap();
    let refusal = reuse::replace(&mut universe, blinker.translated(2, 0), BigUint::ZERO);
    assert_eq!(refusal, Err(SetupError::OutsideGrid));
    assert_eq!((universe.pattern(), universe.generation()), (blinker, &2u8.into()));
}
