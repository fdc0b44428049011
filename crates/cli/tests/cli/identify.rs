use serde_json::json;

use crate::{lifeworks, lifeworks_in};

#[test]
fn the_json_has_the_fixed_keys() {
    let ship = lifeworks("identify 295p5h1v1 --json").json();
    for (key, value) in [
        ("kind", "spaceship"),
        ("name", "295P5H1V1"),
        ("period", "5"),
        ("dx", "-1"),
        ("dy", "-1"),
        ("speed", "c/5 diagonal"),
        ("certainty", "proved"),
    ] {
        assert_eq!(ship[key], value);
    }
    let ash = lifeworks("identify 3o$bo! --json").json();
    assert_eq!(
        [&ash["lifespan"], &ash["final_population"], &ash["objects"]],
        [&json!("9"), &json!("12"), &json!({"xp2_7": 4})]
    );
    let early = lifeworks("identify acorn --max-generations 100 --json").json();
    assert_eq!(
        [&early["kind"], &early["certainty"], &early["generations_watched"]],
        ["unknown", "observed", "100"]
    );
}

#[test]
fn a_speed_comes_with_its_working() {
    let text = lifeworks("identify LWSS").out;
    assert!(text.starts_with("lightweight spaceship: a spaceship of period 4, c/2 orthogonal."), "{text}");
    assert!(text.contains("2 cells in 4 generations is 2c/4 = c/2"), "{text}");
}

#[test]
fn what_grows_has_its_own_keys() {
    let rake = lifeworks("identify backrake --period 8 --json").json();
    assert_eq!(
        [&rake["kind"], &rake["rake"], &rake["apparent_period"]],
        [&json!("puffer"), &json!(["backward"]), &json!("8")]
    );
    assert_eq!(lifeworks("identify tubstretcher --json").json()["front"], json!(["c/4 diagonal"]));
    assert_eq!(
        lifeworks("identify gosper-gun --json").json()["other_names"],
        json!(["Gosper gun", "glider gun"])
    );
    assert!(lifeworks("identify space-rake").out.starts_with("space rake: a forward rake of period 20"));
    assert_eq!(lifeworks("identify glider --period 0").status, 2);
}

#[test]
fn a_name_from_the_lexicon_is_a_pattern() {
    let found = lifeworks("identify snake-dance --json").json();
    assert_eq!(
        [&found["name"], &found["period"], &found["finder"]],
        ["snake dance", "3", "Robert Wainwright"]
    );
    assert!(lifeworks("catalog snake dance").out.starts_with("snake dance: oscillator, period 3"));
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let outcome = lifeworks("identify xs4_33 missing.rle diehard");
    assert_eq!(outcome.out, "xs4_33: block: a still life\ndiehard: diehard: dies at generation 130\n");
    assert_eq!((outcome.status, outcome.error.contains("missing.rle")), (2, true));
    let json = lifeworks("identify missing.rle toad --json").json();
    assert!(json["results"][0]["error"].is_string() && json["results"][1]["period"] == "2");
}

#[test]
fn a_name_works_as_a_pattern_unless_a_file_has_it() {
    assert_eq!(lifeworks("run Gosper-Glider-Gun -g 30 --json").json()["population"], "41");
    assert_eq!(lifeworks("run glider --rule Life:P40,40 --json").json()["bounds"]["left"], "-1");
    assert!(lifeworks("run glidr").error.contains("did you mean \"glider\""));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("glider"), "2o$2o!").unwrap();
    assert_eq!(lifeworks_in(folder.path(), "identify glider --json", "").json()["name"], "block");
}

#[test]
fn the_catalogue_is_searched_and_drawn() {
    let names = |arguments: &str| {
        let json = lifeworks(&format!("catalog --json {arguments}")).json();
        json["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("summers --speed c/5"), ["295P5H1V1", "86P5H1V1"]);
    assert_eq!(names("--kind gun --period 30"), ["Gosper glider gun"]);
    assert_eq!(names("methuselahs Corderman"), ["acorn", "multum in parvo"]);
    assert!(lifeworks("catalog boat").out.contains("O O .\nO . O\n. O ."));
    assert!(lifeworks("catalog wekender").error.contains("did you mean \"weekender\""));
}

#[cfg(unix)]
#[test]
fn a_pasted_post_ends_at_the_first_control_d() {
    let mut terminal = crate::terminal::Terminal::start("identify -");
    terminal.wait_for("Ctrl-D");
    terminal.press("Is this known?\n[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]\n\x04");
    terminal.wait_for("glider: a spaceship");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn marks_do_not_hide_what_the_live_cells_are() {
    for rule in ["LifeHistory", "LifeSuper", "LifeHistory:T40,40"] {
        let report = lifeworks(&format!("identify glider --rule {rule} --max-generations 500 --json")).json();
        assert!(report["live_cells"].as_str().unwrap().starts_with("glider"), "{rule}: {report}");
    }
    let walled = lifeworks("identify 3A3$F! --rule LifeHistory --json").json();
    assert_eq!(walled.get("live_cells"), None);
}

#[test]
fn a_named_gun_hides_no_bystander() {
    let scene = lifeworks("pattern combine gosper-gun pulsar --at -100,-100").out;
    assert!(lifeworks_in(".".as_ref(), "identify -", &scene).out.contains("pulsar at"));
    let firing = lifeworks("run gosper-gun -g 200 -o -").out;
    assert!(!lifeworks_in(".".as_ref(), "identify -", &firing).out.contains("At first"));
}
