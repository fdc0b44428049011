//! The families that Golly does not have. The expected cells are those that LifeViewer and lifelib give.

mod laws;

use lifeworks_rule::peers::{InGolly, Tiling, in_golly, lifelib_name};
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, RuleFiles, parse_with, reversed};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
const SAND: &str = "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15";
const PARTICLES: &str = "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// The cells from (-2, -1) to (2, 1) a generation on, as rows of states in base 36. `rows` starts at (-2, -1) too.
fn stepped(text: &str, generation: u64, rows: &str) -> String {
    let state = |x: i32, y: i32| {
        let row = rows.split(' ').nth(usize::try_from(y + 1).ok()?)?;
        row.chars().nth(usize::try_from(x + 2).ok()?)?.to_digit(36)
    };
    let rule = rule(text);
    let next = |x: i32, y: i32| {
        let parity = Parity::default().moved(x.into(), y.into()).after(generation);
        let next =
            Parts::of(&rule).transition.next(parity, |dx, dy| state(x + dx, y + dy).unwrap_or(0) as u8);
        char::from_digit(next.into(), 36).filter(|_| next != 0).unwrap_or('.')
    };
    [-1, 0, 1].map(|y| (-2..=2).map(|x| next(x, y)).collect::<String>()).join(" ")
}

