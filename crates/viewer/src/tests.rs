use super::*;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn open(script: &str, cells: &str) -> Player {
    Stage::new("auto", 64).unwrap().open(&format!("#C [[ {script} ]]\n{cells}"), None).unwrap()
}

fn at(player: &mut Player, generation: impl ToString) -> Status {
    while !player.advance(&generation.to_string(), 5).unwrap() {}
    player.status()
}

fn populations<const N: usize>(player: &mut Player, generations: [u32; N]) -> [u32; N] {
    generations.map(|generation| at(player, generation).population.parse().unwrap())
}

#[test]
fn it_goes_to_any_generation_in_any_order() {
    let mut player = open("", GLIDER);
    let far = at(&mut player, format!("4{}", "0".repeat(30)));
    assert_eq!(far.bounds[0], format!("1{}", "0".repeat(30)));
    assert_eq!(at(&mut player, 8).bounds, ["2", "2", "4", "4"]);
    assert_eq!(player.sample("2", "2", 3, 3, 0).unwrap(), [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    assert!(player.text().unwrap().ends_with("bo$2bo$3o!\n"));
}

#[test]
fn timed_pastes_are_made_on_the_way_there_and_undone_on_the_way_back() {
    let mut player = open("RECIPE twice 5 5 PASTET 10 twice PASTEMODE XOR PASTE 2o$2o! -20 0", GLIDER);
    assert_eq!(populations(&mut player, [9, 10, 15, 100, 19, 14, 0, 20]), [5, 9, 5, 9, 5, 9, 5, 9]);
    assert_eq!((player.facts.ignored_pastes, player.facts.notes.len()), (0, 0));
}

#[test]
fn a_repeated_paste_drifts_until_its_last_generation() {
    let mut player = open("PASTET EVERY 2 0 1000 PASTEDELTA 0 5 PASTE 2o$2o! -20 0", GLIDER);
    assert_eq!(populations(&mut player, [0, 1, 2, 5000, 999, 3]), [9, 9, 13, 2009, 2005, 13]);
}

#[test]
fn a_copy_goes_on_as_the_original_does() {
    let mut player = open("PASTET EVERY 4 PASTEMODE XOR PASTE 2o$2o! -20 0", GLIDER);
    at(&mut player, 8);
    let mut copy = Stage::new("auto", 64).unwrap().open(&player.text().unwrap(), None).unwrap();
    assert_eq!(populations(&mut copy, [8, 12, 16]), [9, 5, 9]);
}

#[test]
fn pastes_that_cannot_be_made_are_counted() {
    let player = open("PASTE RANDCELLS 5 5 PASTET EVERY 0 PASTE o! PASTET 3 PASTEMODE NAND PASTE o!", GLIDER);
    assert_eq!((player.facts.ignored_pastes, player.status().population), (3, "5".to_owned()));
}

#[test]
fn a_paste_that_would_mix_states_stops_the_run_every_time() {
    let mut player = open("PASTET 4 PASTE C!", "x = 2, y = 1, rule = WireWorld\n2C!");
    for _ in 0..2 {
        let outcome = std::iter::repeat_with(|| player.advance("9", 5)).find(|outcome| *outcome != Ok(false));
        assert_eq!(outcome, Some(Err("the PASTE at generation 4 would mix two states in a cell".to_owned())));
        assert_eq!(player.status().generation, "0");
    }
}
