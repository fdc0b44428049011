//! Unknown cells, which are written `?` in RLE or in a grid. Only a search asks for them.
//!
//! No reader knows of them. The text is read once with each `?` as a live cell, and once more to learn where they were.

use lifeworks_pattern::Pattern;

use super::{Options, ReadError, Reading, from_bytes, looks_alive, plain_text, rle};

/// Whether a line holds only cells, and what may stand between or around them.
fn is_row(line: &str, options: &Options) -> bool {
    let is_cell = |symbol: &str| looks_alive(symbol).is_some() || Some(symbol) == options.live;
    line.matches(|c: char| !c.is_ascii_digit() && !"?,;|[]{}()\"'".contains(c)).all(is_cell)
}

fn holds_runs(line: &str) -> bool {
    rle::is_body(&line.split('!').next().unwrap_or_default().replace('?', "o"))
}

/// RLE with its unknown cells dead. One row of dead cells would not be taken for RLE without a `$`.
fn with_unknown_dead(text: &str) -> String {
    let line = |line: &str| match line.split_once('!') {
        Some((runs, rest)) if runs.contains('?') && holds_runs(runs) => format!("{runs}$!{rest}"),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect::<String>().replace('?', "b")
}

fn is_rle(text: &str) -> bool {
    let ends_runs = |line: &str| !line.starts_with(['#', '!']) && line.contains(['$', '!']);
    text.lines()
        .map(str::trim)
        .any(|line| rle::Header::find(line).is_some() || ends_runs(line) && holds_runs(line))
}

/// The symbol that a grid has, or would have, for a live cell.
fn live_symbol<'a>(rows: &[&'a str], options: &Options<'a>) -> &'a str {
    let symbols = || rows.iter().flat_map(|row| row.matches(|_| true));
    let usual = match symbols().find(|symbol| !symbol.trim().is_empty() && looks_alive(symbol) == Some(false))
    {
        Some("0") => "1",
        Some("b") => "o",
        _ => "O",
    };
    // The digits of a size, before the grid, are not cells.
    let drawn =
        symbols().filter(|symbol| looks_alive(symbol) == Some(true)).min_by_key(|symbol| *symbol == "1");
    options.live.or(drawn).unwrap_or(usual)
}

/// Reads a pattern in which `?` is an unknown cell, and gives those cells too. In the pattern they are dead.
pub fn with_unknown(text: &str, options: &Options) -> Result<(Reading, Pattern), ReadError> {
    let read = |text: &str, options: &Options| from_bytes(&mut text.as_bytes(), options);
    if !text.contains('?') {
        return Ok((read(text, options)?, Pattern::default()));
    }
    let text = &plain_text(&mut text.as_bytes())?;
    let rows: Vec<&str> = text.lines().filter(|line| is_row(line, options)).collect();
    let (mut reading, unknown) = if is_rle(text) {
        let reading = read(&text.replace('?', "o"), options)?;
        let unknown = &reading.document.pattern - &read(&with_unknown_dead(text), options)?.document.pattern;
        (reading, unknown)
    } else if rows.iter().any(|row| row.contains('?')) {
        let marks = read(text, &Options { live: Some("?"), ..*options })?;
        (read(&text.replace('?', live_symbol(&rows, options)), options)?, marks.document.pattern)
    } else {
        return Ok((read(text, options)?, Pattern::default()));
    };
    if !(&unknown - &reading.document.pattern).is_empty() {
        return Err(ReadError::new(
            "it is not clear where its unknown cells lie; draw it with only . O and ?",
        ));
    }
    reading.document.pattern = &reading.document.pattern - &unknown;
    Ok((reading, unknown))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Pattern, Pattern) {
        let (reading, unknown) =
            with_unknown(text, &Options::default()).unwrap_or_else(|error| panic!("{text}: {error}"));
        (reading.document.pattern, unknown)
    }

    #[test]
    fn rle_and_grids_of_every_style_read_alike() {
        let mut random = fastrand::Rng::with_seed(25);
        for _ in 0..300 {
            let (width, height) = (random.usize(3..9), random.usize(3..9));
            // Live, dead and unknown, where a grid may have no live cell or no dead one.
            let kinds = [&[0, 1, 2][..], &[0, 2], &[1, 2]][random.usize(..3)];
            let mut cells: Vec<usize> =
                (0..width * height).map(|_| kinds[random.usize(..kinds.len())]).collect();
            cells[random.usize(..width * height)] = 2;
            let of_kind = |kind| {
                Pattern::from_array(
                    &cells.iter().map(|&cell| u8::from(cell == kind)).collect::<Vec<_>>(),
                    width,
                )
            };
            let text = |symbols: [&str; 3], between: &str, end: &str| -> String {
                let row =
                    |row: &[usize]| row.iter().map(|&cell| symbols[cell]).collect::<Vec<_>>().join(between);
                cells.chunks(width).map(row).collect::<Vec<_>>().join(end)
            };
            let runs = text(["b", "o", "?"], "", "$");
            for text in [
                format!("{runs}!"),
                format!("#C Can it be done?\r\nx = {width}, y = {height}, rule = B3/S23\r\n{runs}!\r\n"),
                format!("!Name: why?\n{}\n", text([".", "O", "?"], "", "\n")),
                text([".", "*", "?"], " ", "\r\n"),
                text(["-", "#", "?"], "", "\n"),
                text(["0", "1", "?"], ",", "\n"),
                text(["0", "1", "?"], "", "\n"),
            ] {
                assert_eq!(read(&text), (of_kind(1), of_kind(2)), "{text}");
            }
        }
    }

    #[test]
    fn runs_of_unknown_cells_lie_beside_any_state() {
        let (known, unknown) = read("x = 5, y = 1, rule = /2/3\nB3?A!");
        assert_eq!(known, Pattern::from_coordinates([(0, 0, 2), (4, 0, 1)]));
        assert_eq!(unknown, Pattern::from_cells([(1, 0), (2, 0), (3, 0)]));
        assert_eq!(read("2?!").1, Pattern::from_cells([(0, 0), (1, 0)]));
        assert_eq!(read("2?!\n\n2o$2o!"), read("2?!"));
        assert_eq!(read("\u{feff}O?\r?O\r"), read("o?$?o!"));
        assert!(read("!Why?\nOO\nOO").1.is_empty());
    }
}
