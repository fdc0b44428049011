//! The format of Mirek's Cellebration.

use super::ReadError;
use super::found::{Found, Place};
use super::lines::Lines;
use super::markup;
use super::runs::Runs;

/// The games whose `#RULE` is in a notation that we share.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Reads from the line after `#MCell`.
pub(super) fn read(mut lines: Lines) -> Result<Found, ReadError> {
    let (mut found, mut runs) = (Found::default(), Runs::new(b'a'));
    let (mut game, mut rule, mut golly_rule, mut board, mut wrap) =
        (None, None::<(String, usize)>, None, None, false);
    while lines.advance()? {
        let (text, number) = (lines.text(), lines.number());
        let line = markup::bare(&text).trim();
        let (key, value) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(key, value)| (key, value.trim()));
        match key {
            "#L" => {
                _ = runs
                    .feed(value.as_bytes(), 0, number)
                    .map_err(|(at, cause)| ReadError::at(number, value.as_bytes(), at, cause))?
            }
            "#GAME" => game = Some((value.to_owned(), number)),
            "#RULE" => rule.get_or_insert_with(|| (String::new(), number)).0.push_str(value),
            "#GOLLY" => golly_rule = Some((value.to_owned(), number)),
            "#BOARD" => board = Some((value.to_owned(), number)),
            "#WRAP" => wrap = value != "0",
            "#DIV" if value.contains("act=1") => {
                found.notes.push(format!("the noise or other diversity on line {number} is not run"))
            }
            "#SPEED" | "#CCOLORS" | "#COLORING" | "#PALETTE" | "#DIV" | "" => {}
            _ if line.starts_with('#') => found.about.add_hash_line(line),
            _ => found.about.add(line),
        }
    }
    if let Some((game, line)) = game
        .filter(|game| golly_rule.is_none() && !GAMES.iter().any(|known| known.eq_ignore_ascii_case(&game.0)))
    {
        // Refused later, and only if the user gives no rule.
        rule = Some((format!("MCell's {game}"), line));
    }
    found.rule = golly_rule.or(rule);
    if let Some((size, line)) = board {
        let rule = &mut found.rule.get_or_insert_with(|| ("B3/S23".to_owned(), line)).0;
        if !rule.contains(':') {
            *rule += &format!(":{}{size}", if wrap { 'T' } else { 'P' });
        }
    }
    let (cells, line) = runs.finish().map_err(|cause| ReadError::on_line(lines.number(), cause))?;
    // It is the live cells that are centred on a board, whatever margin was written.
    found.cells = cells
        .bounds()
        .map_or_else(|| cells.clone(), |bounds| cells.translated(-bounds.left(), -bounds.top()));
    (found.place, found.highest_state_line) = (Place::around(&found.cells), Some(line));
    Ok(found.checked_for_truncation())
}
