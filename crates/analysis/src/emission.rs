//! Guns and puffers: a core that comes back, with more around it each time.

use lifeworks_engine::Halt;
use num_integer::Integer;

use crate::cells::Cells;
use crate::geometry::{Track, Vector};
use crate::lab::{Lab, Moment};
use crate::orbit::{Placed, all_at};
use crate::recurrence::reduced;
use crate::separation::{Pieces, pieces};

/// The longest period of what is emitted. A Cordership's is 96.
const OUTPUT_PERIOD: u64 = 100;
/// Debris that oscillates in step makes the population swing ever wider. A difference over one of these
/// hides the usual periods.
const LAGS: [usize; 4] = [1, 2, 12, 120];
/// A core that comes back turned or mirrored has the same population, so its period may be some times that.
const MULTIPLES: [u64; 5] = [1, 2, 3, 4, 6];

pub(crate) struct Emission {
    pub(crate) period: u64,
    /// Of the core: 0 for a gun.
    pub(crate) displacement: Vector,
    /// The objects at some time, and one period later.
    pub(crate) objects: [Vec<Placed>; 2],
}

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

/// A period in which the populations keep rising by the same amount.
pub(crate) fn rhythm(populations: &[i64]) -> Option<u64> {
    LAGS.into_iter().filter(|lag| 4 * lag <= populations.len()).find_map(|lag| {
        let rises: Vec<i64> =
            populations.iter().zip(&populations[lag..]).map(|(before, after)| after - before).collect();
        let period = period_of(&rises)?;
        (rises[..period].iter().map(|&rise| i128::from(rise)).sum::<i128>() > 0)
            .then(|| period.lcm(&lag) as u64)
    })
}

/// A moment, taken apart.
struct View {
    cells: Cells,
    pieces: Pieces,
}

fn view(start: &Moment, later: u64, lab: &mut Lab) -> Result<Option<View>, Halt> {
    let Some(cells) = lab.cells(&lab.later(start, later)?.pattern)? else { return Ok(None) };
    Ok(Some(View { pieces: pieces(&cells, start.time + later, OUTPUT_PERIOD, lab)?, cells }))
}

/// `populations` are those of the generations from `start` on.
pub(crate) fn emission(start: &Moment, populations: &[i64], lab: &mut Lab) -> Result<Option<Emission>, Halt> {
    let Some(rhythm) = rhythm(populations) else { return Ok(None) };
    let Some(first) = view(start, 0, lab)? else { return Ok(None) };
    for full in MULTIPLES.map(|multiple| multiple * rhythm) {
        let attempt = |period: u64, lab: &mut Lab| -> Result<Option<Emission>, Halt> {
            let fits_rule = period.is_multiple_of(2) || !lab.transition().alternates();
            let Some(second) = fits_rule.then(|| view(start, period, lab)).transpose()?.flatten() else {
                return Ok(None);
            };
            let displacement = match first.pieces.active().offset_to(&second.pieces.active()) {
                Some((0, 0)) => is_gun(&first, &second.cells, period, lab)?.then_some((0, 0)),
                Some(moved) if lab.transition().keeps_tiles(moved) => {
                    is_puffer(start, [&first, &second], [period, full], moved, lab)?.then_some(moved)
                }
                _ => None,
            };
            Ok(displacement.map(|displacement| Emission {
                period,
                displacement,
                objects: [first.pieces.periodic.clone(), second.pieces.periodic],
            }))
        };
        if attempt(full, lab)?.is_some() {
            let period = reduced(full, |shorter| Ok(attempt(shorter, lab)?.is_some()))?;
            return attempt(period, lab);
        }
    }
    Ok(None)
}

/// A proof. The two moments must be the same but for the ships at the heads of the streams, which flew freely,
/// are too far out to have affected the core, and never come near it or the path of a ship at another velocity.
/// Each later period is then like this one, but for longer streams.
fn is_gun(first: &View, second: &Cells, period: u64, lab: &Lab) -> Result<bool, Halt> {
    let flew_freely = |ship: &&Placed| ship.orbit.moves() && second.has_all(&ship.at(period as i64));
    let free: Vec<&Placed> = first.pieces.periodic.iter().filter(flew_freely).collect();
    let core = first.cells.without(&all_at(free.iter().copied(), 0));
    let (Some(area), true) = (core.rectangle(), second.len() > first.cells.len()) else { return Ok(false) };
    if !second.has_all(&core)
        || !all_at(free.iter().copied(), period as i64).has_all(&second.without(&first.cells))
    {
        return Ok(false);
    }
    let reachable = Track::fixed(area.widened(period as i64 * lab.gap() / 2));
    let is_head =
        |ship: &&&Placed| !second.has_all(&ship.at(0)) || !first.cells.has_all(&ship.at(period as i64));
    for head in free.iter().filter(is_head) {
        lab.check()?;
        let (track, gap) = (head.track(), lab.gap());
        let is_clear = |other: Track| match track.keeps_pace_with(other) {
            // Ships that flew together through a whole period of each have been seen in every phase.
            true => {
                track.period.lcm(&other.period) as u64 <= period
                    || track.start == other.start
                    || track.never_meets(other, gap)
            }
            false => track.never_crosses(other, gap),
        };
        if !track.never_meets(reachable, gap) || !free.iter().all(|other| is_clear(other.track())) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Evidence. Seen from the core, the two moments must differ by no more than they do `full` generations later,
/// so that the difference is only the far end of the trail; and nothing there may lie in the core's way.
fn is_puffer(
    start: &Moment,
    [first, second]: [&View; 2],
    [period, full]: [u64; 2],
    moved: Vector,
    lab: &Lab,
) -> Result<bool, Halt> {
    let left_behind = |earlier: &Cells, later: &Cells| earlier.without(&later.moved((-moved.0, -moved.1)));
    let tail = left_behind(&first.cells, &second.cells);
    let Some(area) = first.pieces.active().rectangle() else { return Ok(false) };
    let core = Track { start: area, displacement: moved, period: period as i64 };
    let is_in_tail = |object: &&Placed| object.at(0).iter().any(|cell| tail.has(cell));
    if !first
        .pieces
        .periodic
        .iter()
        .filter(is_in_tail)
        .all(|object| object.track().never_meets(core, lab.gap()))
    {
        return Ok(false);
    }
    // By then, the tail's own oscillators are in the same phase again.
    let third = lab.later(start, full.lcm(&(LAGS[3] as u64)))?;
    let later = lab.cells(&third.pattern)?.zip(lab.cells(&lab.later(&third, period)?.pattern)?);
    Ok(later.is_some_and(|(third, fourth)| left_behind(&third, &fourth).len() == tail.len()))
}
