//! The lasso, symmetries, and what else a frame shows.

mod window;

use std::collections::BTreeSet;

use fastrand::Rng;
use lifeworks::{Document, Pattern};
use serde_json::json;

use crate::window::{Window, at, cells, read};

type Places = BTreeSet<(i64, i64)>;

fn places(pattern: &Pattern) -> Places {
    pattern.coordinates(u64::MAX).unwrap().into_iter().map(|(x, y, _)| (x, y)).collect()
}

fn blank(rule: &str) -> Window {
    Window::on(Document::new(Pattern::default(), rule.parse().unwrap()))
}

fn lasso<'a>(window: &'a Window, corners: &[(i64, i64)]) -> &'a Window {
    window.act(json!({"do": "lasso", "points": corners.iter().map(|&(x, y)| at(x, y)).collect::<Vec<_>>()}))
}

#[test]
fn a_lasso_holds_what_it_goes_round_and_little_more() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let corners: Vec<_> = (0..rng.usize(3..8)).map(|_| (rng.i64(-80..80), rng.i64(-12..12))).collect();
        let window = blank("Life");
        lasso(&window, &corners).act(json!({"do": "fill", "percent": 100, "state": 1}));
        let filled = places(&window.cells());
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        for (x, y) in (-81..81).flat_map(|x| (-13..13).map(move |y| (x, y))) {
            let seen = |corner: &(i64, i64)| ((corner.0 - x) as f64, (corner.1 - y) as f64);
            let (mut angle, mut distance) = (0.0, f64::MAX);
            for (a, b) in sides().map(|(from, to)| (seen(from), seen(to))) {
                angle += (a.0 * b.1 - a.1 * b.0).atan2(a.0 * b.0 + a.1 * b.1);
                let along = (b.0 - a.0, b.1 - a.1);
                let share = -(a.0 * along.0 + a.1 * along.1) / along.0.hypot(along.1).powi(2).max(1.0);
                let share = share.clamp(0.0, 1.0);
                distance = distance.min((a.0 + share * along.0).hypot(a.1 + share * along.1));
            }
            if !(1e-9..=0.51).contains(&distance) {
                assert_eq!(
                    filled.contains(&(x, y)),
                    angle.abs() > 1.0 || distance < 1e-9,
                    "{seed}: {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn what_is_beside_a_lasso_in_its_rectangle_is_left_alone() {
    let corner = [(0, 0), (4, 0), (0, 4)];
    let fresh = || Window::on(read("2o4$3b2o!"));
    let beside = Pattern::from_cells([(3, 4), (4, 4)]);

    let window = fresh();
    assert!(lasso(&window, &corner).copied(true).ends_with("\n2o!\n"));
    assert_eq!(window.just("cut").cells(), beside);

    let window = fresh();
    lasso(&window, &corner).act(json!({"do": "turn", "turning": "top_bottom"}));
    assert_eq!(window.cells(), Pattern::from_cells([(0, 4), (1, 4)]));
    // The shape has turned too, and comes back with an undo.
    window.just("undo").act(json!({"do": "clear", "outside": true}));
    assert_eq!(window.cells(), cells("2o!"));

    let window = fresh();
    lasso(&window, &corner).act(json!({"do": "lift_selection", "at": at(0, 0)}));
    window.act(json!({"do": "paste_mode", "mode": "copy"})).act(json!({"do": "carry", "to": at(0, 1)}));
    assert_eq!(window.just("place").cells(), &beside | &Pattern::from_cells([(0, 1), (1, 1)]));
    assert_eq!(window.frame(json!({})).1[1][..16], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0]);

    let vast = window.attempt(json!({"do": "lasso", "points": [at(0, 0), at(9000, 0), at(0, 9)]}));
    assert!(vast.unwrap_err().0.contains("8,192"));
}

fn dotted(rule: &str, symmetry: &str, around: (i64, i64)) -> Places {
    let window = blank(rule);
    window.act(json!({
        "do": "draw", "stroke": 1, "tool": "pen", "state": 1, "percent": 0, "points": [at(3, 1)],
        "symmetry": symmetry, "around": [at(0, 0), at(around.0, around.1)],
    }));
    places(&window.cells())
}

#[test]
fn a_stroke_is_repeated_about_a_cell_an_edge_or_a_corner() {
    for (symmetry, around, images) in [
        ("none", (0, 0), &[][..]),
        ("left_right", (0, 0), &[(-3, 1)]),
        ("left_right", (1, 0), &[(-2, 1)]),
        ("top_bottom", (1, 1), &[(3, 0)]),
        ("both_mirrors", (0, 0), &[(-3, 1), (3, -1), (-3, -1)]),
        ("diagonal", (0, 0), &[(1, 3)]),
        ("half_turn", (1, 0), &[(-2, -1)]),
        ("turns", (1, 1), &[(0, 3), (-2, 0), (1, -2)]),
        ("turns", (1, 0), &[(-1, 3), (-3, -1), (1, -3)]),
    ] {
        let expected = images.iter().copied().chain([(3, 1)]).collect();
        assert_eq!(dotted("Life", symmetry, around), expected, "{symmetry} {around:?}");
    }
    assert_eq!(dotted("B2/S34H", "left_right", (0, 0)), [(3, 1), (-2, 1)].into());
    let counts = ["top_bottom", "both_mirrors", "half_turn", "turns", "all"];
    assert_eq!(counts.map(|symmetry| dotted("B2/S34H", symmetry, (0, 0)).len()), [2, 4, 2, 6, 12]);
}

#[test]
fn a_fill_has_its_symmetry_and_its_density() {
    for (symmetry, last, side) in
        [("none", (99, 99), 100), ("all", (99, 99), 100), ("turns", (130, 100), 101)]
    {
        let window = blank("Life");
        window.select(at(0, 0), at(last.0, last.1));
        let filled =
            window.act(json!({"do": "fill", "percent": 40, "state": 1, "symmetry": symmetry})).cells();
        let (count, area) = (places(&filled).len(), filled.bounds().unwrap());
        assert!((32..48).contains(&(100 * count / (side * side))), "{symmetry}: {count}");
        let turned = filled.rotated(1);
        let back = turned.bounds().unwrap();
        let is_same = turned.translated(area.left() - back.left(), area.top() - back.top()) == filled;
        assert_eq!(is_same, symmetry != "none");
    }
}

#[test]
fn another_tab_is_shown_underneath_until_it_is_closed() {
    let below = Window::on(read("b2o!"));
    let window = Window::in_editor(&below.editor, read("o!"));
    let layers = || window.frame(json!({"under": below.tab})).1;
    assert_eq!(layers().iter().map(|layer| &layer[..3]).collect::<Vec<_>>(), [[1, 0, 0], [0, 1, 1]]);
    below.just("close");
    assert_eq!(layers().len(), 1);
}

#[test]
fn a_grids_edge_spoils_no_fill_and_no_turn() {
    let window = blank("B3/S23:T20,8");
    window.select(at(-15, -9), at(30, 9));
    let filled =
        window.act(json!({"do": "fill", "percent": 50, "state": 1, "symmetry": "left_right"})).cells();
    assert_eq!(places(&filled), places(&filled).iter().map(|&(x, y)| (-1 - x, y)).collect());
    let turned = window.just("select_all").attempt(json!({"do": "turn", "turning": "clockwise"}));
    assert!(turned.unwrap_err().0.contains("off the grid") && window.cells() == filled);
}

#[test]
fn a_paste_shows_what_it_will_wipe_out() {
    let window = Window::on(read("5o!"));
    window.paste("obo!", at(2, 0)).act(json!({"do": "paste_mode", "mode": "copy"}));
    assert_eq!(window.frame(json!({})).1[0][..5], [1, 0, 0, 0, 1]);
}

#[test]
fn blocks_and_particles_that_are_turned_do_the_same_turned() {
    let billiards = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
    let rules = [billiards, &format!("{billiards}:T62,60"), "2PCA4,0,4,8,12,1,5,9,13,2,6,10,14,3,7,11,15"];
    for (rule, turning) in rules.iter().flat_map(|rule| {
        ["left_right", "top_bottom", "clockwise", "anticlockwise"].map(|turning| (rule, turning))
    }) {
        let window = blank(rule);
        lasso(&window, &[(-3, -2), (4, -2), (4, 4), (-3, 4)])
            .act(json!({"do": "fill", "percent": 40, "state": 1}));
        // The shape of the cloud, whichever way it lies, and how many cells it has.
        let later = || {
            let mut universe = lifeworks::Universe::new(window.cells(), rule.parse().unwrap()).unwrap();
            universe.advance(9u8).unwrap();
            let cells = places(&universe.pattern());
            let squared = |&(x, y): &(i64, i64)| {
                cells.iter().map(|other| (other.0 - x).pow(2) + (other.1 - y).pow(2)).sum::<i64>()
            };
            (cells.len(), cells.iter().map(squared).sum::<i64>())
        };
        let (before, expected) = (window.cells(), later());
        window.act(json!({"do": "turn", "turning": turning}));
        assert_ne!(window.cells(), before);
        assert_eq!(later(), expected, "{rule} {turning}");
    }
}
