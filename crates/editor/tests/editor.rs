//! The editor, through the same messages that a window sends.

mod window;

use lifeworks::{BigInt, Control, Document, Pattern};
use lifeworks_editor::{Coordinates, Refusal};
use serde_json::{Value, json};

use crate::window::{GLIDER, Window, after, at, cells, read};

#[test]
fn a_stroke_has_no_gaps_and_erases_if_it_starts_on_a_live_cell() {
    let window = Window::on(Document::default());
    assert_eq!(window.draw("pen", &[at(0, 0), at(4, 2)]).cells(), cells("o$b2o$3b2o!"));
    assert_eq!(window.draw("pen", &[at(1, 1), at(9, 1)]).cells(), cells("o2$3b2o!"));
    assert_eq!(window.draw("rectangle", &[at(3, 2), at(0, 0)]).cells(), cells("4o$o2bo$5o!"));
    let hexagons = Window::on(read("x = 0, y = 0, rule = B2/S34H\n!"));
    assert_eq!(hexagons.draw("line", &[at(2, 0), at(0, 2)]).cells(), cells("b2o$2o$o!"));
}

#[test]
fn a_random_fill_has_its_density_and_a_limit() {
    let window = Window::on(Document::default());
    let population = window.draw("random", &[at(0, 0), at(99, 99)]).cells().population();
    assert!((2800u32.into()..3200u32.into()).contains(&population), "{population}");
    window.select(at(0, 0), at(5000, 5000));
    assert!(window.attempt(json!({"do": "fill", "percent": 50, "state": 1})).unwrap_err().0.contains("2^24"));
}

#[test]
fn going_back_shows_what_happened_and_running_on_leaves_later_edits_behind() {
    let start = read("b2o$2o$bo!");
    let window = Window::on(start.clone());
    let edited = window.go_to("10").draw("line", &[at(-9, 9), at(9, 9)]).document();
    window.go_to("20");
    for (notch, expected) in [(4, after(&start, 4)), (15, after(&edited, 5)), (9, after(&start, 9))] {
        assert_eq!(window.act(json!({"do": "scrub", "notch": notch})).cells(), expected);
    }
    assert_eq!(window.go_to("+6").cells(), after(&start, 15));
    assert_eq!(window.just("undo").just("undo").cells(), after(&edited, 10));
    assert_eq!(window.just("reset").cells(), *start.pattern());
}

#[test]
fn any_series_of_changes_is_undone_and_redone_exactly() {
    let mut random = fastrand::Rng::with_seed(7);
    let window = Window::on(read("soup:12x12"));
    let mut history = vec![window.document()];
    for _ in 0..120 {
        window.select(at(2, 1), at(8, 10));
        match random.u8(..7) {
            0 => window.draw("pen", &[at(random.i8(-9..20), random.i8(-9..20)), at(5, 5)]),
            1 => window.go_to(&random.u8(..60).to_string()),
            2 => window.just("reset"),
            3 => window.act(json!({"do": "turn", "turning": "clockwise"})),
            4 => window.act(json!({"do": "advance", "outside": random.bool()})),
            5 => window.act(json!({"do": "clear", "outside": false})),
            _ => window.paste(GLIDER, at(-3, 3)).just("place"),
        };
        history.push(window.document());
    }
    for earlier in history.iter().rev().skip(1) {
        assert_eq!(window.just("undo").document(), *earlier);
    }
    for later in &history[1..] {
        assert_eq!(window.just("redo").document(), *later);
    }
}

#[test]
fn each_paste_mode_combines_in_its_own_way() {
    for (mode, expected) in [("or", "4obo!"), ("xor", "ob2obo!"), ("copy", "2obobo!"), ("and", "2o3bo!")] {
        let window = Window::on(read("3o2bo!"));
        window.paste("obo!", at(2, 0)).act(json!({"do": "paste_mode", "mode": mode}));
        assert_eq!(window.just("place").cells(), cells(expected), "{mode}");
    }
}

