//! The ways in which programs print boards, as independent choices.

use fastrand::Rng;

use crate::student::Grid;

/// A live cell, a dead one, and what stands between two.
const CELLS: [[&str; 3]; 22] = [
    ["O", ".", ""],
    ["O", ".", " "],
    ["*", "-", " "],
    ["1", "0", ""],
    ["1", "0", ", "],
    ["1", "0", "\t"],
    ["#", " ", ""],
    ["X", " ", "|"],
    ["X", "_", " | "],
    ["X", "O", ""],
    ["[X]", "[ ]", ""],
    ["██", "░░", ""],
    ["██", "  ", ""],
    ["■", "□", " "],
    ["🟩", "⬛", ""],
    ["😀", "  ", ""],
    ["true", "false", " "],
    ["ALIVE", "DEAD", " "],
    [" * ", " . ", ""],
    ["\x1b[32m@\x1b[0m", "\x1b[90m.\x1b[0m", " "],
    ["\x1b[42m  \x1b[0m", "\x1b[47m  \x1b[0m", ""],
    ["\x1b[32mo\x1b[0m", "\x1b[31mo\x1b[0m", ""],
];
/// What comes before and after a row. `N` is its number.
const MARGINS: [[&str; 2]; 7] =
    [["", ""], ["", ""], ["", " "], ["|", "|"], ["[", "]"], ["N: ", ""], ["    ", ""]];
/// What comes before a board. `N` is its generation.
const HEADINGS: [&str; 10] = [
    "\n",
    "Generation N\n",
    "\nStep N:\n",
    "=== Round N ===\n",
    "==============================\n",
    "\x1b[H\x1b[2J",
    "Press Enter to go on: ",
    "\nAlive: P\n",
    "\x1b[H\x1b[2J%     %%%  %%%%  %%%%\n%      %   %     %   \n%      %   %%%   %%% \n%      %   %     %   \n%%%%  %%%  %     %%%%\nDay N\n",
    "\nNext? (y/n)\nGen N, population P\n",
];
const OPENINGS: [&str; 3] = [
    "",
    "Welcome to Conway's Game of Life!\n",
    "*** LIFE ***\nEnter the number of rows: Enter the file's name: \n",
];

#[derive(Debug)]
pub struct Style {
    cells: [&'static str; 3],
    margins: [&'static str; 2],
    heading: &'static str,
    opening: &'static str,
    line_end: &'static str,
}

impl Style {
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            cells: rng.choice(CELLS).unwrap(),
            margins: rng.choice(MARGINS).unwrap(),
            heading: rng.choice(HEADINGS).unwrap(),
            opening: rng.choice(OPENINGS).unwrap(),
            line_end: rng.choice(["\n", "\n", "\r\n"]).unwrap(),
        }
    }

    pub fn print(&self, boards: &[Grid]) -> String {
        let ([alive, dead, between], [before, after]) = (self.cells, self.margins);
        let mut text = self.opening.to_owned();
        for (generation, board) in boards.iter().enumerate() {
            let population = board.iter().flatten().filter(|&&cell| cell).count();
            let heading = self.heading.replace(" N", &format!(" {generation}"));
            text += &heading.replace(" P", &format!(" {population}"));
            for (y, row) in board.iter().enumerate() {
                let cells: Vec<&str> = row.iter().map(|&cell| if cell { alive } else { dead }).collect();
                text +=
                    &format!("{}{}{after}\n", before.replace('N', &format!("{y:2}")), cells.join(between));
            }
        }
        text.replace('\n', self.line_end)
    }
}