#[test]
fn every_spelling_has_a_canonical_form_and_a_family() {
    let cases = [
        ("B2o/S2m34H", "isotropic", &["b2os2m34h", "2m34/2oH", "B2-mp/S2m3omp4H"][..]),
        ("B2-p3-m/SH", "isotropic", &["B2om3po/SH"]),
        ("2m/2o/3H", "Generations", &["g3b2os2mh"]),
        ("B2/S01HT", "outer-totalistic", &["01/2ht"]),
        ("B36/S12LV", "outer-totalistic", &["b36s12lv"]),
        ("1/23/4LE", "Generations", &["B23/S1/C4LE"]),
        ("B7/S9LB", "outer-totalistic", &["b7s9lb"]),
        (
            BILLIARDS,
            "Margolus",
            &["MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "m0, 8,4,3,2,5,9,7,1,6,10,11,12,13,14,015"],
        ),
        (PARTICLES, "partitioned", &["2pca4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15"]),
        ("B3/S23|B2/S", "alternating", &["23/3 | /2", "Life|Seeds"]),
        ("B3/S23", "outer-totalistic", &["Life|23/3"]),
        ("B3/S23|B2/SHistory", "History", &["LifeHistory|B2/SHistory"]),
        ("R2,C0,S2,B3|R2,C0,S3,B1:T4,4", "alternating", &["R2,C2,S2,B3|R2,C2,S3,B1:T2"]),
        ("b3s23f01k456l2", "BSFKL", &["B3/S32/F10/K456/L2"]),
        ("b2-as23dp", "deficient", &["B2cekin/S23/DP"]),
        ("bsd", "deficient", &["B/S/D"]),
        ("bsfkl", "BSFKL", &["B/S/F/K/L"]),
        ("B/SH", "outer-totalistic", &["bsh"]),
        ("b2s23d0-1-2", "extended Generations", &["B2/S23/D0-1-2"]),
        ("R3,C0,S2,B3,NFC2E1", "HROT", &["R3,C2,S2,B3,NFE1C2"]),
        ("R3,C0,S2,B3,NF", "HROT", &["r3,c2,s2,b3,nfe3"]),
        ("W45", "Wolfram", &["w045"]),
        ("W255", "Wolfram", &[]),
        ("LifeHistory:T9,9", "History", &["history:T9"]),
        ("LifeSuper", "Super", &["Super"]),
    ];
    for (canonical, family, spellings) in cases {
        for spelling in spellings.iter().chain([&canonical]) {
            let rule = rule(spelling);
            assert_eq!((rule.to_string().as_str(), rule.family()), (canonical, family), "{spelling}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("B4/S1LE", "an LE rule has only 3"),
        ("B4/S1HT", "tripod"),
        ("B2o/S2m", "end in H"),
        ("B1o/SH", "1 takes no letters"),
        ("B2a/SH", "only the letters omp"),
        ("B2o/SHT", "letters go only"),
        ("M0,1,2", "16 numbers, not 3"),
        ("M0,16,2", "0 to 15"),
        ("M3,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "texture"),
        ("2PCA4,1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "starts with 0"),
        (&format!("{BILLIARDS}:T9,8"), "even"),
        (&format!("{PARTICLES}:K8,8"), "only on a plane"),
        (&format!("{BILLIARDS}History"), "follows only"),
        (&format!("{BILLIARDS}|Life"), "of one kind"),
        ("B1/S|B2/S|B3/S", "only two"),
        ("B3/S23|", "each side"),
        ("B3/S23|B9/S", "counts 9"),
        ("B03/S23|B3/S23", "B0"),
        ("B3/S23|B2/S34H", "same shape"),
        ("23/3/3|2/2/4", "number of states"),
        ("R2,C2,S2,B3|R3,C2,S3,B1", "same range"),
        ("B3/S23|B2/SSuper", "only by History"),
        ("R2,C0,S2,B3,NFE3", "from 1 to 2"),
        ("R2,C0,S2,B3,NFX", "NF takes only"),
        ("W30|W90", "Wolfram"),
        ("W45History", "follows only"),
        ("W256", "0 to 255"),
        ("b3s23f01", "five lists"),
        ("b2as23f0kl", "without letters"),
        ("b03s23d", "B0"),
        ("b3s23dq", "after D"),
        ("b3s23d0", "none of its states"),
        ("b3s23d1-0", "1 to 255"),
        ("b3s23d200-56", "256 states"),
        ("b3s23fc", "far corners"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn each_family_gives_its_known_cells() {
    let lone = "..... ..1.. .....";
    let cases = [
        ("B1/SHT", 0, lone, ".1... ...1. ..1.."),
        ("B1/SLE", 0, lone, "..1.. .1.1. ....."),
        ("B1/SLV", 0, lone, "11.11 1...1 .111."),
        ("B1/SLI", 0, lone, "1.1.1 .1.1. ..1.."),
        ("B1/SLO", 0, lone, ".1.1. 1...1 .1.1."),
        ("B1/SLB", 0, lone, ".111. 11.11 .1.1."),
        ("B1/SLR", 0, lone, "1...1 ..... ..1.."),
        ("R2,C0,S,B1,NFC1", 0, lone, ".1.1. 1...1 .1.1."),
        ("B2o/SH", 0, "..... ..11. .....", "..1.. ..... ...1."),
        ("B2m/SH", 0, "..1.. ..... ...1.", "..... ..11. ....."),
        ("B2p/SH", 0, "..... .1.1. .....", "..... ..1.. ....."),
        (BILLIARDS, 0, lone, "..... ..... ...1."),
        (BILLIARDS, 1, lone, ".1... ..... ....."),
        (CRITTERS, 0, lone, lone),
        (CRITTERS, 1, lone, ".1... ..... ....."),
        (PARTICLES, 0, "..... ..f.. .....", "..2.. .1.4. ..8.."),
        ("B1/SV|B/S0V", 0, lone, "..1.. .1.1. ..1.."),
        ("B1/SV|B/S0V", 1, lone, lone),
        ("R1,C2,S,B1,NN|R1,C2,S0,B,NN", 0, lone, lone),
        ("W45", 0, lone, "..... ..1.. .2.2."),
        ("W45", 0, "..... .2.2. .....", "..... .2.2. .1111"),
        ("W129", 0, lone, "..... ..1.. .111."),
        ("b2s23d", 0, "..... ..11. .....", "..55. ..... ..55."),
        ("b2s23d", 0, "..... ..15. .....", "..... ..... ....."),
        ("b3s1dp", 0, "..... ..15. .....", "..... ..15. ....."),
        ("b3s1d", 0, "..... ..15. .....", "..... ..11. ....."),
        ("b2s1d0-1-2", 0, "..... 1.23. ....3", "..11. 2.2.1 ..1.3"),
        ("b1sf0k1l2", 0, "..... 21... ...1.", "..1.. 2..11 ...21"),
    ];
    for (text, generation, before, after) in cases {
        assert_eq!(stepped(text, generation, before), after, "{text} on {before}");
    }
}

#[test]
fn only_rules_that_lose_nothing_are_reversible() {
    for text in [BILLIARDS, CRITTERS, PARTICLES, &format!("{CRITTERS}:T6,8")] {
        assert!(rule(text).is_reversible() && rule(text).description().contains("backwards"), "{text}");
    }
    let cases = [
        ("Life", "only Margolus"),
        (SAND, "do not all differ"),
        (&format!("{BILLIARDS}|{SAND}"), "do not all differ"),
        (&format!("{BILLIARDS}:P8,8"), "is lost"),
    ];
    for (text, cause) in cases {
        assert!(!rule(text).is_reversible());
        assert!(reversed(&rule(text)).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_background_flashes_even_if_both_generations_have_one_table() {
    let tron = "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0";
    let filled = "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15";
    let flashes = [tron, "B01245/S0125", filled, "AntiLife", BILLIARDS];
    assert_eq!(
        flashes.map(|text| Parts::of(&rule(text)).background_flashes),
        [true, true, false, false, false]
    );
}

#[test]
fn other_programs_have_some_of_them() {
    for text in ["B2o/S2m34H", "B2/S1LE", BILLIARDS, PARTICLES, "B3/S23|B2/S", "b2s23d", "W45", "W129"] {
        assert_eq!(in_golly(&rule(text)), InGolly::Absent, "{text}");
    }
    assert_eq!(in_golly(&rule("B2/S01HT")), InGolly::Spelled("R1,C0,S0-1,B2,N3".to_owned()));
    assert_eq!(lifelib_name(&rule("2m/2om/3H")), Some("g3b2-ps2mh"));
    assert_eq!(lifelib_name(&rule("B2/S23/D")), Some("b2s23d"));

    let blocks = |grid: &str| Tiling::of(&rule(&format!("{BILLIARDS}{grid}"))).unwrap();
    assert!(blocks("").is_upright(false, false) && blocks("").in_generation(true).is_upright(true, true));
    assert!(blocks(":P10,8").is_upright(false, false) && blocks(":T10,8").is_upright(true, false));
}

#[test]
fn a_rule_file_that_is_named_after_a_spelling_still_counts() {
    struct Files;

    impl RuleFiles for Files {
        fn own(&self, _: &str) -> Result<Option<String>, String> {
            Ok(Some("@RULE Any\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n".to_owned()))
        }
    }

    let states =
        ["B2o_S2m34H", "W45", "History", "B3_S23"].map(|name| parse_with(name, &Files).unwrap().states());
    assert_eq!(states, [5, 5, 5, 2]);
}

#[test]
fn random_rules_of_each_family_keep_the_laws() {
    let permutation = |name: &'static str| {
        let numbers = Just((1..16).map(|number: u8| number.to_string()).collect::<Vec<_>>()).prop_shuffle();
        numbers.prop_map(move |numbers| format!("{name}0,{}", numbers.join(","))).boxed()
    };
    let families = [
        "B1?(2-?[omp])?(3-?[omp])?5?/S0?(2[omp])?(4-?[omp])?6?(/[3-5])?H",
        "B[0-3]{1,2}/S[0-3]{0,2}(/[3-5])?(HT|LE|LR)",
        "B[0-6]{1,3}/S[0-6]{0,3}(/[3-5])?L[VIOB]",
        "M(0|15)(,(1[0-5]|[0-9])){14},(0|15)(:T8,6)?",
        "B[1-4]{1,2}/S[0-4]{0,3}\\|B[1-4][ce]?/S[0-4]{0,3}(History)?",
        "R2,C0,S[0-3],B[1-4],NF(C[12])?(E[12])?(\\|R2,C0,S[0-3],B[1-4],NF)?",
        "b[1-4]{1,2}s[0-4]{0,3}f[0-3]{0,2}k[0-4]{0,2}l[0-4]{0,2}",
        "b[1-4](-?[ce])?s[0-4]{0,3}d(p?|[01]-[1-3](-[1-3])?)",
        "W(1?[0-9]|2[0-4])[13579]",
    ];
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(40) };
    for family in families.map(Strategy::boxed).into_iter().chain(["M", "2PCA4,"].map(permutation)) {
        let keeps_the_laws = |text: String| {
            laws::check(&text.parse().map_err(|_| TestCaseError::reject(text))?);
            Ok(())
        };
        TestRunner::new(config.clone()).run(&family, keeps_the_laws).unwrap();
    }
}