#[test]
fn a_selection_is_moved_and_turned_far_from_the_origin() {
    let far = BigInt::from(3) << 200u8;
    let window =
        Window::on(Document::default().with_state(cells(GLIDER).translated(far.clone(), -&far), 0u8));
    window.just("select_all").act(json!({"do": "turn", "turning": "left_right"}));
    assert_eq!(window.cells(), cells("bo$o$3o!").translated(far.clone(), -&far));
    window
        .act(json!({"do": "lift_selection", "at": at(&far, -&far)}))
        .act(json!({"do": "carry", "to": at(1, 0)}));
    assert_eq!(window.just("place").cells(), cells("2bo$bo$b3o!"));
}

#[test]
fn a_ship_still_flies_after_any_turn_or_move_whatever_its_tiles() {
    for (name, turns) in
        [("glider", 4), ("hexagonal glider", 6), ("triangular glider 3446", 6), ("Cairo glider", 4)]
    {
        let window = Window::on(read(name));
        let mut speeds = Vec::new();
        for turning in
            ["clockwise"].repeat(turns).into_iter().chain(["left_right", "top_bottom", "anticlockwise"])
        {
            window.just("select_all").act(json!({"do": "lift_selection", "at": at(0, 0)}));
            window
                .act(json!({"do": "turn", "turning": turning}))
                .act(json!({"do": "nudge", "dx": 1, "dy": 0}));
            let identity = lifeworks::Identifier::new().identify(&window.just("place").document()).unwrap();
            assert_eq!(identity.name.as_deref(), Some(name), "{turning}");
            speeds.push(identity.displacement);
        }
        assert!((1..turns).all(|turn| !speeds[..turn].contains(&speeds[turn])), "{name}: {speeds:?}");
    }
}

#[test]
fn an_object_is_picked_up_whole_and_stepped_either_way() {
    let scene = "9bo$10bo$8b3o5$2o$2o!";
    let window = Window::on(read(scene));
    window.act(json!({"do": "lift_object", "at": at(9, 1)})).act(json!({"do": "phase", "by": -5}));
    assert_eq!(after(&window.just("place").document(), 5), cells(scene));

    let window = Window::on(read("b2o$2o$bo!"));
    window.act(json!({"do": "lift_object", "at": at(1, 1)})).act(json!({"do": "phase", "by": 1}));
    assert!(window.attempt(json!({"do": "phase", "by": -2})).unwrap_err().0.contains("repeats"));
    assert_eq!(window.just("drop").cells(), cells("b2o$2o$bo!"));
}

#[test]
fn the_object_under_the_pointer_is_the_whole_of_it() {
    let object = |window: &Window, x, y| window.ask(json!({"ask": "object", "at": at(x, y)}));
    let pulsar = Window::on(read("pulsar"));
    assert_eq!(object(&pulsar, 2, 0)["name"], "pulsar");
    assert_eq!(object(&pulsar, 2, 0)["area"], json!([at(0, 0), at(12, 12)]));
    assert_eq!(object(&pulsar, 30, 0), Value::Null);
    let gun = Window::on(read("gosper gun"));
    gun.paste("2o$2o!", at(0, -6)).just("place").go_to("1000");
    assert_eq!(object(&gun, 0, -6)["name"], "block");
    assert_eq!(object(&gun, 0, 4)["facts"], "gun, period 30");
}

#[test]
fn ages_fates_and_counts_are_exact_after_a_leap() {
    let window = Window::on(read("2o$2o3$4b3o!"));
    window.go_to("1001");
    let layer = |look: Value, index: usize| window.frame(look).1.swap_remove(index);
    let spots = |layer: Vec<u8>| [layer[0], layer[3 * 8 + 5], layer[4 * 8 + 5], layer[4 * 8 + 4]];
    assert_eq!(spots(layer(json!({}), 0)), [1, 1, 1, 0]);
    assert_eq!(spots(layer(json!({"changes": true}), 1)), [3, 2, 3, 1]);
    assert_eq!(spots(layer(json!({"coloring": "age"}), 0)), [32, 1, 32, 0]);
    assert_eq!(spots(layer(json!({"coloring": "fate"}), 0)), [3, 1, 3, 2]);
    assert_eq!(spots(layer(json!({"counts": true}), 1)), [3, 1, 2, 3]);
}

