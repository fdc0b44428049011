//! The format of Mirek's Cellebration.

use lifeworks_pattern::{Pattern, states};
use num_bigint::BigInt;

use super::ReadError;
use super::found::{Found, Place};
use super::lines::Lines;
use super::markup;
use super::runs::Runs;

/// The games whose `#RULE` is in a notation that we share.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// HistoricalLife in the game "Rules table". Brice Due's extension of it goes on with further states.
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// The tables of that game that are rules of ours.
const TABLES: [(&str, &str); 3] = [
    (HISTORY_TABLE, "LifeHistory"),
    ("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"),
    ("1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3", "WireWorld"),
];

/// A value, and the line that it starts on.
type Stated = Option<(String, usize)>;

#[derive(Default)]
struct Settings {
    game: Stated,
    rule: Stated,
    golly_rule: Stated,
    board: Stated,
    wraps: bool,
}

/// Reads from the line after `#MCell`.
pub(super) fn read(mut lines: Lines) -> Result<Found, ReadError> {
    let (mut found, mut runs, mut settings) = (Found::default(), Runs::new(b'a'), Settings::default());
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
            "#GAME" => settings.game = Some((value.to_owned(), number)),
            "#RULE" => settings.rule.get_or_insert_with(|| (String::new(), number)).0.push_str(value),
            "#GOLLY" => settings.golly_rule = Some((value.to_owned(), number)),
            "#BOARD" => settings.board = Some((value.to_owned(), number)),
            "#WRAP" => settings.wraps = value != "0",
            "#DIV" if value.contains("act=1") => {
                found.notes.push(format!("the noise or other diversity on line {number} is not run"))
            }
            "#SPEED" | "#CCOLORS" | "#COLORING" | "#PALETTE" | "#DIV" | "" => {}
            _ if line.starts_with('#') => found.about.add_hash_line(line),
            _ => found.about.add(line),
        }
    }
    let (cells, line) = runs.finish().map_err(|cause| ReadError::on_line(lines.number(), cause))?;
    found.cells = if settings.is_extended_history() { states::changed(&cells, history_state) } else { cells };
    found.rule = settings.rule();
    found.place = settings.place(&found.cells);
    (found.highest_state_line, found.extra_states_are_colours) = (Some(line), true);
    Ok(found.checked_for_truncation())
}

/// The state in LifeHistory of one in the extended HistoricalLife.
fn history_state(state: u8) -> u8 {
    match state {
        3 => 5,
        5 => 3,
        8 => 4,
        _ => state,
    }
}

impl Settings {
    fn is_extended_history(&self) -> bool {
        let rest = self.rule.as_ref().and_then(|(table, _)| table.strip_prefix(HISTORY_TABLE));
        self.golly_rule.is_none() && rest.is_some_and(|rest| rest.starts_with(','))
    }

    fn rule_without_board(&self) -> Stated {
        if self.golly_rule.is_some() {
            return self.golly_rule.clone();
        }
        if let Some((table, line)) = &self.rule {
            let table = if self.is_extended_history() { HISTORY_TABLE } else { table };
            if let Some((_, name)) = TABLES.into_iter().find(|&(known, _)| known == table) {
                return Some((name.to_owned(), *line));
            }
        }
        match &self.game {
            // Refused later, and only if the user gives no rule.
            Some((game, line)) if !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) => {
                Some((format!("MCell's {game}"), *line))
            }
            _ => self.rule.clone(),
        }
    }

    fn rule(&self) -> Stated {
        let Some((size, line)) = &self.board else { return self.rule_without_board() };
        let (mut rule, line) = self.rule_without_board().unwrap_or_else(|| ("B3/S23".to_owned(), *line));
        if !rule.contains(':') {
            rule += &format!(":{}{size}", if self.wraps { 'T' } else { 'P' });
        }
        Some((rule, line))
    }

    fn board_size(&self) -> Option<(u32, u32)> {
        let (width, height) = self.board.as_ref()?.0.split_once(['x', 'X'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?)).filter(|&size| size != (0, 0))
    }

    fn place(&self, cells: &Pattern) -> Place {
        let Some(((width, height), bounds)) = self.board_size().zip(cells.bounds()) else {
            return Place::around(cells);
        };
        // MCell centres the live cells, nearer the right and the bottom if it must choose. Golly adds any margin
        // that was written, and so do we where that keeps them on the board.
        let start = |side: u32, margin: &BigInt, length: BigInt| {
            let gap: BigInt = (side + BigInt::from(1) - &length) / 2;
            let centred = &gap - side / 2;
            if gap + margin + length <= side.into() { centred } else { centred - margin }
        };
        Place::At(
            start(width, bounds.left(), bounds.width().clone().into()),
            start(height, bounds.top(), bounds.height().clone().into()),
        )
    }
}
