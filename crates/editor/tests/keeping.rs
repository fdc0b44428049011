//! No edit is lost: not to a restart, a cut or a paste mode.

mod window;

use lifeworks::{Document, Pattern};
use serde_json::json;

use crate::window::{GLIDER, Window, after, at, cells, read};

fn restarted(window: &Window) -> Window {
    Window::restored(&window.editor.autosaves()[0].1.to_bytes().unwrap()).unwrap()
}

fn slide(window: &Window, generation: u32) -> &Window {
    window.act(json!({"do": "scrub", "notch": generation}))
}

#[test]
fn a_random_walk_of_edits_runs_slides_undos_and_restarts_keeps_the_whole_timeline() {
    let mut random = fastrand::Rng::with_seed(19);
    let mut window = Window::on(read("soup:9x9"));
    // The pattern at every generation so far, the generations of the edits, and the one that is shown.
    let start = window.draw("pen", &[at(20, 20)]).cells();
    let (mut generations, mut edited, mut now): (Vec<Pattern>, Vec<usize>, usize) = (vec![start], vec![], 0);
    for _ in 0..150 {
        match random.u8(..6) {
            0 => {
                let (x, y) = (random.i64(-9..20), random.i64(-9..20));
                window.draw("pen", &[at(x, y)]);
                generations.truncate(now + 1);
                generations[now] = &generations[now] ^ &Pattern::from_cells([(x, y)]);
                edited.retain(|&edit| edit < now);
                edited.push(now);
            }
            1 | 2 => {
                generations.truncate(edited.iter().copied().find(|&edit| edit > now).unwrap_or(usize::MAX));
                edited.retain(|&edit| edit <= now);
                now += random.usize(1..9);
                window.go_to(&now.to_string());
                while generations.len() <= now {
                    let last = generations.last().unwrap().clone();
                    generations.push(after(&Document::default().with_state(last, 0u8), 1));
                }
            }
            3 => {
                now = random.usize(..generations.len());
                slide(&window, now as u32);
            }
            4 => _ = window.draw("line", &[at(0, 0), at(7, 3)]).just("undo"),
            _ => window = restarted(&window),
        }
        assert_eq!(window.cells(), generations[now]);
        assert_eq!(window.frame(json!({})).0["slider"], json!([now, generations.len() - 1]));
    }
}

#[test]
fn the_start_outlives_an_empty_board_unless_it_was_empty_itself() {
    let glider = Window::on(read(GLIDER));
    let copied = glider.go_to("20").just("select_all").copied(true);
    assert!(glider.just("cut").cells().is_empty());
    assert_eq!(glider.paste(&copied, at(0, 0)).just("place").just("reset").cells(), cells(GLIDER));

    let dying = Window::on(read("2o!"));
    assert_eq!(dying.go_to("5").draw("pen", &[at(3, 3)]).just("reset").cells(), cells("2o!"));

    let blank = Window::on(Document::default());
    assert_eq!(blank.go_to("5").draw("pen", &[at(0, 0)]).go_to("9").just("reset").cells(), cells("o!"));
}

#[test]
fn a_cut_deletes_what_it_copied_or_nothing() {
    let window = Window::on(read(GLIDER));
    window.select(at(-99, -99), at(99, 99)).send(json!({"do": "run"})).unwrap();
    let copied = read(&window.copied(true));
    assert_eq!(window.frame(json!({})).0["isRunning"], false);
    assert!(window.just("cut").cells().is_empty());
    assert_eq!(window.just("undo").cells(), *copied.pattern());

    window.copied(true);
    let later = window.go_to("+1").cells();
    assert!(window.attempt(json!({"do": "cut"})).unwrap_err().0.contains("nothing was deleted"));
    assert_eq!(window.cells(), later);
}

#[test]
fn a_paste_mode_is_kept_for_pastes_and_not_for_what_is_dragged() {
    let window = Window::on(read(GLIDER));
    window.paste("o!", at(9, 9)).act(json!({"do": "paste_mode", "mode": "and"})).just("drop");
    window.act(json!({"do": "lift_object", "at": at(1, 0)})).act(json!({"do": "carry", "to": at(21, 0)}));
    assert_eq!(window.frame(json!({})).0["pasteMode"], "or");
    let moved = window.act(json!({"do": "paste_mode", "mode": "xor"})).just("place").cells();
    assert_eq!(moved, cells(GLIDER).translated(20, 0));
    assert_eq!(window.paste("o!", at(9, 9)).just("place").cells(), moved);
}
