//! A board as source code.

use lifeworks::Board;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Java,
    Python,
    #[value(aliases = ["cpp", "c++"])]
    C,
    #[value(alias = "js")]
    Javascript,
}

/// An array named `start`, indexed by row and then column, in which 1 is alive.
pub fn source(board: &Board, language: Language) -> String {
    let (width, height) = (board.width(), board.height());
    let (declaration, [open, close], ending) = match language {
        Language::Java => ("int[][] start".to_owned(), ['{', '}'], ";"),
        Language::Python => ("start".to_owned(), ['[', ']'], ""),
        Language::Javascript => ("let start".to_owned(), ['[', ']'], ";"),
        Language::C => (format!("int start[{height}][{width}]"), ['{', '}'], ";"),
    };
    let row = |y| {
        let cells: Vec<&str> = (0..width).map(|x| if board.is_alive(x, y) { "1" } else { "0" }).collect();
        format!("    {open}{}{close},\n", cells.join(", "))
    };
    format!("{declaration} = {open}\n{}{close}{ending}", (0..height).map(row).collect::<String>())
}
