//! Selections give the cells that Golly's do.

mod window;

use lifeworks::Pattern;
use serde_json::json;

use crate::window::{Window, at, cells, read};

#[test]
fn a_copy_keeps_its_dead_margin_also_when_it_is_turned() {
    let square_beside_dot = "5o5bo$5o$5o$5o$5o!";
    let copy_and_paste = |mode: &str, turns: bool| {
        let window = Window::on(read(square_beside_dot));
        let copied = window.select(at(8, -1), at(10, 1)).copied(false);
        assert!(copied.ends_with("x = 3, y = 3, rule = B3/S23\n$2bo!\n"), "{copied}");
        window.paste(&copied, at(2, 2)).act(json!({"do": "paste_mode", "mode": mode}));
        if turns {
            window.act(json!({"do": "turn", "turning": "clockwise"}));
        }
        window.just("place").cells()
    };
    for mode in ["copy", "and"] {
        assert_eq!(copy_and_paste(mode, false), cells("5o5bo$o3bo$o2b2o$o3bo$5o!"));
        assert_eq!(copy_and_paste(mode, true), cells("5o5bo$o3bo$o3bo$obobo$5o!"));
    }
}

#[test]
fn an_empty_selection_is_pasted_as_a_hole_and_a_vast_one_without_its_margin() {
    let window = Window::on(read("5o!"));
    let hole = window.select(at(9, 9), at(11, 9)).copied(false);
    window.paste(&hole, at(2, 0)).act(json!({"do": "paste_mode", "mode": "copy"}));
    assert_eq!(window.just("place").cells(), cells("o3bo!"));
    for reach in [1i64 << 29, 1 << 62] {
        let copied = window.select(at(-reach, -reach), at(reach, reach)).copied(false);
        assert_eq!(cells(&copied), cells("o3bo!"));
    }
}

#[test]
fn a_selection_turns_about_gollys_middle_and_replaces_what_it_lands_on() {
    for (turning, back, corner) in
        [("clockwise", "anticlockwise", (4, -1)), ("anticlockwise", "clockwise", (1, 3))]
    {
        let window = Window::on(read("o!"));
        window.draw("line", &[at(0, -1), at(2, -1)]).select(at(0, 0), at(4, 3));
        window.act(json!({"do": "turn", "turning": turning}));
        assert_eq!(window.frame(json!({})).0["selection"], json!([at(1, -1), at(4, 3)]));
        assert_eq!(window.cells(), Pattern::from_cells([(0, -1), corner]));
        window.act(json!({"do": "turn", "turning": back}));
        assert_eq!(window.cells(), Pattern::from_cells([(0, -1), (0, 0)]));
    }
}

#[test]
fn advancing_one_side_of_a_selections_edge_leaves_the_other_alone() {
    let blinker = || Window::on(read("$3o!"));
    let inside = blinker();
    inside.select(at(0, 1), at(2, 2)).act(json!({"do": "advance", "outside": false}));
    assert_eq!(inside.cells(), cells("$bo$bo!"));
    assert_eq!(inside.frame(json!({})).0["selection"], json!([at(0, 1), at(2, 2)]));
    let outside = blinker();
    outside.select(at(0, 2), at(2, 2)).act(json!({"do": "advance", "outside": true}));
    assert_eq!(outside.cells(), cells("bo$bo!"));
}
