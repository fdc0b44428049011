//! Rules by name.

use lifeworks_rule::{Rule, RuleFiles, parse_with, spelling_note, well_known_names};

fn spelled(name: &str) -> String {
    name.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

fn note(name: &str) -> String {
    spelling_note(name, &name.parse().unwrap()).unwrap_or_default()
}

#[test]
fn a_name_may_look_like_a_spelling_or_hold_a_colon() {
    let cases = [
        ("Wolfram 110", "W110"),
        ("brain_5", "/2/5"),
        ("9:43 at Knight", "237/34578/4"),
        ("9:43 at knight:T20,20", "237/34578/4:T20,20"),
        ("2333:T20,20", "B3/S23:T20,20"),
        ("Vote 4/5", "B4678/S35678"),
        ("Cheerios History", "B35678/S34567History"),
        ("Conway--Super", "B3/S2-ei3Super"),
        ("Conway-- Super", "B3/S2-ei3Super"),
    ];
    for (name, spelling) in cases {
        assert_eq!(spelled(name), spelling, "{name}");
    }
}

#[test]
fn of_names_that_differ_only_in_case_or_spaces_the_closest_wins() {
    assert!(spelled("BoatLife").starts_with("B3-knqy/") && spelled("boatLife").starts_with("B3ainqy4"));
    assert_eq!(spelled("simpleinversefire"), "B2-ak4568/S156ak78");
    assert!(spelled("simple inverse fire").ends_with("NW515101515"));
}

#[test]
fn a_name_with_two_meanings_keeps_ours_and_is_noted() {
    let cases = [
        ("Bugs", "R5,C0,M1,S34..58,B34..45,NM", "LifeViewer gives that name to B3567/S15678"),
        ("Majority", "R4,C0,M1,S41..81,B41..81,NM", "LifeViewer gives that name to B45678/S5678"),
        ("HexLife", "B2/S34H", "LifeViewer gives that name to B3o/S234-o6H"),
        ("HexLifeHistory:T9,9", "B2/S34HHistory:T9,9", "HexLife is taken to be B2/S34H"),
        ("hex-life", "B2/S34H", "LifeViewer gives that name to B3o/S234-o6H"),
        ("Hex Life:T8,8", "B2o3m56/S2-p4oH:T8,8", "as in LifeViewer; HexLife is B2/S34H"),
        ("InverseLife", "B0123478/S01234678", "LifeViewer gives that name to B012345678/S34678"),
        ("Gnarl", "B1/S1", "Golly's manual gives that name to R1,C0,M1,S1..1,B1..1,NN"),
    ];
    for (name, spelling, words) in cases {
        assert_eq!(spelled(name), spelling);
        assert!(note(name).contains(words), "{name}");
    }
    assert_eq!(["Bugs R3", "Cheerios", "B2/S34H"].map(note), [""; 3]);
}

#[test]
fn each_name_that_is_listed_is_shown_for_its_rule() {
    let names: Vec<_> = well_known_names().filter(|name| *name != "LifeHistory").collect();
    assert!(names.contains(&"Critters"));
    for name in names {
        assert_eq!(name.parse::<Rule>().unwrap().name(), Some(name));
    }
}

#[test]
fn any_rule_file_wins_over_a_further_name() {
    struct Files {
        is_own: bool,
    }
    const TABLE: &str = "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    impl RuleFiles for Files {
        fn own(&self, _: &str) -> Result<Option<String>, String> {
            Ok(self.is_own.then(|| TABLE.to_owned()))
        }

        fn installed(&self, _: &str) -> Result<Option<String>, String> {
            Ok(Some(TABLE.to_owned()))
        }
    }
    for name in ["Simple", "15Life", "ArrowHistory", "Sand", "Critters"] {
        for is_own in [true, false] {
            assert_eq!(parse_with(name, &Files { is_own }).unwrap().to_string(), name);
        }
    }
}

#[test]
fn a_rare_name_is_suggested_without_losing_the_advice_about_rule_files() {
    let message = "Cherios".parse::<Rule>().unwrap_err().to_string();
    assert!(message.contains("did you mean Cheerios?") && message.ends_with("with --rules"), "{message}");
}