#[test]
fn a_reason_counts_the_rules_own_neighbours_across_joined_edges() {
    let why = |text: &str, x: i32, y: i32| {
        Window::on(read(text)).ask(json!({"ask": "cell", "at": at(x, y)}))["why"].take()
    };
    let edge = |grid: &str| format!("x = 6, y = 6, rule = B3/S23:{grid}6,6\n2$o$o$o!");
    assert_eq!(why(&edge("T"), 2, 0), "Dead with 3 live neighbours, so it is born");
    assert_eq!(why(&edge("P"), 2, 0), "Dead with 0 live neighbours, so it stays dead");
    assert_eq!(why(&edge("P"), 3, 0), Value::Null);
    let counts = Window::on(read(&edge("T"))).frame(json!({"counts": true})).1.swap_remove(1);
    assert_eq!(counts[..5], [0, 0, 3, 0, 0]);
    let full = |rule: &str| format!("x = 3, y = 3, rule = {rule}\n3o$3o$3o!");
    assert_eq!(why(&full("B2/S34H"), 1, 1), "Alive with 6 live neighbours, so it dies of overcrowding");
    assert_eq!(why(&full("B2/S4V"), 1, 1), "Alive with 4 live neighbours, so it survives");
}

#[test]
fn a_new_rule_says_what_it_leaves_out_and_can_be_undone() {
    let start = read("x = 9, y = 1, rule = /2/3\nAB6.A!");
    let window = Window::on(start.clone());
    let notes = window.attempt(json!({"do": "set_rule", "rule": "B3/S23:P8,8"})).unwrap();
    assert_eq!((window.cells(), notes.len()), (cells("o!"), 2));
    assert_eq!(window.just("undo").document(), start);
}

#[test]
fn cells_copied_under_a_rule_that_only_their_file_has_can_be_pasted() {
    let rule = "@RULE Stays\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    let window = Window::on(read(&format!("x = 2, y = 1, rule = Stays\nAB!\n{rule}")));
    window.paste("x = 2, y = 1, rule = Stays\nBA!", at(2, 0)).just("place");
    assert_eq!(window.cells(), cells("x = 4, y = 1, rule = /2/3\nA2BA!"));
}

#[test]
fn a_paste_that_names_no_rule_takes_the_tabs() {
    let pasted_on_blank = |rule: &str, text: &str| {
        let mut window = Window::on(Document::default().with_rule(rule.parse().unwrap()));
        let reply = window.editor.paste(
            text.as_bytes(),
            &Default::default(),
            window.tab,
            Coordinates::try_from(at(0, 0)).unwrap(),
        )?;
        window.tab = reply.tab.unwrap();
        Ok::<_, Refusal>(window.document().rule().to_string())
    };
    for text in ["xp12_387", "hashsoup:C1:a1", "2o!", "x = 2, y = 1\n2o!", ".O\nO.\n"] {
        assert_eq!(pasted_on_blank("B2/S35H:T64,64", text).unwrap(), "B2/S35H:T64,64", "{text}");
    }
    for text in ["glider", "x = 2, y = 1, rule = Life\n2o!", "#r 23/3\n2o!"] {
        assert_eq!(pasted_on_blank("B2/S35H", text).unwrap(), "B3/S23", "{text}");
    }
    assert_eq!(pasted_on_blank("/2/3", "x = 2, y = 1\nAB!").unwrap(), "/2/3");
    assert!(pasted_on_blank("Life", "x = 2, y = 1\nAB!").unwrap_err().0.contains("state 2"));
    assert!(
        pasted_on_blank("Life", "x = 2, y = 1, rule = B3/S23:X\n2o!").unwrap_err().0.contains("bad rule")
    );
}

