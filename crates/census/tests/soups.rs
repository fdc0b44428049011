//! The kinds of soup against lifelib's, and soups that are given.

use std::collections::BTreeSet;

use lifeworks_census::{Census, CensusError, Outcome, Symmetry, Tally};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

fn census(rule: &str, symmetry: &str) -> Result<Census, CensusError> {
    Census::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), "alpha")
}

fn cells(census: &Census, soup: u64) -> BTreeSet<(i64, i64)> {
    census.soup(soup).pattern().coordinates(1 << 20).unwrap().into_iter().map(|(x, y, _)| (x, y)).collect()
}

/// The sums are of lifelib 2.5.6's `hashsoup`, mirrored on squares.
#[test]
fn the_other_soups_are_lifelibs() {
    for (rule, symmetry, expected) in [
        ("Life", "8x32", 51113),
        ("Life", "4x64", 30045),
        ("Life", "2x128", 19535),
        ("Life", "1x256", 15665),
        ("Life", "D2_+1_gO1s0", 787328),
        ("Life", "D2_+1_gO1s1", 869572),
        ("Life", "D2_+1_gO1s2", 951816),
        ("Life", "iC1", 2749493),
        ("Life", "iiD8_1", 2538621500),
        ("Life", "i4x64", 810661),
        ("Life", "iD2_+1_gO1s1", 26483478),
        ("Life", "G1", 92815),
        ("Life", "G2_2", 1806246),
        ("Life", "H4_+2", 2628384),
        ("B2/S34H", "C1", 101648),
        ("B2/S34H", "8x32", 51385),
        ("B2/S34H", "1x256", 15823),
        ("B2/S34H", "D2_xo", 108768),
        ("B2/S34H", "C3_1", 11074870),
        ("B2/S34H", "C6", 25016760),
        ("B2/S34H", "D6_1o", 2278916),
    ] {
        let census = census(rule, symmetry).unwrap();
        let cells = cells(&census, 0);
        let (left, top) =
            cells.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
        let sum: i64 = cells.iter().map(|(x, y)| (x + 1 - left) * (y + 1 - top).pow(2)).sum();
        assert_eq!((census.symmetry().to_string(), sum), (symmetry.to_owned(), expected));
    }
}

#[test]
fn hexagonal_soups_have_their_symmetry_and_no_more() {
    for (symmetry, expected) in [
        ("C3_1", [true, false, false, false]),
        ("C6", [true, true, false, false]),
        ("D6_1", [true, false, false, true]),
        ("D6_1o", [true, false, true, false]),
        ("D12", [true; 4]),
    ] {
        let cells = cells(&census("B2/S34H", symmetry).unwrap(), 1);
        let images = |(x, y): (i64, i64)| [(-y, x - y), (-x, -y), (y, x), (-y, -x)];
        let holds = [0, 1, 2, 3].map(|which| cells.iter().all(|&cell| cells.contains(&images(cell)[which])));
        assert_eq!(holds, expected, "{symmetry}");
    }
}

#[test]
fn a_soup_must_suit_the_tiles() {
    for (rule, symmetry) in [
        ("Life", "C6"),
        ("Life", "D2_xo"),
        ("B2/S34H", "iC1"),
        ("B2/S34H", "D2_+1_gO1s0"),
        ("B4/S456L", "C3_1"),
    ] {
        assert!(census(rule, symmetry).unwrap_err().to_string().contains("use C1"), "{rule} {symmetry}");
    }
    for name in ["iiiiiC1", "i", "G4_1", "C1_101pct", "C1_pct", "_3pct", "istdin", "stdin_30pct", "16x16"] {
        assert!(name.parse::<Symmetry>().is_err(), "{name}");
    }
}

#[test]
fn a_density_is_met_and_is_kept_in_a_tally() {
    for (density, name) in
        [(0.0, "C1_0pct"), (0.0125, "C1_1.25pct"), (0.3, "C1_30pct"), (0.5, "C1"), (1.0, "C1_100pct")]
    {
        let symmetry = Symmetry::default().with_density(density).unwrap();
        assert_eq!((symmetry.to_string(), symmetry.density()), (name.to_owned(), density));
        let census = census("Life", name).unwrap();
        let alive: usize = (0..400).map(|soup| cells(&census, soup).len()).sum();
        // Four standard deviations.
        let (share, error) = (alive as f64 / 102_400.0, 4.0 * (density * (1.0 - density) / 102_400.0).sqrt());
        assert!((share - density).abs() <= error, "{name}: {share}");
        let tally = census.run(0..3);
        assert_eq!(tally.to_string().parse(), Ok(tally));
    }
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&density| Symmetry::default().with_density(density).is_none()));
}

#[test]
fn given_soups_are_counted_as_they_are_when_random() {
    for (rule, symmetry) in [("Life", "C1"), ("23/3/3", "D2_+1"), ("B4/S456L", "C1")] {
        let random = census(rule, symmetry).unwrap();
        let far = |soup| random.soup(soup).pattern().translated(1u64 << 60, -6);
        let patterns: Vec<Pattern> = (0..10).map(far).collect();
        let (given, expected) = (Census::of_patterns(random.rule(), &patterns).unwrap(), random.run(0..10));
        let tally = given.run(0..99);
        assert_eq!((tally.soups(), tally.objects()), (10, expected.objects()), "{rule}");
        assert!(tally.longest_lived().eq(expected.longest_lived()));

        let mut stored: Tally = given.run(0..4).to_string().parse().unwrap();
        assert_eq!(stored.census().run(4..10).soups(), 0);
        stored.merge(&given.run(4..10)).unwrap();
        assert_eq!(stored, tally);
        let others = Census::of_patterns(random.rule(), &patterns[1..]).unwrap();
        assert!(matches!(stored.merge(&Tally::new(&others)), Err(CensusError::Mismatch { .. })));
    }
}

#[test]
fn given_soups_may_be_empty_wide_or_dying() {
    let random = census("23/3/3", "C1").unwrap();
    let ship = random.specimen("xq4_46bqs8_08").unwrap().pattern;
    let blocks =
        Pattern::from_cells([0, 5000].into_iter().flat_map(|x| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)]));
    let tally = Census::of_patterns(random.rule(), [&Pattern::default(), &ship, &blocks]).unwrap().run(0..3);
    assert_eq!((ship.highest_state(), tally.soups_that(Outcome::Dies)), (2, 1));
    assert_eq!(tally.objects(), [("xs4_33", 2), ("xq4_46bqs8_08", 1)]);

    let (wide, full) = (Pattern::from_cells([(0, 0), (1 << 20, 0)]), Pattern::from_array(&[1; 50_400], 240));
    for (pattern, cause) in [(&ship, "state 2"), (&wide, "across"), (&full, "50,000 cells")] {
        let error = Census::of_patterns(&Rule::default(), [&blocks, pattern]).unwrap_err().to_string();
        assert!(error.starts_with("pattern 2") && error.contains(cause), "{error}");
    }
}
