//! Spellings, refusals and rule files.

use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, RuleError, RuleFiles, parse_with};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn every_spelling_has_a_canonical_form() {
    let cases = [
        (
            "B36/S23",
            &["b36s23", "23/36", "S32/B63", "B36_S23", " B36 / S23 ", "2,3/3,6", "high life", "23/B36"][..],
        ),
        ("B3/S23", &["2333", "Conway's Life", "B3/S2aceikn3"]),
        ("B2-a/S12", &["b2cekin/s21", "B2–a/S12", "just friends"]),
        ("B4aceikny/S", &["B4-qjrtwz"]),
        ("345/2/4", &["B2/S345/C4", "B2/S345/G4", "g4b2s345", "G4/B2/S345", "Star Wars"]),
        ("12/34/3H", &["b34/s12/3h"]),
        ("B456/S34L", &["3446L", "3,4/4,5,6l"]),
        ("B3X/S2YZL", &["2,11,12/3,10L"]),
        ("B346/S23P", &["2,3/3,4,6P"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5b34t45s34t58", "R5, C2, M1, S34..58, B34..45"]),
        ("R2,C4,S0,9-18,B4", &["g4r2b000008s03ff00z"]),
        ("R2,C0,S2-4,9,B3", &["R2,C2,S9,2,3-4,B3,NM"]),
        ("R2,C0,S2,B3:T4,4", &["R2,C0,S2,B3:T0,3"]),
        ("R2,C3,S2,B1,N@C00000H", &["r2,c3,s2,b1,n@c00000h"]),
        ("MAP+super", &["MAP+super=="]),
        ("MAPARYXfg/3", &["MAPARYXfg==/3"]),
        ("LifeHistory:T9,9", &["23/3history:t9"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        ("WireWorld", &["wire world"]),
        ("W110", &["w110"]),
        ("B3/S23:T20-3,10", &["Life:T20-23x10", ":T20-3,10"]),
        ("B3/S23:K20*+1,10", &["Life:K20*+4,10"]),
        ("B3/S23:K21,10*", &["Life:K21,10"]),
        ("B3/S23:S7", &["Life:S7,7"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([&canonical]) {
            assert_eq!(
                spelling.parse::<Rule>().map(|rule| rule.to_string()).as_deref(),
                Ok(canonical),
                "{spelling}"
            );
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("B39/S23", "counts 9"),
        ("B2/S7H", "only 6"),
        ("B1a/S", "only the letters ce"),
        ("B2a/S1V", "letters go only"),
        ("B3/S2/B4", "given twice"),
        ("23", "birth"),
        ("23/3/300", "256"),
        ("23/03/4", "B0"),
        ("B03/S23History", "flashes"),
        ("W256", "255"),
        ("MAPARYXfgA", "86, 22 or 6"),
        ("R501,C0,S1,B1", "500"),
        ("R1,C0,S9,B1", "0 to 8"),
        ("R2,C0,S1,B1,N@123", "6 hexadecimal"),
        ("R2,C0,S1,B1:K9,9", "plane"),
        ("B4/S456L:T9,8", "even"),
        ("Life:C0,5", "infinite"),
        ("Life:T3000000000", "2000000000"),
        ("HighLief", "did you mean HighLife"),
        ("Foo\u{1b}[2J", "\\u{1b}"),
        ("", "empty"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

/// The next state of the middle of nine digits in reading order, in base 36.
fn next(rule: &Rule, block: &str) -> u8 {
    Parts::of(rule).transition.next(Parity::default(), |dx, dy| {
        block.chars().nth((3 * dy + dx + 4) as usize).unwrap().to_digit(36).unwrap() as u8
    })
}

#[test]
fn each_family_gives_its_known_transitions() {
    let cases = [
        ("B2i/S", &[("010000010", 1), ("100000001", 0)][..]),
        ("B5y/S", &[("101101010", 1), ("111100100", 0)]),
        ("B2/SH", &[("100000001", 1), ("001000100", 0)]),
        ("B2/SV", &[("010100000", 1), ("110000000", 0)]),
        // Born only with S alive and the other five dead, which is entry 64 of a hexagonal table.
        ("MAPAAAAAAAAAACAAAAAAAAAAA", &[("000000010", 1), ("100000000", 0)]),
        ("W30", &[("100000000", 1), ("110000000", 0), ("110010000", 1)]),
        (
            "345/2/4",
            &[("110000000", 1), ("120000000", 0), ("000010000", 2), ("110020000", 3), ("110030000", 0)],
        ),
        ("B03/S23", &[("000000000", 0), ("100000000", 1), ("111000000", 0)]),
        // On a live background, the weights add up to 2 + 1 - 1; one dead cell of weight -1 makes that 3.
        ("R1,C0,S2,B0,NW219000000", &[("001000000", 1), ("000000000", 0), ("000010000", 1)]),
        ("LifeHistory", &[("135040000", 3), ("000050000", 4), ("116010000", 2), ("111060000", 6)]),
        (
            "LifeSuper",
            &[
                ("999000000", 9),
                ("9f9000000", 1),
                ("3ff000000", 15),
                ("fhh000000", 13),
                ("m000i0000", 22),
                ("fff600000", 15),
            ],
        ),
        (
            "LifeInvestigator",
            &[
                ("800000000", 1),
                ("112010000", 0),
                ("f11000000", 1),
                ("f44000000", 0),
                ("f44400000", 0),
                ("0000a0000", 11),
            ],
        ),
        ("B2/S1HHistory", &[("106010000", 1), ("160010000", 2)]),
        ("B2/SVInvestigator", &[("800000000", 0), ("080000000", 1)]),
        ("R1,C0,S,B1,N@80L:T6,8", &[("000000100", 1), ("100000000", 0)]),
        (
            "WireWorld",
            &[("100030000", 1), ("110030000", 1), ("111030000", 3), ("000010000", 2), ("000020000", 3)],
        ),
        (
            "JvN29",
            &[("000d00000", 1), ("000d90000", 13), ("000l90000", 0), ("000d70000", 25), ("000dp00a0", 25)],
        ),
        ("Nobili32", &[("0000r0000", 27), ("0a0dp90a0", 29)]),
        ("Hutton32", &[("000l00000", 9), ("0000d0000", 21), ("000d40000", 11)]),
    ];
    for (text, transitions) in cases {
        for &(block, expected) in transitions {
            assert_eq!(next(&text.parse().unwrap(), block), expected, "{text} on {block}");
        }
    }
}

#[test]
fn named_neighbourhoods_have_their_sizes_at_range_two() {
    for (letter, size) in "MNC2BD+X*#HA3L".chars().zip([24, 12, 20, 12, 12, 12, 8, 8, 16, 16, 18, 12, 6, 36])
    {
        let parses = |count: u32| format!("R2,C0,S{count},B1,N{letter}").parse::<Rule>().is_ok();
        assert!(parses(size) && !parses(size + 1), "N{letter}");
    }
}

#[test]
fn edges_are_joined_as_in_golly() {
    // The ring around a grid whose rows are ABCD, EFGH and IJKL, in reading order.
    let cases = [
        ("P4,3", "...... .. .. .. ......"),
        ("T4,3", "LIJKLI DA HE LI DABCDA"),
        ("T4+1,3", "KLIJKL DA HE LI ABCDAB"),
        ("T4,3+1", "HIJKLA LE DI HA LABCDE"),
        ("K4*,3", "ILKJIL DA HE LI ADCBAD"),
        ("K4*+1,3", "LKJILK DA HE LI DCBADC"),
        ("K4,3*", "DIJKLA LI HE DA LABCDI"),
        ("C4,3", "ALKJID LI HE DA IDCBAL"),
        ("S3", "AAEIC AI BJ CK ICGKK"),
    ];
    for (suffix, ring) in cases {
        let grid = Parts::of(&format!("Life:{suffix}").parse().unwrap()).grid;
        let outside = (-1..=3)
            .flat_map(|y| (-1..=i64::from(grid.width.unwrap())).map(move |x| (x, y)))
            .filter(|&(x, y)| !grid.contains(x, y));
        let seen: String = outside
            .map(|(x, y)| grid.resolve(x, y).map_or('.', |(x, y)| char::from(b'A' + (4 * y + x) as u8)))
            .collect();
        assert_eq!(seen, ring.replace(' ', ""), "{suffix}");
    }
}

struct OneFile(String);

impl RuleFiles for OneFile {
    fn own(&self, _: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.clone()))
    }
}

fn table(states: u32, neighbourhood: &str, symmetries: &str, body: &str) -> Result<Rule, RuleError> {
    let text = format!(
        "@RULE Test\r\n@TABLE\r\nn_states:{states}\r\nneighborhood:{neighbourhood}\r\nsymmetries:{symmetries}\r\n{body}"
    );
    parse_with("Test", &OneFile(text))
}

#[test]
fn a_table_takes_the_first_match_and_binds_repeated_variables() {
    let rule = table(
        4,
        "vonNeumann",
        "rotate4",
        "var a={1,2}\nvar b={a,3}\n0,a,0,a,0,a # opposite twins\n0,a,0,b,0,3\n120000",
    )
    .unwrap();
    let results = ["020000020", "000101000", "010000020", "000013000", "000012000", "330000000"]
        .map(|block| next(&rule, block));
    assert_eq!(results, [2, 1, 3, 1, 0, 0]);
}

#[test]
fn each_symmetry_gives_its_number_of_images() {
    let cases = [
        (
            "Moore",
            "0,1,2,0,0,0,0,0,0,1",
            &[
                ("none", 1),
                ("reflect_horizontal", 2),
                ("rotate4", 4),
                ("rotate8", 8),
                ("rotate4reflect", 8),
                ("rotate8reflect", 16),
                ("permute", 56),
            ][..],
        ),
        (
            "hexagonal",
            "0,1,2,0,0,0,0,1",
            &[("rotate2", 2), ("rotate3", 3), ("rotate6", 6), ("rotate6reflect", 12), ("permute", 30)],
        ),
        ("vonNeumann", "0,1,2,0,0,1", &[("reflect_horizontal", 2), ("rotate4reflect", 8), ("permute", 12)]),
        ("oneDimensional", "0,1,2,1", &[("none", 1), ("reflect", 2)]),
    ];
    for (neighbourhood, transition, symmetries) in cases {
        for &(symmetry, images) in symmetries {
            let rule = table(3, neighbourhood, symmetry, transition).unwrap();
            let block = |one, two| {
                (0..9)
                    .map(|at| {
                        if at == one {
                            '1'
                        } else if at == two {
                            '2'
                        } else {
                            '0'
                        }
                    })
                    .collect::<String>()
            };
            let pairs = (0..9)
                .flat_map(|one| (0..9).map(move |two| (one, two)))
                .filter(|&(one, two)| one != 4 && two != 4);
            assert_eq!(
                pairs.filter(|&(one, two)| next(&rule, &block(one, two)) == 1).count(),
                images,
                "{neighbourhood} {symmetry}"
            );
        }
    }
}

#[test]
fn a_tree_is_read_with_its_names_and_colours() {
    // Each cell copies its northern neighbour.
    let nodes = "1 0 0 0\n1 1 1 1\n1 2 2 2\n2 0 0 0\n2 1 1 1\n2 2 2 2\n3 3 3 3\n3 4 4 4\n3 5 5 5\n4 6 6 6\n4 7 7 7\n4 8 8 8\n5 9 10 11";
    let text = format!(
        "@RULE Fall\n@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=13\n{nodes}\n@NAMES\n2 sand\n@COLORS\n0 0 0 200 100 0\n1 9 8 7 dark"
    );
    let rule = parse_with("Fall", &OneFile(text)).unwrap();
    assert_eq!([next(&rule, "121111111"), next(&rule, "202222222")], [2, 0]);
    assert_eq!(
        (rule.state_name(2), rule.state_color(1), rule.state_color(2)),
        (Some("sand"), Some([9, 8, 7]), Some([200, 100, 0]))
    );
}

#[test]
fn a_fault_in_a_rule_file_names_its_line() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let explosive = format!("var a={{{all}}}\nvar b=a\nvar c=a\nvar d=a\n1,a,a,b,b,c,c,d,d,0");
    let cases = [
        ("\n0,1,1", "line 7: a transition has 10 entries"),
        ("0,q,0,0,0,0,0,0,0,1", "line 6: the variable \"q\""),
        ("0,256,0,0,0,0,0,0,0,1", "line 6: a state"),
        ("var a={1,2}\n0,1,0,0,0,0,0,0,0,a", "line 7: the result"),
        ("0,0,0,0,0,0,0,0,0,1", "empty space"),
        (&explosive, "line 10: variables and symmetries expand"),
    ];
    for (body, cause) in cases {
        let message = table(256, "Moore", "none", body).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn a_canonical_form_parses_to_itself(
        name in "[bB]?[0-8]{0,3}(-?[aceikn]{0,3})?[/,][sS]?[0-8]{0,3}(/[2-9])?[HVLP]?(History)?|R[12],C[0-4],(M[01],)?S[0-4](-[4-8])?,B[0-4],N[MNL*@W][0-9A-F]{0,2}",
        grid in "(:[PTKCS][0-9]{1,2}[*]?([+-][0-9])?(,[0-9][*]?)?)?",
    ) {
        if let Ok(rule) = format!("{name}{grid}").parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
        }
    }
}