#[test]
fn a_grid_as_large_as_the_board_is_pasted_in_place() {
    for (grid, width, height) in [("P19,19", 19, 19), ("T6,5", 6, 5), ("K4*,7", 4, 7)] {
        let start = read(&format!("x = 3, y = 1, rule = B3/S23:{grid}\n3o!"));
        let window = Window::on(start.clone());
        let as_text = || {
            let file = window.editor.export(window.message(json!({"make": "board"})), &Control::new());
            String::from_utf8(file.unwrap()).unwrap()
        };
        let rows = |live: &[(i64, i64)], width: i64| -> String {
            let cell = |x, y| if live.contains(&(x, y)) { "O" } else { "." };
            (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect::<Vec<_>>().join(" ") + "\n").collect()
        };
        for live in [&[(1, 0), (2, 1)][..], &[(width - 1, height - 1)], &[]] {
            let board = rows(live, width);
            for text in [board.clone(), board.replace(' ', ""), format!("Generation 0\r\n{board}\r\n")] {
                window.paste(&text, at(1, 1));
                let expected = Pattern::from_cells(live.iter().copied());
                assert_eq!(window.cells(), expected.translated(-width / 2, -height / 2), "{text}");
                assert_eq!(as_text(), board);
                assert_eq!(window.just("undo").document(), start);
            }
        }
        window.paste(&rows(&[(1, 1)], width - 1), at(0, 0));
        assert_eq!(window.frame(json!({})).0["floating"]["isPasted"], true);
        assert_eq!(window.document(), start);
    }
}

#[test]
fn an_edit_drops_the_catalogues_credit_but_not_a_users_comments() {
    let window = Window::on(read("glider"));
    assert_eq!(window.draw("pen", &[at(9, 9)]).document().author(), None);
    assert_eq!(window.just("undo").document().author(), Some("Richard Guy"));
    let own = Window::on(read("#N glider\n#O me\n#C Mine.\nbo$2bo$3o!"));
    assert_eq!(own.draw("pen", &[at(9, 9)]).document().author(), Some("me"));
}

#[test]
fn an_autosave_keeps_the_start_the_last_edit_and_the_present() {
    let start = read("gosper gun");
    let window = Window::on(start.clone());
    assert!(window.editor.autosaves().is_empty());
    let edited = window.go_to("7").draw("pen", &[at(-90, 5), at(-88, 5)]).document();
    window.go_to("2^70");
    let later = Window::restored(&window.editor.autosaves()[0].1.to_bytes().unwrap()).unwrap();
    assert_eq!(later.document(), window.document());
    assert_eq!(later.go_to("7").document(), edited);
    assert_eq!(later.just("reset").document(), start);
}

#[test]
fn a_circuit_keeps_its_labels_and_inputs_through_an_autosave() {
    let mut window = Window::on(Document::default());
    window.tab = window
        .editor
        .perform(window.message(json!({"do": "open_circuit", "text": "a and not b"})))
        .unwrap()
        .tab
        .unwrap();
    window.editor.perform(window.message(json!({"do": "flip_input", "input": 1}))).unwrap();
    window.go_to("1e6");
    let later = Window::restored(&window.editor.autosaves()[0].1.to_bytes().unwrap()).unwrap();
    let circuit = later.frame(json!({})).0["circuit"].take();
    let values = ["/inputs/0/value", "/inputs/1/value", "/outputs/0/value"]
        .map(|path| circuit.pointer(path).unwrap().as_bool());
    assert_eq!(values, [true, false, true].map(Some));
}

#[test]
fn an_autosave_of_version_1_opens_and_a_later_one_is_refused() {
    let window = Window::restored(include_bytes!("autosave-1.json")).unwrap();
    assert_eq!(window.cells(), &cells(GLIDER).translated(2, 2) | &cells("2o$2o!").translated(-9, 0));
    assert_eq!(*window.document().generation(), 8u8.into());
    assert!(Window::restored(br#"{"lifeworks_autosave": 3}"#).err().unwrap().0.contains("version 3"));
    assert!(
        Window::restored(br#"{"lifeworks_autosave": 1, "title": "", "rule_folders": [], "edits": []}"#)
            .is_err()
    );
}
