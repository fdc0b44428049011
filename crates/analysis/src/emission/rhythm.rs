//! Guessing the period of something that grows.

use lifeworks_engine::Halt;
use lifeworks_pattern::areas;
use num_bigint::BigInt;
use num_integer::Integer;

use super::output::share;
use super::proof::Pair;
use super::{HIDDEN_PERIOD, OUTPUT_PERIOD};
use crate::cells::{Cell, Cells};
use crate::geometry::{Rectangle, Vector};
use crate::lab::{Lab, Moment, time_of};
use crate::orbit::Placed;
use crate::separation::pieces;

/// How far a gun's sparks may reach beyond the cells that were given, and how large a ship may be.
const CLEARANCE: u32 = 256;
/// With more cells than this, a proof would be out of reach.
const MAX_CELLS: u32 = 500_000;
/// A smaller puffer is soon followed through every generation.
const MIN_CONVOY_CELLS: u32 = 500;
/// A multiple of the periods of most ships.
const SURVEY: u64 = 1680;
/// How often the core may be back without the population keeping step.
const MOST_MISSES: u32 = 3;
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

/// The period of a gun or a puffer, read from the gaps in its stream. Unlike [`rhythm`], it needs no run through every
/// generation.
pub(super) fn spacing(start: &Moment, now: &Moment, lab: &mut Lab) -> Result<Option<u64>, Halt> {
    let Some(home) = start.pattern.bounds().filter(|_| now.pattern.population() <= MAX_CELLS.into()) else {
        return Ok(None);
    };
    let has_left = now.pattern.cropped(&home).population() * 2u8 < start.pattern.population();
    let Some(moved) = (if has_left { bulk_velocity(start, now, lab)? } else { Some((0, 0)) }) else {
        return Ok(None);
    };
    let elapsed = now.time - start.time;
    let so_far = |along: i64| BigInt::from(along) * elapsed / SURVEY;
    let home = areas::moved(&home, &so_far(moved.0), &so_far(moved.1));
    let core = now.pattern.cropped(&home);
    let outside = &now.pattern - &now.pattern.cropped(&areas::widened(&home, CLEARANCE));
    let Some(cells) = lab.cells(&outside)?.filter(|_| !core.is_empty()) else { return Ok(None) };
    let Some(object) = typical_object(&cells, now.time, lab)? else { return Ok(None) };
    let (mut universe, mut misses) = (lab.universe(now), 0);
    for (lead, (dx, dy)) in leads(&object, &cells, moved, elapsed, lab)? {
        let ahead = now.time + lead - time_of(&universe);
        lab.advance(&mut universe, ahead)?;
        if universe.pattern().cropped(&areas::moved(&home, &dx.into(), &dy.into())) != core.translated(dx, dy)
        {
            continue;
        }
        let period = lead.lcm(&object.orbit.period()).lcm(&HIDDEN_PERIOD);
        if rises_evenly(now, period, lab)? {
            return Ok(Some(period));
        }
        misses += 1;
        if misses == MOST_MISSES {
            break;
        }
    }
    Ok(None)
}

/// How far the largest moving part goes in [`SURVEY`] generations. A large puffer is mostly ships of short periods.
fn bulk_velocity(start: &Moment, now: &Moment, lab: &Lab) -> Result<Option<Vector>, Halt> {
    if start.pattern.population() < MIN_CONVOY_CELLS.into() {
        return Ok(None);
    }
    let pair = Pair::new(now, &lab.later(now, SURVEY)?, lab)?;
    Ok(pair.and_then(|pair| pair.displacements.into_iter().find(|&moved| moved != (0, 0))))
}

/// The largest object near the middle cell, which is likely to be in a stream, and not a stray or a part of the smoke.
fn typical_object(cells: &Cells, time: u64, lab: &mut Lab) -> Result<Option<Placed>, Halt> {
    let Some(middle) = cells.get(cells.len() / 2) else { return Ok(None) };
    let around = Rectangle { first: middle.at(), last: middle.at() }.widened(CLEARANCE.into());
    let found = pieces(&cells.within(around), time, OUTPUT_PERIOD, lab)?.periodic;
    Ok(found.into_iter().max_by_key(|object| object.orbit.weight()))
}

/// The first few times, up to `limit`, at which an object will be just where another is now, as seen from a core that
/// moves so far in [`SURVEY`] generations. Each comes with the core's move until then.
fn leads(
    object: &Placed,
    cells: &Cells,
    moved: Vector,
    limit: u64,
    lab: &Lab,
) -> Result<Vec<(u64, Vector)>, Halt> {
    let (period, (dx, dy)) = (object.orbit.period(), object.orbit.displacement);
    let keeps_up = share(moved, period, SURVEY) == Some((dx, dy));
    let Some(area) = cells.rectangle().filter(|_| !keeps_up) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    let step = SURVEY / (SURVEY as i64).gcd(&moved.0).gcd(&moved.1) as u64;
    for steps in 1..=limit / step {
        if steps % 4096 == 0 {
            lab.check()?;
        }
        let (lead, laps) = (steps * step, (steps * step / period) as i64);
        let core = share(moved, lead, SURVEY).unwrap_or_default();
        let (x, y) = (object.offset.0 + laps * dx - core.0, object.offset.1 + laps * dy - core.1);
        let phase = &object.orbit.phases[(lead % period) as usize];
        if phase.iter().all(|cell| cells.has(&Cell { x: cell.x + x, y: cell.y + y, ..*cell })) {
            found.push((lead, core));
        }
        if found.len() == MOST_SHOTS
            || !area.widened(CLEARANCE.into()).contains((phase[0].x + x, phase[0].y + y))
        {
            break;
        }
    }
    Ok(found)
}
