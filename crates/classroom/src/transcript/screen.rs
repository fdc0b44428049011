//! The lines that a terminal would show one after another, had it never wiped any.

use anstream::adapter::WinconBytes;
use anstyle::Style;

/// No cursor is taken further to the right than this.
const WIDEST: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct Line {
    /// Its number in the file, from 1. Where the cursor jumps, one line of a file shows as several.
    pub(crate) number: usize,
    pub(crate) text: String,
    /// Where in the text each style ends.
    pub(super) styles: Vec<(usize, Style)>,
    /// Whether the screen was cleared, or the cursor went back up, just before it.
    pub(super) starts_screen: bool,
}

pub(crate) struct Screen {
    pub(crate) lines: Vec<Line>,
}

enum Jump {
    NewScreen,
    To { row: usize, column: usize },
}

/// The jump that the code after an escape character asks for.
fn jump(code: &str) -> Option<Jump> {
    let Some(code) = code.strip_prefix('[') else { return code.starts_with('c').then_some(Jump::NewScreen) };
    let end = code.find(|c: char| !c.is_ascii_digit() && c != ';')?;
    let mut numbers = code[..end].split(';').map(|number| number.parse().unwrap_or(1).max(1));
    match code.as_bytes()[end] {
        b'H' | b'f' => Some(Jump::To { row: numbers.next()?, column: numbers.next().unwrap_or(1) }),
        b'A' | b'F' => Some(Jump::NewScreen),
        b'J' if numbers.next()? > 1 => Some(Jump::NewScreen),
        _ => None,
    }
}

#[derive(Default)]
struct Terminal {
    lines: Vec<Line>,
    current: Line,
    /// The cursor's row, from 0.
    row: usize,
    colours: WinconBytes,
}

impl Terminal {
    fn end_line(&mut self) {
        let next = Line { number: self.current.number, ..Line::default() };
        self.lines.push(std::mem::replace(&mut self.current, next));
    }

    fn leave_line(&mut self) {
        if !self.current.text.is_empty() {
            self.end_line();
        }
    }

    fn obey(&mut self, jump: Jump) {
        match jump {
            Jump::NewScreen => {
                self.leave_line();
                self.current.starts_screen = true;
            }
            Jump::To { row, column } => {
                let column = column.min(WIDEST) - 1;
                if row - 1 < self.row || row == 1 && column == 0 {
                    self.obey(Jump::NewScreen);
                } else if row - 1 > self.row {
                    self.leave_line();
                }
                self.row = row - 1;
                let written = self.current.text.chars().take(column).count();
                self.write(&" ".repeat(column - written), Style::new());
            }
        }
    }

    fn write(&mut self, text: &str, style: Style) {
        self.current.text.push_str(text);
        self.current.styles.push((self.current.text.len(), style));
    }

    /// Takes text that holds at most one code, at its start.
    fn print(&mut self, piece: &str) {
        let runs: Vec<(Style, String)> = self.colours.extract_next(piece.as_bytes()).collect();
        for (style, text) in runs {
            for (at, text) in text.split('\x0c').enumerate() {
                if at > 0 {
                    self.obey(Jump::NewScreen);
                }
                self.write(text, style);
            }
        }
    }
}

impl Screen {
    pub(crate) fn of(output: &str) -> Self {
        let mut terminal = Terminal::default();
        for (number, line) in (1..).zip(output.lines()) {
            terminal.current.number = number;
            let mut start = 0;
            for end in line.match_indices('\x1b').map(|(at, _)| at).chain([line.len()]) {
                let piece = &line[start..end];
                piece.strip_prefix('\x1b').and_then(jump).into_iter().for_each(|jump| terminal.obey(jump));
                terminal.print(piece);
                start = end;
            }
            terminal.end_line();
            terminal.row = terminal.row.saturating_add(1);
        }
        Self { lines: terminal.lines }
    }
}
