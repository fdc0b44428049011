//! The panel for those who build with gliders.

mod window;

use serde_json::json;

use window::{GLIDER, Window, at, cells, read};

#[test]
fn a_selection_is_rewound_as_one_edit() {
    let (glider, other) = (cells(GLIDER), cells(GLIDER).translated(30, 0));
    let window = Window::on(read(GLIDER).with_state(&glider | &other, 0u8));
    assert_eq!(window.ask(json!({"ask": "ships"}))["count"], 2);
    window.select(at(0, 0), at(5, 5));
    for _ in 0..2 {
        window.act(json!({"do": "rewind", "generations": "20"}));
    }
    assert_eq!(window.cells(), &glider.translated(-10, -10) | &other);
    assert_eq!(window.just("undo").cells(), &glider.translated(-5, -5) | &other);
}

#[test]
fn a_rewind_destroys_nothing() {
    let start = &cells(GLIDER) | &cells("2o$2o!").translated(-10, -9);
    let window = Window::on(read(GLIDER).with_state(start.clone(), 0u8));
    window.select(at(0, 0), at(5, 5));
    for generations in ["40", "-1", "soon"] {
        assert!(window.attempt(json!({"do": "rewind", "generations": generations})).is_err());
    }
    assert_eq!(window.cells(), start);
}

#[test]
fn a_ship_that_is_about_to_collide_is_named_by_itself() {
    let collision = &cells(GLIDER) | &cells(GLIDER).rotated(2).translated(6, 5);
    let window = Window::on(read(GLIDER).with_state(collision, 0u8));
    let object = window.ask(json!({"ask": "object", "at": at(1, 0)}));
    assert_eq!((&object["name"], &object["area"]), (&json!("glider"), &json!([at(0, 0), at(2, 2)])));
}
