//! Small patterns as text.

use lifeworks::{Bounds, Pattern, Rule};

/// The most characters across and lines down that a drawing may take.
const DRAWING_SIZE: (usize, usize) = (80, 40);

fn cell_width(rule: &Rule) -> usize {
    (rule.states() - 1).to_string().len()
}

pub fn fits(bounds: &Bounds, rule: &Rule) -> bool {
    *bounds.width() <= (DRAWING_SIZE.0 / (cell_width(rule) + 1)).into()
        && *bounds.height() <= DRAWING_SIZE.1.into()
}

/// The state of each cell within the bounds of a small pattern.
pub fn rows(pattern: &Pattern) -> Option<Vec<Vec<u8>>> {
    let bounds = pattern.bounds()?;
    let (width, height) = (u8::try_from(bounds.width()).ok()?, u8::try_from(bounds.height()).ok()?);
    let mut rows = vec![vec![0; width.into()]; height.into()];
    for cell in pattern.translated(-bounds.left(), -bounds.top()).cells(u64::MAX).ok()? {
        rows[usize::try_from(cell.y).ok()?][usize::try_from(cell.x).ok()?] = cell.state;
    }
    Some(rows)
}

/// The cells within their bounds, if they fit: `O` in a two-state rule, and otherwise numbers.
pub fn drawing(pattern: &Pattern, rule: &Rule) -> Option<String> {
    let rows = rows(pattern).filter(|_| pattern.bounds().is_some_and(|bounds| fits(&bounds, rule)))?;
    let symbol = |&state: &u8| match state {
        0 => format!("{:>1$}", '.', cell_width(rule)),
        _ if rule.states() == 2 => "O".to_owned(),
        _ => format!("{state:>0$}", cell_width(rule)),
    };
    Some(
        rows.iter()
            .map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// The same with two cells to a character, one above the other, for what is too large otherwise.
pub fn compact_drawing(pattern: &Pattern) -> Option<String> {
    let rows = rows(pattern)?;
    let line = |pair: &[Vec<u8>]| {
        let is_live = |row: usize, x: usize| usize::from(pair.get(row).is_some_and(|row| row[x] != 0));
        (0..pair[0].len())
            .map(|x| [' ', '▀', '▄', '█'][is_live(0, x) + 2 * is_live(1, x)])
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    Some(rows.chunks(2).map(line).collect::<Vec<_>>().join("\n"))
}
