//! Boards as text for a terminal. Whoever prints them elsewhere drops the colours again.

use anstyle::{AnsiColor, Color, Style};

use crate::{Board, Fate};

const CHANGED: Style = AnsiColor::Red.on_default().bg_color(Some(Color::Ansi(AnsiColor::Yellow)));

const FATES: [(Fate, char, Style, &str); 5] = [
    (
        Fate::Birth,
        '+',
        AnsiColor::Green.on_default().bold(),
        "birth: dead now, with just the right number of neighbours to come alive",
    ),
    (Fate::Survival, 'O', Style::new(), "survival: alive, and stays alive"),
    (
        Fate::Loneliness,
        'L',
        AnsiColor::Blue.on_default().bold(),
        "loneliness: alive, and dies with too few neighbours",
    ),
    (
        Fate::Overcrowding,
        'X',
        AnsiColor::Red.on_default().bold(),
        "overcrowding: alive, and dies with too many neighbours",
    ),
    (Fate::StaysDead, '.', Style::new(), "dead, and stays dead"),
];

pub(crate) fn symbol(alive: bool) -> char {
    if alive { 'O' } else { '.' }
}

fn draw(board: &Board, cell: impl Fn(usize, usize) -> (char, Style)) -> String {
    let styled = |(symbol, style): (char, Style)| format!("{style}{symbol}{style:#}");
    let row = |y| (0..board.width()).map(|x| styled(cell(x, y))).collect::<Vec<_>>().join(" ");
    (0..board.height()).map(row).collect::<Vec<_>>().join("\n")
}

/// The board, with the cells that differ from `other` red on yellow.
pub fn with_changes(board: &Board, other: Option<&Board>) -> String {
    draw(board, |x, y| {
        let changed = other.is_some_and(|other| other.is_alive(x, y) != board.is_alive(x, y));
        (symbol(board.is_alive(x, y)), if changed { CHANGED } else { Style::new() })
    })
}

/// The board, with a mark for what happens to each cell next.
pub fn fates(board: &Board) -> String {
    draw(board, |x, y| {
        let fate = board.fate(x, y);
        FATES.iter().find(|known| known.0 == fate).map_or(('?', Style::new()), |known| (known.1, known.2))
    })
}

/// What the marks of [`fates`] mean.
pub fn legend() -> String {
    let lines = FATES.map(|(_, symbol, style, meaning)| format!("  {style}{symbol}{style:#}  {meaning}"));
    format!("Each mark tells what happens to the cell in the next generation:\n{}", lines.join("\n"))
}

/// The text without its colours.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
