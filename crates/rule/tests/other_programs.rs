//! Rules as other programs name and write them.

use lifeworks_rule::peers::lifelib_name;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, RuleFiles, parse_with, spelling_note};

struct OneFile(String);

impl RuleFiles for OneFile {
    fn own(&self, _: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.clone()))
    }
}

/// What a cell becomes under each way to fill its block with states 0 and 1.
fn outcomes(rule: &Rule) -> Vec<u8> {
    let next = |bits: u16| {
        Parts::of(rule).transition.next(Parity::default(), |x, y| (bits >> (3 * y + x + 4) & 1) as u8)
    };
    (0..512).map(next).collect()
}

#[test]
fn a_hyphen_that_joins_no_words_is_part_of_a_name() {
    let spelled = |name: &str| name.parse::<Rule>().map(|rule| rule.to_string()).ok();
    assert_eq!(spelled("Conway--").as_deref(), Some("B3/S2-ei3"));
    assert_eq!(spelled("high-life").as_deref(), Some("B36/S23"));
    assert_eq!(spelled("LeapLifeHistory").as_deref(), Some("B2n3/S23-qHistory"));
    assert_eq!(["Life-", "-Life", "HighLife--", "Life_"].map(spelled), [const { None }; 4]);
}

#[test]
fn a_spelling_that_means_another_rule_elsewhere_is_noted() {
    let note = |text: &str| spelling_note(text, &text.parse().unwrap()).unwrap_or_default();
    assert!(note("4555").contains("3D") && note("5766:T9,9").contains("3D"));
    assert!(note("bugs").contains("B3567/S15678"));
    assert_eq!(["2333", "4644L", "45/5", "Life"].map(note), [""; 4]);
    assert!("3D4,5/5".parse::<Rule>().unwrap_err().to_string().contains("three dimensions"));
}

#[test]
fn rules_have_lifelibs_names() {
    let cases = [
        ("Life", Some("b3s23")),
        ("23/3/2", Some("b3s23")),
        ("R1,C0,M1,S3..4,B3..3,NM", Some("b3s23")),
        ("B2-a/S12", Some("b2-as12")),
        ("B2/S34H", Some("b2s34h")),
        ("345/2/4", Some("g4b2s345")),
        ("12/34/3H", Some("g3b34s12h")),
        ("Bosco", Some("r5b34t45s34t58")),
        ("R5,C3,S33-57,B34-45", Some("g3r5b34t45s34t58")),
        ("R2,C0,S0,5,B7-8,11", Some("r2b0004c0s000010z")),
        ("R8,C0,S9,B9", None),
        ("B456/S34L", None),
    ];
    for (rule, name) in cases {
        assert_eq!(lifelib_name(&rule.parse().unwrap()), name, "{rule}");
        let read_back = name.map(|name| name.parse::<Rule>().unwrap());
        assert_eq!(read_back.as_ref().and_then(lifelib_name), name);
    }
}

#[test]
fn a_table_may_have_trailing_words_and_repeated_settings() {
    let table =
        |body: &str| outcomes(&parse_with("T", &OneFile(format!("@RULE T\n@TABLE\n{body}"))).unwrap());
    let clean = table("n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2");
    let untidy = [
        "n_states:3 states\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2 birth, from the north",
        "n_states:3;\nneighborhood:vonNeumann\nsymmetries:none\n010002 birth: north",
        "n_states:2\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2;\nsymmetries:none",
        "N_States:3\nNeighborhood:vonNeumann\nSymmetries:none\nVAR a={1}\n0,a,0,0,0,2",
    ];
    for body in untidy {
        assert_eq!(table(body), clean, "{body}");
    }
}

#[test]
fn a_file_of_colours_alone_dresses_a_known_rule() {
    let colours = OneFile("@RULE WireWorld\n@COLORS\n1 9 8 7".to_owned());
    let dressed = parse_with("WireWorld", &colours).unwrap();
    assert_eq!((dressed.states(), dressed.state_color(1)), (4, Some([9, 8, 7])));
    assert!(parse_with("Unheard", &colours).unwrap_err().to_string().contains("no @TABLE or @TREE"));
}

#[test]
fn a_hexagonal_map_with_states_is_in_reading_order() {
    // Only entry 64 is set, whose one live cell is the first in the order.
    let births = |suffix: &str| {
        let outcomes = outcomes(&format!("MAPAAAAAAAAAACAAAAAAAAAAA{suffix}").parse().unwrap());
        (0..9).filter(|place| outcomes[1 << place] == 1).collect::<Vec<_>>()
    };
    assert_eq!(["/3", "History", ""].map(births), [[0], [0], [7]]);
}
