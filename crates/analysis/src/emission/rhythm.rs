//! Guessing the period of something that grows.

use lifeworks_engine::Halt;
use lifeworks_pattern::areas;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::OUTPUT_PERIOD;
use crate::cells::{Cell, Cells};
use crate::geometry::Rectangle;
use crate::lab::{Lab, Moment, time_of};
use crate::orbit::Placed;
use crate::separation::pieces;

/// How far a gun's sparks may reach beyond the cells that were given, and how large a ship may be.
const CLEARANCE: u32 = 256;
/// With more outside than this, the period is short enough to show in the population.
const MAX_STREAM_CELLS: u32 = 200_000;
/// A gun may fire this many times down one lane before its core is back.
const MOST_SHOTS: usize = 64;

/// The least period of a series that has gone through it at least twice and a half, by Knuth, Morris and Pratt.
pub(crate) fn period_of(series: &[i64]) -> Option<usize> {
    let mut borders = vec![0; series.len() + 1];
    for end in 1..series.len() {
        let mut border = borders[end];
        while border > 0 && series[border] != series[end] {
            border = borders[border];
        }
        borders[end + 1] = border + usize::from(series[border] == series[end]);
    }
    Some(series.len() - borders[series.len()]).filter(|&period| period > 0 && 5 * period <= 2 * series.len())
}

/// The least period in which each of these consecutive populations rises by as much again.
///
/// The rise may differ from phase to phase, because ships that oscillate in step make the population swing ever wider.
pub(crate) fn rhythm(populations: &[i64]) -> Option<u64> {
    let is_steady = |&period: &usize| {
        let mut triples = populations.iter().zip(&populations[period..]).zip(&populations[2 * period..]);
        triples.all(|((first, second), third)| second > first && second - first == third - second)
    };
    (1..=2 * populations.len() / 5).find(is_steady).map(|period| period as u64)
}

/// Whether the population rises by the same amount in each of the next two periods.
pub(super) fn rises_evenly(now: &Moment, period: u64, lab: &Lab) -> Result<bool, Halt> {
    let mut universe = lab.universe(now);
    let mut next = || lab.advance(&mut universe, period).map(|()| universe.population().clone());
    let (first, second, third) = (now.pattern.population(), next()?, next()?);
    Ok(second > first && first + third == second * 2u8)
}

/// The period of a gun, read from the gaps in its stream. Unlike [`rhythm`], it needs no run through every generation.
pub(super) fn spacing(start: &Moment, now: &Moment, lab: &mut Lab) -> Result<Option<u64>, Halt> {
    let Some(home) = start.pattern.bounds() else { return Ok(None) };
    let core = now.pattern.cropped(&home);
    let outside = &now.pattern - &now.pattern.cropped(&areas::widened(&home, CLEARANCE));
    if outside.population() > MAX_STREAM_CELLS.into() {
        return Ok(None);
    }
    let (x, y) = areas::middle(&home);
    let (Some(cells), Some(x), Some(y), false) =
        (lab.cells(&outside)?, x.to_i64(), y.to_i64(), core.is_empty())
    else {
        return Ok(None);
    };
    let Some(nearest) = cells.iter().min_by_key(|cell| (cell.x - x).abs().max((cell.y - y).abs())) else {
        return Ok(None);
    };
    let around = Rectangle { first: nearest.at(), last: nearest.at() }.widened(CLEARANCE.into());
    let found = pieces(&cells.within(around), now.time, OUTPUT_PERIOD, lab)?.periodic;
    let ship = found.iter().filter(|object| object.orbit.moves()).max_by_key(|ship| ship.orbit.weight());
    let Some(ship) = ship else { return Ok(None) };
    let mut universe = lab.universe(now);
    for lead in leads(ship, &cells, now.time - start.time, lab)? {
        let ahead = now.time + lead - time_of(&universe);
        lab.advance(&mut universe, ahead)?;
        if universe.pattern().cropped(&home) == core {
            return Ok(Some(lead.lcm(&ship.orbit.period())));
        }
    }
    Ok(None)
}

/// By how many generations, up to `limit`, the first few ships on the same lane are ahead of one.
fn leads(ship: &Placed, cells: &Cells, limit: u64, lab: &Lab) -> Result<Vec<u64>, Halt> {
    let (period, (dx, dy)) = (ship.orbit.period(), ship.orbit.displacement);
    let mut found = Vec::new();
    for lap in 0..limit / period {
        if lap % 4096 == 0 {
            lab.check()?;
        }
        let (x, y) = (ship.offset.0 + lap as i64 * dx, ship.offset.1 + lap as i64 * dy);
        let is_there = |phase: &Cells| {
            phase.iter().all(|cell| cells.has(&Cell { x: cell.x + x, y: cell.y + y, ..*cell }))
        };
        let phases = (lap * period..).zip(&ship.orbit.phases);
        found.extend(phases.filter(|&(lead, phase)| lead > 0 && is_there(phase)).map(|(lead, _)| lead));
        if found.len() >= MOST_SHOTS {
            break;
        }
    }
    Ok(found)
}
