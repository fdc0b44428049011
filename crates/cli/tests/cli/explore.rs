use crate::{lifeworks, lifeworks_in};

const BUDGET: &str = "--explore --timeout 1h --soups 100";

#[test]
fn a_report_draws_the_glider_and_its_json_holds_the_cells() {
    let text = lifeworks(&format!("rule 2,4,5/3 {BUDGET}")).out;
    for line in
        ["B. Is there a glider? yes, proved", "or settle? yes, by the evidence", "      O O O\n      . O O\n"]
    {
        assert!(text.contains(line), "{text}");
    }
    let json = lifeworks(&format!("rule 2,4,5/3 {BUDGET} --json")).json();
    assert_eq!(
        [&json["rule"], &json["verdict"], &json["criteria"]["glider"]["verdict"]],
        ["B3/S245", "likely", "proved"]
    );
    assert_eq!(json["trials"][6]["runs"], 100);
    let glider =
        lifeworks_in(".".as_ref(), "identify - --json", json["gliders"][0]["rle"].as_str().unwrap()).json();
    for key in ["apgcode", "name", "period", "dx", "dy", "speed"] {
        assert_eq!(glider[key], json["gliders"][0][key]);
    }
}

#[test]
fn several_rules_are_ranked() {
    let table = "\
Rank  Rule     A. Alike  B. Gliders   C. Fills settled  Soups settled  Gliders/1,000  Game of life
   1  B3/S245  yes       p7           10 of 10          100 of 100                 0  yes, by the evidence
   2  B4/S4    yes       none exists  10 of 10          100 of 100                 0  no, proved
";
    assert_eq!(lifeworks(&format!("rule B4/S4 2,4,5/3 {BUDGET}")).out, table);
    let results = lifeworks(&format!("rule B4/S4 2,4,5/3 {BUDGET} --json")).json()["results"].take();
    assert_eq!((&results[0]["rule"], &results[0]["rank"]), (&"B4/S4".into(), &2.into()));
    assert_eq!(lifeworks("rule life 23/36 --json").json()["results"][1]["name"], "HighLife");
    let refused = lifeworks("rule life WireWorld --explore --timeout 1h");
    assert_eq!((refused.status, refused.error.contains("birth and survival")), (2, true));
}
