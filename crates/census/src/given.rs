//! Soups that are given as patterns.

use lifeworks_analysis::ash::MAX_POPULATION;
use lifeworks_format::hashsoup::{Word, words_of};
use lifeworks_format::numbers::grouped;
use lifeworks_pattern::Pattern;
use lifeworks_rule::{Parts, Rule};
use md5::{Digest, Md5};

/// The longest side of a soup.
const MAX_SIDE: i64 = 1 << 20;

/// A pattern with its corner at the origin, or a cell from it if tiles would otherwise face another way.
/// The error says what is wrong with it.
pub(crate) fn soup_of(pattern: &Pattern, rule: &Rule) -> Result<Box<[Word]>, String> {
    let Some(bounds) = pattern.bounds() else { return Ok(Box::default()) };
    if u16::from(pattern.highest_state()) >= rule.states() {
        return Err(format!("has a cell in state {}, which {rule} does not have", pattern.highest_state()));
    }
    if *bounds.width().max(bounds.height()) > MAX_SIDE.unsigned_abs().into() {
        return Err(format!("is larger than the limit of {} cells across", grouped(MAX_SIDE)));
    }
    let low_bits = u8::from(Parts::of(rule).transition.depends_on_position());
    let [dx, dy] = [bounds.left(), bounds.top()].map(|at| -(at >> low_bits << low_bits));
    let cells = pattern.translated(dx, dy).coordinates(MAX_POPULATION);
    let cells = cells.map_err(|_| format!("has more than the limit of {} cells", grouped(MAX_POPULATION)))?;
    Ok(words_of(cells.into_iter().map(|(x, y, state)| (x as i32, y as i32, state))).into())
}

/// The seed that stands for these soups in a tally or a database, and so must not change from version to version.
pub(crate) fn digest(soups: &[Box<[Word]>]) -> String {
    let mut hash = Md5::new();
    for soup in soups {
        hash.update((soup.len() as u64).to_le_bytes());
        for Word { x, y, bits, state } in soup {
            hash.update([&x.to_le_bytes()[..], &y.to_le_bytes(), &bits.to_le_bytes(), &[*state]].concat());
        }
    }
    format!("{:x}", hash.finalize())
}
