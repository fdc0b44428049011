//! Proving that only periodic objects are left, which never meet again; and finding since when.

use lifeworks_engine::Halt;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use crate::allowance::BYTES_PER_CELL;
use crate::cells::{Cell, Cells};
use crate::lab::{Alone, Lab, Moment};
use crate::orbit::Placed;

/// Pairs of a moving object and any other, past which no proof is attempted.
const MAX_PAIRS: usize = 1 << 30;

/// The pattern `window` generations on, as groups of cells, if each is periodic within as many again and none
/// ever meets another.
///
/// Cells are grouped by the paths that they take in both windows, so that a spark goes with the ship that made it,
/// and the groups evolve apart throughout.
/// Those that stay put then do so for ever. For the rest, rectangles around them are followed for all time.
pub(crate) fn settled(moment: &Moment, window: u64, lab: &mut Lab) -> Result<Option<Vec<Placed>>, Halt> {
    // Keeping every phase would make one large soup the peak of a whole census's memory.
    let (mut visited, mut middle) = (FxHashSet::default(), Cells::default());
    let trace = |time, phase: Cells| {
        visited.extend(phase.iter().map(|cell| cell.at()));
        if time == window {
            middle = phase;
        }
        lab.allowance.check_lists(visited.len() as u64 * BYTES_PER_CELL)
    };
    if !lab.each_phase(lab.universe(moment), 2 * window + 1, trace)? {
        return Ok(None);
    }
    let paths: Cells = visited.into_iter().map(|(x, y)| Cell { x, y, state: 1 }).collect();
    let labels = paths.cluster_labels(lab.gap(), &lab.control)?;
    let mut clusters = middle.grouped(middle.iter().filter_map(|cell| Some(labels[paths.find(cell.at())?])));
    // Whatever is still changing is likely to be large.
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
    let mut groups = Vec::new();
    for cluster in clusters {
        match lab.alone(&cluster, moment.time + window, window)? {
            Alone::Repeats(group) if group.orbit.period() <= window => groups.push(group),
            _ => return Ok(None),
        }
    }
    let tracks: Vec<_> = groups.iter().map(Placed::track).collect();
    let moving = || tracks.iter().enumerate().filter(|(_, track)| track.displacement != (0, 0));
    if moving().count() * tracks.len() > MAX_PAIRS {
        return Ok(None);
    }
    for (number, &ship) in moving() {
        lab.check()?;
        let is_safe = |(other_number, &other): (usize, &_)| {
            let seen_in_every_phase =
                || ship.keeps_pace_with(other) && ship.period.lcm(&other.period) <= window as i64;
            other_number == number || ship.never_meets(other, lab.gap()) || seen_in_every_phase()
        };
        if !tracks.iter().enumerate().all(is_safe) {
            return Ok(None);
        }
    }
    Ok(Some(groups))
}

/// The first moment at which something holds that, once true, stays true. It must hold at the last of `trail`.
pub(crate) fn first_moment(
    trail: &[Moment],
    later: impl Fn(&Moment, u64) -> Result<Moment, Halt>,
    holds: impl Fn(&Moment) -> Result<bool, Halt>,
) -> Result<Moment, Halt> {
    let mut after = trail.len() - 1;
    while after > 0 && holds(&trail[after - 1])? {
        after -= 1;
    }
    let (mut early, mut late) = (trail[after.saturating_sub(1)].clone(), trail[after].clone());
    while late.time - early.time > 1 {
        let middle = later(&early, (late.time - early.time) / 2)?;
        if holds(&middle)? { late = middle } else { early = middle }
    }
    Ok(late)
}
