//! The lines that a terminal would show one after another, had it never wiped any.

use anstream::adapter::WinconBytes;
use anstyle::Style;

/// No cursor is taken further to the right than this.
const WIDEST: usize = 1000;
/// Nor are lines joined beyond this length, as a bracket may never be closed.
const LONGEST_JOINED: usize = 20_000;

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
    NextLine,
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
        b'E' => Some(Jump::NextLine),
        b'J' if numbers.next()? > 1 => Some(Jump::NewScreen),
        _ => None,
    }
}

/// Whether the cursor is ever sent to a row without a column, as only a library for whole screens does.
pub(crate) fn is_from_curses(output: &str) -> bool {
    output
        .split("\x1b[")
        .skip(1)
        .any(|code| code.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('d'))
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
            Jump::NextLine => {
                self.end_line();
                self.row = self.row.saturating_add(1);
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

/// Whether a line opens a list and leaves it to a later line to close, as NumPy and Node do with a long row.
fn is_unclosed(line: &str) -> bool {
    line.rfind('[').is_some_and(|open| !line[open..].contains(']'))
}

impl Screen {
    pub(crate) fn of(output: &str) -> Self {
        Self::printed(output, true)
    }

    /// The screen as it may have been meant, where that differs.
    pub(crate) fn mended(output: &str) -> impl Iterator<Item = Self> {
        // In a pipe, C holds its text back while `system("clear")` does not, so that lands in mid-row.
        let uncleared = || output.contains('\x1b').then(|| Self::printed(output, false));
        let unwrapped = || output.lines().any(is_unclosed).then(|| Self::of(output).unwrapped());
        std::iter::once_with(uncleared).chain(std::iter::once_with(unwrapped)).flatten()
    }

    fn unwrapped(self) -> Self {
        let mut lines: Vec<Line> = Vec::new();
        for line in self.lines {
            // A list that has lists in it is no row.
            let is_continued = |last: &&mut Line| {
                last.text.len() < LONGEST_JOINED && is_unclosed(&last.text) && !line.text.contains('[')
            };
            match lines.last_mut().filter(is_continued) {
                Some(last) => {
                    last.text.push_str(&line.text);
                    last.styles.push((last.text.len(), Style::new()));
                }
                None => lines.push(line),
            }
        }
        Self { lines }
    }

    fn printed(output: &str, obeys_jumps: bool) -> Self {
        let mut terminal = Terminal::default();
        for (number, line) in (1..).zip(output.lines()) {
            terminal.current.number = number;
            let mut start = 0;
            for end in line.match_indices('\x1b').map(|(at, _)| at).chain([line.len()]) {
                let piece = &line[start..end];
                if let Some(jump) = piece.strip_prefix('\x1b').and_then(jump).filter(|_| obeys_jumps) {
                    terminal.obey(jump);
                }
                terminal.print(piece);
                start = end;
            }
            terminal.end_line();
            terminal.row = terminal.row.saturating_add(1);
        }
        Self { lines: terminal.lines }
    }
}
