//! `g.parse`: the body of an RLE, or a picture of dots and stars.
//!
//! Scripts hold fragments that no file reader should accept, and rely on what Golly makes of them. So whatever is
//! no symbol is passed over, as there. A header and comments, which Golly takes for cells, are left out.

use crate::error::{Result, fail};
use crate::lists::{Cell, CellList, Room, coordinate};

/// The states from `A` to `X`, and so many more for each prefix from `p` to `y`.
const LETTERS: u32 = 24;

fn without_header(mut text: &str) -> &str {
    let is_header =
        |line: &str| line.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='));
    while text.trim_start().starts_with('#') || is_header(text.trim_start()) {
        text = text.trim_start().split_once('\n').map_or("", |(_, rest)| rest);
    }
    text
}

pub(crate) fn parse(text: &str, room: Room) -> Result<CellList> {
    let text = without_header(text);
    if text.contains('*') { Ok(picture(text)) } else { run_lengths(text.as_bytes(), room) }
}

fn picture(text: &str) -> CellList {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(text.lines().filter(|line| line.contains(['.', '*']))) {
        let live = (0..).zip(row.matches(['.', '*'])).filter(|(_, symbol)| *symbol == "*");
        cells.extend(live.map(|(x, _)| Cell { x, y, state: 1 }));
    }
    CellList { cells, has_states: false }
}

fn run_lengths(text: &[u8], room: Room) -> Result<CellList> {
    let has_states = text.iter().any(|symbol| matches!(symbol, b'.' | b'A'..=b'X' | b'p'..=b'y'));
    let mut symbols = text.iter().copied().take_while(|&symbol| symbol != b'!').peekable();
    let (mut cells, mut x, mut y, mut count) = (Vec::new(), 0, 0, 0);
    while let Some(symbol) = symbols.next() {
        if symbol.is_ascii_digit() {
            count = coordinate(i128::from(count) * 10 + i128::from(symbol - b'0'))?;
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        let letter = |letter: u8| u32::from(letter - b'A') + 1;
        let state = match symbol {
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => letter(symbol),
            b'p'..=b'y' => (symbols.next_if(|next| (b'A'..=b'X').contains(next)))
                .map_or(1, |next| LETTERS * (u32::from(symbol - b'p') + 1) + letter(next)),
            b'$' => {
                (x, y) = (0, coordinate(y + length)?);
                continue;
            }
            _ => continue,
        };
        let end = coordinate(x + length)?;
        if state > 0 {
            let Ok(state) = state.try_into() else {
                return fail(format!("there is no state {state}"));
            };
            if cells.len() as u64 + length as u64 > room.0 {
                return Err(room.refusal());
            }
            cells.extend((x..end).map(|x| Cell { x, y, state }));
        }
        x = end;
    }
    Ok(CellList { cells, has_states })
}
