//! A rule of one's own: the picker's form, and pasted tables.

mod window;

use lifeworks::{Document, Pattern, Rule};
use serde_json::{Value, json};
use window::{Window, at, cells, read};

/// A table in which a lone cell becomes the given state.
fn table(name: &str, state: u8) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n")
}

fn use_table(window: &Window, text: &str) -> Vec<String> {
    window.attempt(json!({"do": "set_rule_table", "text": text})).unwrap()
}

fn set_rule(window: &Window, rule: &str) {
    window.act(json!({"do": "set_rule", "rule": rule}));
}

/// What the tab's lone cell becomes. The tab is then as before.
fn next_state(window: &Window) -> u8 {
    let state = window.go_to("1").cells().highest_state();
    window.just("reset");
    state
}

fn form(window: &Window, rule: &str) -> Value {
    window.ask(json!({"ask": "rule", "rule": rule, "theme": "light"}))["form"].take()
}

#[test]
fn each_drawn_letter_is_the_arrangement_that_it_names() {
    let choices = Window::on(Document::default()).ask(json!({"ask": "rules"}));
    let squares = choices["neighbourhoods"][0]["counts"].as_array().unwrap();
    let letters: Vec<_> = squares.iter().map(|count| count["letters"].as_array().unwrap()).collect();
    assert_eq!(
        letters.iter().map(|letters| letters.len()).collect::<Vec<_>>(),
        [0, 2, 6, 10, 13, 10, 6, 2, 0]
    );
    assert_eq!(letters[2][3], json!({"letter": "i", "cells": [[-1, 0], [1, 0]]}));
    for (count, letters) in letters.iter().enumerate() {
        for drawn in *letters {
            let around: Vec<(i64, i64)> = serde_json::from_value(drawn["cells"].clone()).unwrap();
            let gives_birth = |letter: &&Value| {
                let rule: Rule = format!("B{count}{}/S", letter["letter"].as_str().unwrap()).parse().unwrap();
                let later = window::after(&Document::new(Pattern::from_cells(around.clone()), rule), 1);
                !(&later & &cells("o!")).is_empty()
            };
            assert_eq!(letters.iter().filter(gives_birth).collect::<Vec<_>>(), [drawn]);
        }
    }
}

#[test]
fn the_form_shows_a_rule_only_if_it_can_hold_all_of_it() {
    let window = Window::on(Document::default());
    assert_eq!(
        form(&window, "B02-aceik/S1c8:T8,6"),
        json!({"suffix": "", "birth": ["0", "2n"], "survival": ["1c", "8"], "states": 2, "grid": ":T8,6"})
    );
    assert_eq!(
        form(&window, "1X/4Z/5L"),
        json!({"suffix": "L", "birth": ["4", "Z"], "survival": ["1", "X"], "states": 5, "grid": ""})
    );
    assert_eq!(form(&window, "B2-a/S")["birth"], json!(["2c", "2e", "2i", "2k", "2n"]));
    assert_eq!(["B/S", "B/SV", "B2/S34H"].map(|rule| form(&window, rule)["suffix"].take()), ["", "V", "H"]);
    assert_eq!(form(&window, "B2-m/SH")["birth"], json!(["2o", "2p"]));
    assert_eq!(
        ["B1/S1HT", "B1/S1LV", "1/1/3LE"].map(|rule| form(&window, rule)["suffix"].take()),
        ["HT", "LV", "LE"]
    );
    for rule in
        ["Critters", "alternlife", "b2s23d", "WireWorld", "Bosco", "B36/S23History", "W110", "MAPAAD//w"]
    {
        assert_eq!(form(&window, rule), Value::Null, "{rule}");
    }
}

