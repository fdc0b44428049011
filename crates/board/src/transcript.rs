//! Rewriting a program's output as rows of visible symbols, where it has frames or blanks for dead cells.

/// What is surely a live cell, if the only other symbol is a blank.
const LIVE_SYMBOLS: &str = "#*OoXx@1█■●";
const BARS: [char; 3] = ['|', '│', '║'];

fn is_border(line: &str) -> bool {
    let is_drawn = |c: char| "+-=_ ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    !line.trim().is_empty() && line.chars().all(is_drawn)
}

/// What is between a row's outer bars, with one character for each cell if there are inner bars too.
fn unframed(line: &str) -> Option<String> {
    let inside = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    Some(match inside.contains(BARS) {
        true => inside.split(BARS).map(|cell| cell.trim().chars().next().unwrap_or(' ')).collect(),
        false => inside.to_owned(),
    })
}

/// Puts dots in the blanks of the lines that are rows. Those are all as long, since blanks are printed too.
fn fill_blanks(lines: &mut [String]) -> Option<()> {
    let is_made_of = |line: &str, live: char| line.chars().all(|c| c == live || c == ' ');
    let shows = |line: &str, live: char| line.contains(live) && is_made_of(line, live);
    let live =
        LIVE_SYMBOLS.chars().max_by_key(|&live| lines.iter().filter(|line| shows(line, live)).count())?;
    let length = lines.iter().find(|line| shows(line, live))?.chars().count();
    let is_as_long = |line: &str| line.chars().count() == length;
    // A ragged board is not guessed at, and nor is one with a symbol for dead cells.
    if lines.iter().any(|line| shows(line, live) && !is_as_long(line) || line.matches('.').count() > 3) {
        return None;
    }
    let mut rows: Vec<_> =
        lines.iter_mut().filter(|line| is_as_long(line) && is_made_of(line, live)).collect();
    // Cells may be printed with spaces between them, or twice over so as to look square.
    let is_spaced = |first: usize| {
        rows.iter().all(|row| row.chars().skip(1 - first).step_by(2).all(|between| between == ' '))
    };
    let is_doubled = rows.iter().all(|row| row.chars().step_by(2).eq(row.chars().skip(1).step_by(2)));
    let (first, pitch) = match (is_spaced(0) || is_doubled, is_spaced(1)) {
        (true, _) => (0, 2),
        (_, true) => (1, 2),
        _ => (0, 1),
    };
    for row in &mut rows {
        **row = row.chars().skip(first).step_by(pitch).map(|c| if c == live { 'O' } else { '.' }).collect();
    }
    Some(())
}

/// The same lines without frames, and with a symbol for every cell.
pub fn legible(text: &str) -> String {
    let is_framed = text.lines().any(|line| unframed(line).is_some());
    let bare = |line: &str| match unframed(line) {
        Some(row) => row,
        None if is_framed && is_border(line) => String::new(),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.lines().map(bare).collect();
    fill_blanks(&mut lines);
    lines.join("\n")
}
