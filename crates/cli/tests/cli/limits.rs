//! Time, memory and threads are held to, and what a limit costs is said.

use serde_json::json;

use crate::lifeworks;

#[test]
fn identify_gives_up_within_a_generation_and_says_so() {
    // One generation of the whole soup takes minutes.
    let slow = "soup:150x150 --rule R150,C0,S2-3000,B1-40000,NC --engine reference --timeout 100ms";
    let report = lifeworks(&format!("identify {slow} --json")).json();
    assert_eq!([&report["kind"], &report["generations_watched"]], ["unknown", "0"]);
    assert_eq!(report["cut_short"]["search"], "time");
    assert!(lifeworks(&format!("identify {slow}")).out.contains("Cut short  too little time for the search"));
    assert!(lifeworks(&format!("identify block {slow}")).error.contains("soup:150x150: too little time"));
}

#[test]
fn identify_keeps_its_verdict_when_the_figures_do_not_fit() {
    let report =
        lifeworks("identify soup:400x400 --rule B/S012345678 --memory 20M --timeout 1h --json").json();
    assert_eq!([&report["kind"], &report["certainty"]], ["still life", "proved"]);
    assert_eq!((&report["cut_short"]["statistics"], report.get("statistics")), (&json!("memory"), None));
    assert_eq!(lifeworks("identify pulsar --memory 20M --timeout 1h --json").json().get("cut_short"), None);
}

#[test]
fn a_picture_or_a_plot_that_would_not_fit_in_memory_is_refused() {
    for large in [
        "render soup:1500x1500 --cell-size 4 --format png",
        "render soup:1500x1500 --cell-size 1 --color age -g 1 --format gif",
        "render soup:1900x1900 --cell-size 1 --format svg",
        "plot glider -g 1e6 --samples 1e6 --format csv",
        "plot glider -g 2^60000 --format csv",
    ] {
        let outcome = lifeworks(&format!("{large} --memory 20M -o -"));
        assert_eq!((outcome.status, outcome.out.as_str()), (3, ""), "{large}");
        assert!(outcome.error.contains("the limit is 20 MiB; allow more with --memory"), "{}", outcome.error);
    }
    for usual in ["render acorn -g 100 --format svg", "plot acorn -g 100 --samples 1e6 --format csv"] {
        assert_eq!(lifeworks(&format!("{usual} --memory 1M -o -")).status, 0, "{usual}");
    }
}

#[test]
fn any_number_of_threads_may_be_asked_for() {
    for command in ["run soup:300x300 -g 100", "census --seed a --soups 20", "identify r-pentomino"] {
        let [many, one] =
            ["100000", "1"].map(|count| lifeworks(&format!("{command} --threads {count} --json")).json());
        assert!(["population", "objects"].iter().all(|&key| many[key] == one[key]), "{command}");
    }
}
