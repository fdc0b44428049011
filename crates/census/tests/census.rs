//! Tallies against known counts, against `identify`, and against one another.

use std::collections::BTreeMap;

use lifeworks_analysis::Identifier;
use lifeworks_census::{Census, CensusError, Outcome, Symmetry, Tally};
use lifeworks_engine::Control;

fn census(rule: &str, symmetry: &str, seed: &str) -> Census {
    Census::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), seed).unwrap()
}

fn count(tally: &Tally, apgcode: &str) -> u64 {
    tally.objects().into_iter().find(|&(code, _)| code == apgcode).map_or(0, |(_, count)| count)
}

/// The sums are of lifelib's `hashsoup`, mirrored.
#[test]
fn soups_are_those_of_catagolue() {
    let sum = |symmetry: Symmetry| -> i64 {
        let pattern = census("Life", &symmetry.to_string(), "alpha").soup(0).pattern().clone();
        let bounds = pattern.bounds().unwrap();
        let cells = pattern.translated(1 - bounds.left(), 1 - bounds.top()).cells(1024).unwrap();
        cells.iter().map(|cell| i64::try_from(&cell.x * &cell.y * &cell.y).unwrap()).sum()
    };
    assert_eq!(
        Symmetry::all().map(sum).collect::<Vec<_>>(),
        [
            92815, 1731072, 1806246, 1949013, 2513824, 2899545, 666676, 735817, 100230, 2451488, 2628384,
            2898687, 2586272, 2982210, 2631552, 3093816
        ]
    );
}

#[test]
fn objects_and_lifespans_are_those_that_identify_finds() {
    for (rule, symmetry) in [
        ("B3/S23", "C1"),
        ("B3/S23", "D8_1"),
        ("B38/S238", "C2_4"),
        ("B2-a/S12", "C1"),
        ("B2/S34H", "D2_x"),
        ("23/3/3", "C1"),
        ("B3/S2-i34q", "D2_+1"),
        ("B4/S456L", "C1"),
        ("B346/S23P", "C1"),
    ] {
        let census = census(rule, symmetry, "identify");
        let (mut objects, mut lifespans) = (BTreeMap::new(), Vec::new());
        for soup in 0..8 {
            let identity = Identifier::new().identify(&census.soup(soup)).unwrap();
            for (object, count) in identity.objects {
                *objects.entry(object.apgcode.unwrap()).or_default() += count;
            }
            lifespans.push((u64::try_from(identity.lifespan.unwrap()).unwrap(), soup));
        }
        lifespans.retain(|&(lifespan, _)| lifespan >= 100);
        lifespans.sort_by_key(|&(lifespan, soup)| (std::cmp::Reverse(lifespan), soup));
        lifespans.truncate(5);

        let tally = census.run(0..8);
        let found = tally.objects().into_iter().map(|(code, count)| (code.to_owned(), count));
        assert_eq!(found.collect::<BTreeMap<_, u64>>(), objects, "{rule}");
        let longest: Vec<_> = tally.longest_lived().map(|found| (found.lifespan, found.soup)).collect();
        assert_eq!(longest, lifespans, "{rule}");
        for (code, _) in tally.objects() {
            let specimen = census.specimen(code).unwrap();
            let document = census.soup(0).with_state(specimen.pattern, 0u8);
            assert_eq!(Identifier::new().identify(&document).unwrap().apgcode.unwrap(), code);
        }
    }
}

/// apgsearch takes a boat a knight's move from the end of a blinker for a glider.
#[test]
fn a_boat_beside_a_blinker_is_a_boat() {
    let tally = census("Life", "C1", "alpha").run(273..274);
    assert_eq!([count(&tally, "xs5_253"), count(&tally, "xq4_153")], [2, 0]);
}

#[test]
fn ranges_merge_exactly_whatever_the_threads() {
    let on = |threads: usize| {
        census("Life", "C1", "merge me")
            .resources(lifeworks_engine::Resources::new().threads(std::num::NonZeroUsize::new(threads)))
    };
    let (whole, mut sum) = (on(1).run(5..125), on(3).run(70..125));
    for part in [on(2).run(5..6), on(7).run(6..70)] {
        sum.merge(&part.to_string().parse().unwrap()).unwrap();
    }
    assert_eq!(sum, whole);
    assert_eq!((whole.soups(), whole.samples("xs4_33").len()), (120, 10));

    assert_eq!(sum.merge(&on(1).run(120..130)), Err(CensusError::Overlap(120..125)));
    for other in [
        census("Life", "C1", "merge"),
        census("Life", "C2_1", "merge me"),
        census("B38/S23", "C1", "merge me"),
    ] {
        assert!(matches!(sum.merge(&other.run(0..1)), Err(CensusError::Mismatch { .. })));
    }
    assert_eq!(sum, whole);
}

