//! A ship that leaves a trail never repeats, so History and Super give way to the rule underneath.

use lifeworks_format::Document;
use lifeworks_pattern::states;
use lifeworks_rule::{Parts, Rule};

/// The state of History and Super that kills its neighbours.
pub const WALL: u8 = 6;

/// What a pattern is without its marks.
pub enum Unmarked {
    /// Its rule has none.
    Same,
    /// Its live cells, under the rule underneath.
    LiveCells(Box<Document>),
    /// It has walls, without which its live cells would go another way.
    Walled,
}

/// Takes the marks of History or Super off a pattern.
pub fn unmarked(document: &Document) -> Unmarked {
    let (pattern, transition) = (document.pattern(), Parts::of(document.rule()).transition);
    if !transition.odd_states_are_alive() {
        return Unmarked::Same;
    }
    let spelling =
        ["History", "Super"].iter().fold(document.rule().to_string(), |text, marks| text.replace(marks, ""));
    let Ok(rule) = spelling.parse::<Rule>() else { return Unmarked::Same };
    if !states::changed(pattern, |state| (state == WALL).into()).is_empty() {
        return Unmarked::Walled;
    }
    let live = states::changed(pattern, |state| transition.is_alive(state).into());
    Unmarked::LiveCells(Box::new(
        Document::default().with_rule(rule).with_state(live, document.generation().clone()),
    ))
}