#[test]
fn a_table_is_taken_however_it_was_copied() {
    let whole = table("Mine", 2);
    let after = |title: &str| whole.split_once(title).unwrap().1;
    let cases = [
        (format!("\u{feff}{}", whole.replace('\n', "\r\n")), "Mine"),
        (format!("Try this:\n[code]{whole}[/code]\nIt is nice."), "Mine"),
        (format!("```\n{whole}```\n"), "Mine"),
        (format!("x = 2, y = 1, rule = Mine\nAB!\n{whole}"), "Mine"),
        (format!("{whole}\nx = 2, y = 1, rule = Mine\nAB!\n"), "Mine"),
        (after("Mine\n").to_owned(), "Untitled"),
        (after("@TABLE\n").to_owned(), "Untitled"),
        (table("a/b:c.rule", 2), "a_b_c"),
        (table("b3s23", 2), "b3s23-2"),
        (table("Life", 2), "Life-2"),
        (table("Cheerios", 2), "Cheerios"),
    ];
    for (text, name) in cases {
        let window = Window::on(read("o!"));
        use_table(&window, &text);
        assert_eq!((window.document().rule().to_string().as_str(), next_state(&window)), (name, 2), "{text}");
    }
}

#[test]
fn a_fault_in_a_table_is_placed_in_what_was_pasted() {
    let window = Window::on(read("o!"));
    let refusal = |text: &str| window.attempt(json!({"do": "set_rule_table", "text": text})).unwrap_err().0;
    let faulty = table("Mine", 9);
    for (text, line) in [
        (faulty.clone(), 6),
        (format!("Look:\n\n{faulty}"), 8),
        (faulty.replace("@RULE Mine\n@TABLE\n", ""), 4),
    ] {
        let cause = refusal(&text);
        assert!(cause.starts_with(&format!("line {line}: ")) && cause.ends_with("\n1,0,0,0,0,9"), "{cause}");
    }
    for text in ["", "B3/S23", "@RULE Mine\n@COLORS\n1 0 0 0"] {
        assert!(refusal(text).contains("no rule table"), "{text}");
    }
    assert_eq!(*window.document().rule(), Rule::default());
}

#[test]
fn a_changed_table_is_another_rule() {
    let window = Window::on(read("o!"));
    assert!(use_table(&window, &table("Mine", 2)).is_empty());
    assert_eq!(next_state(&window), 2);
    assert!(use_table(&window, &table("Mine", 3))[0].contains("is called Mine-2"));
    assert_eq!(next_state(&window), 3);
    assert!(use_table(&window, &table("Mine-2", 0))[0].contains("is called Mine-3"));
    use_table(&window, &table("Mine", 2));
    assert_eq!((window.document().rule().name(), next_state(&window)), (Some("Mine"), 2));

    // The engine that ran the first is still there, after a rule that was never run.
    for first in [window.document(), read("o!").with_rule("WireWorld".parse().unwrap())] {
        let (name, reopened) = (first.rule().to_string(), Window::on(first));
        assert_eq!(next_state(&reopened), 2);
        set_rule(&reopened, "Life");
        use_table(&reopened, &table(&name, 3));
        assert_eq!(next_state(&reopened), 3);
    }
}

#[test]
fn a_table_is_saved_and_restored_with_its_pattern_and_takes_a_grid() {
    // An edited pattern from the catalogue loses its credit, and must not lose the table with it.
    let window = Window::on(read("block"));
    set_rule(&window, "Life:T20,20");
    use_table(&window, &table("Mine", 2));
    window.draw("pen", &[at(5, 5)]);
    let autosave = window.editor.autosaves()[0].1.to_bytes().unwrap();
    for later in [Window::on(window.document()), Window::restored(&autosave).unwrap()] {
        assert_eq!(later.document().rule().to_string(), "Mine:T20,20");
        assert_eq!(later.ask(json!({"ask": "rules"}))["table"], table("Mine", 2));
        set_rule(&later, "Life");
        set_rule(&later, "Mine:P30,30");
        assert_eq!((later.document().rule().to_string().as_str(), next_state(&later)), ("Mine:P30,30", 2));
    }
}