#[test]
fn version_one_is_read_and_damage_is_not() {
    let text = "lifeworks tally 1\nrule B3/S23\nsymmetry C1\nseed a b\nsoups 0 2\nsoups 7 8\noutcome dies 1\n\
                outcome settles 2\nobject xs4_33 5 0 7\nlifespan 7 150\nend\n";
    let tally: Tally = text.parse().unwrap();
    assert_eq!((tally.soups(), tally.samples("xs4_33")), (3, &[0, 7][..]));
    let version_2 = text.replace("tally 1", "tally 2").replace("end\n", "checksum f77174f914dc4817\nend\n");
    assert_eq!((tally.to_string(), version_2.parse()), (version_2.clone(), Ok(tally)));
    let with_at_sign: Tally = text.replace("seed a", "seed @a").parse().unwrap();
    assert_eq!(with_at_sign.census().seed(), "@@a b");
    assert_eq!(with_at_sign.to_string().parse(), Ok(with_at_sign));
    for (whole, damaged) in [
        ("tally 1", "tally 2"),
        ("end\n", ""),
        ("soups 7 8", "soups 1 2"),
        ("dies 1", "dies 2"),
        ("5 0 7", "5 0 6"),
        ("5 0 7", "5"),
        ("5 0 7", "18446744073709551615 0"),
        ("xs4_33", "=cmd"),
        ("B3/S23", "B9"),
        ("lifespan 7", "object xs4_33 1 0\nlifespan 7"),
    ] {
        assert!(text.replace(whole, damaged).parse::<Tally>().is_err(), "{damaged}");
    }
}

#[test]
fn a_released_tally_is_read_and_no_flipped_bit_gives_another() {
    let tally: Tally = include_str!("released/census.tally").parse().unwrap();
    assert_eq!(tally, tally.census().run(tally.ranges()[0].clone()));
    let whole = tally.to_string().into_bytes();
    for bit in 0..8 * whole.len() {
        let mut damaged = whole.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let read = String::from_utf8_lossy(&damaged).parse::<Tally>();
        assert!(read.is_err() || bit / 8 == whole.len() - 1 && read.as_ref() == Ok(&tally), "bit {bit}");
    }
}

/// The counts are apgsearch 5.2's.
#[test]
fn other_rules_have_apgsearchs_counts() {
    let tlife = census("B3/S2-i34q", "C1", "w").run(0..1000);
    assert_eq!(count(&tlife, "xp160_3v"), 45);
    let generations = census("23/3/3", "C1", "w").run(0..1000);
    assert_eq!([generations.samples("xq4_46bqs8_08"), generations.samples("xq14_4ehrr4")], [[447], [750]]);
}

/// On one thread, the later replicators meet what was remembered of the earlier ones.
#[test]
fn replicators_are_counted_alike_together_and_apart() {
    let one_thread = lifeworks_engine::Resources::new().threads(std::num::NonZeroUsize::MIN);
    let census = census("HighLife", "C1", "w").resources(one_thread);
    let (whole, mut sum) = (census.run(1320..1390), census.run(1380..1390));
    [1330..1380, 1320..1330].into_iter().for_each(|soups| sum.merge(&census.run(soups)).unwrap());
    assert_eq!((whole.samples("zz_LINEAR"), whole.soups_that(Outcome::Grows)), (&[1321, 1334, 1384][..], 3));
    assert_eq!(sum, whole);
}

#[test]
fn an_explosion_is_counted() {
    let tally = census("B2/S", "C1", "a").run(0..2);
    assert_eq!((tally.soups_that(Outcome::Explodes), tally.objects()), (2, vec![("zz_EXPLOSIVE", 2)]));
}

#[test]
fn a_cancelled_run_says_which_soups_it_has() {
    let control = Control::new();
    control.cancel();
    assert_eq!(census("Life", "C1", "a").run_with(0..u64::MAX, &control).soups(), 0);
}

#[test]
fn unsuitable_censuses_are_refused() {
    let cases = [
        ("B3/S23:T20,20", "C1", "a"),
        ("LifeHistory", "C1", "a"),
        ("WireWorld", "C1", "a"),
        ("B2/S34H", "D8_1", "a"),
        ("B4/S456L", "C2_4", "a"),
        ("Life", "C1", "a\nb"),
    ];
    for (rule, symmetry, seed) in cases {
        assert!(Census::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), seed).is_err(), "{rule}");
    }
}
