//! When bodies first disturb one another, in the future or in the past.
//!
//! Each body stays within a rectangle that moves evenly, so two can be near each other only within one window of time,
//! which takes a few divisions to find. Seen along the direction in which one moves past the other, they stand still,
//! so sorting finds the pairs that have a window at all. Within a window the rule itself is asked, cell by cell: bodies
//! often pass very close and do each other no harm.

use lifeworks_rule::transition::Parity;
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bench::Bench;
use crate::body::{Body, Time, Vector};
use crate::error::{GliderError, Outcome};

/// Pairs of bodies that come near each other.
const MAX_WINDOWS: usize = 1 << 23;
/// For sorting bodies that keep pace. Few patterns have many in a line across it.
const SKEW_AXIS: Vector = [31, 1009];
const ALWAYS: [Time; 2] = [Time::MIN / 2, Time::MAX / 2];

/// Which steps to look at. The step at a time leads from it to the next.
#[derive(Clone, Copy)]
pub(crate) enum Search {
    /// The step at this time, and all later ones.
    From(Time),
    /// All that come before the step at this time.
    Before(Time),
}

impl Search {
    /// How many steps are looked at before this one, which is negative if it is not looked at.
    fn rank(self, time: Time) -> Time {
        match self {
            Self::From(first) => time - first,
            Self::Before(end) => end - 1 - time,
        }
    }

    fn time(self, rank: Time) -> Time {
        match self {
            Self::From(first) => first + rank,
            Self::Before(end) => end - 1 - rank,
        }
    }
}

/// So many cells in so many generations, in lowest terms.
type Velocity = (Vector, Time);

fn velocity(body: &Body) -> Velocity {
    let [dx, dy] = body.orbit.displacement;
    let divisor = dx.gcd(&dy).gcd(&body.period());
    ([dx / divisor, dy / divisor], body.period() / divisor)
}

fn relative((one, one_time): Velocity, (other, other_time): Velocity) -> Velocity {
    ([0, 1].map(|axis| one[axis] * other_time - other[axis] * one_time), one_time * other_time)
}

/// The first and the last time at which a rectangle that moves overlaps one that does not.
fn window(moving: [Vector; 2], fixed: [Vector; 2], (cells, generations): Velocity) -> Option<[Time; 2]> {
    let [mut first, mut last] = ALWAYS;
    for axis in 0..2 {
        let (least, most) = (fixed[0][axis] - moving[1][axis], fixed[1][axis] - moving[0][axis]);
        let (speed, [enters, leaves]) = match cells[axis] {
            0 if least > 0 || most < 0 => return None,
            0 => continue,
            speed @ 1.. => (speed, [least, most]),
            speed => (speed, [most, least]),
        };
        first = first.max(Integer::div_ceil(&(enters * generations), &speed));
        last = last.min(Integer::div_floor(&(leaves * generations), &speed));
    }
    (first <= last).then_some([first, last])
}

/// A body's number, and the ends of its rectangle's shadow on an axis.
type Shadow = (usize, i128, i128);

fn shadows(numbers: &[usize], hulls: &[[Vector; 2]], axis: Vector) -> Vec<Shadow> {
    let shadow = |&number: &usize| {
        let ends = |along: usize| hulls[number].map(|corner| corner[along] * axis[along]);
        let ([left, right], [top, bottom]) = (ends(0), ends(1));
        (number, left.min(right) + top.min(bottom), left.max(right) + top.max(bottom))
    };
    let mut shadows: Vec<Shadow> = numbers.iter().map(shadow).collect();
    shadows.sort_unstable_by_key(|&(_, start, _)| start);
    shadows
}

/// The numbers of the sorted shadows that start from `first` to `last`.
fn starting_within(shadows: &[Shadow], first: i128, last: i128) -> impl Iterator<Item = usize> {
    let later = &shadows[shadows.partition_point(|&(_, start, _)| start < first)..];
    later.iter().take_while(move |&&(_, start, _)| start <= last).map(|&(number, ..)| number)
}

/// The other bodies that come near one, each with its window.
type Encounters<'a> = Vec<(&'a Body, [Time; 2])>;

/// For each of the first `count` bodies.
fn encounters<'a>(
    bodies: &[&'a Body],
    count: usize,
    search: Search,
    bench: &Bench,
) -> Outcome<Vec<Encounters<'a>>> {
    // Widened so, rectangles overlap wherever their cells can share a neighbour.
    let reach = i128::from(bench.transition().reach());
    let widened = |[first, last]: [Vector; 2]| [first.map(|at| at - reach), last.map(|at| at + reach)];
    let hulls: Vec<[Vector; 2]> = bodies.iter().map(|body| widened(body.hull())).collect();
    let mut groups = FxHashMap::<Velocity, Vec<usize>>::default();
    (0..bodies.len()).for_each(|number| groups.entry(velocity(bodies[number])).or_default().push(number));

    let (mut all, mut total) = (vec![Encounters::new(); count], 0);
    for ((&own, members), (&theirs, others)) in
        groups.iter().flat_map(|one| groups.iter().map(move |other| (one, other)))
    {
        let members = &members[..members.partition_point(|&number| number < count)];
        if members.is_empty() {
            continue;
        }
        let passing @ ([dx, dy], _) = relative(own, theirs);
        let axis = if own == theirs { SKEW_AXIS } else { [dy, -dx] };
        let [members, others] = [members, others].map(|numbers| shadows(numbers, &hulls, axis));
        let mut note = |one: usize, other: usize| {
            let window = window(hulls[one], hulls[other], passing).filter(|_| one != other);
            if let Some(window) = window.filter(|ends| ends.iter().any(|&end| search.rank(end) >= 0)) {
                all[one].push((bodies[other], window));
                total += 1;
            }
            if total > MAX_WINDOWS {
                let cause =
                    format!("more than the limit of {MAX_WINDOWS} pairs of objects come near each other");
                return Err(GliderError::TooLarge(cause));
            }
            Ok(())
        };
        // Of two shadows that overlap, one starts within the other.
        for &(one, start, end) in &members {
            bench.check()?;
            starting_within(&others, start, end).try_for_each(|other| note(one, other))?;
        }
        for &(other, start, end) in &others {
            bench.check()?;
            starting_within(&members, start + 1, end).try_for_each(|one| note(one, other))?;
        }
    }
    Ok(all)
}

fn state_of(body: &Body, time: Time, [x, y]: Vector) -> u8 {
    let (phase, [dx, dy]) = body.phase_at(time);
    let found = phase.cells.binary_search_by_key(&(y - dy, x - dx), |&(x, y, _)| (y.into(), x.into()));
    found.map_or(0, |index| phase.cells[index].2)
}

/// Whether the step at `time` goes otherwise around the body than if it and the `near` ones were each alone.
fn is_disturbed(body: &Body, near: &[&Body], time: Time, bench: &Bench) -> bool {
    let (transition, (phase, [dx, dy])) = (bench.transition(), body.phase_at(time));
    let reach = i128::from(transition.reach());
    let of_others =
        |time: Time, at: Vector| near.iter().fold(0, |state, other| state | state_of(other, time, at));
    let of_all = |time: Time, at: Vector| state_of(body, time, at) | of_others(time, at);
    let mut around = FxHashSet::<Vector>::default();
    for &(x, y, _) in &phase.cells {
        let (x, y) = (i128::from(x) + dx, i128::from(y) + dy);
        around.extend((y - reach..=y + reach).flat_map(|y| (x - reach..=x + reach).map(move |x| [x, y])));
    }
    around.into_iter().any(|at @ [x, y]| {
        let is_shared = |time: Time| state_of(body, time, at) != 0 && of_others(time, at) != 0;
        let parity = Parity { odd_generation: bench.is_odd(time), odd_x: x & 1 == 1, odd_y: y & 1 == 1 };
        let next = transition
            .next(parity, |right, down| of_all(time, [x + i128::from(right), y + i128::from(down)]));
        is_shared(time) || is_shared(time + 1) || next != of_all(time + 1, at)
    })
}

/// The time of the nearest step in which one of the `watched` bodies disturbs, or is disturbed by, another of them or
/// one of the `others`.
pub(crate) fn nearest_meeting(
    watched: &[Body],
    others: &[Body],
    search: Search,
    bench: &Bench,
) -> Outcome<Option<Time>> {
    let bodies: Vec<&Body> = watched.iter().chain(others).collect();
    let encounters = encounters(&bodies, watched.len(), search, bench)?;
    let mut spans = Vec::new();
    for (number, near) in encounters.iter().enumerate() {
        // With those that keep pace, one common period shows all that can happen.
        let companions = near.iter().filter(|(_, window)| *window == ALWAYS);
        let common_period =
            companions.fold(watched[number].period(), |period, (other, _)| period.lcm(&other.period()));
        for &(_, window) in near {
            let [one, other] = window.map(|end| search.rank(end));
            let ranks = if window == ALWAYS {
                [0, common_period - 1]
            } else {
                [one.min(other).max(0), one.max(other)]
            };
            spans.push((ranks, number));
        }
    }
    spans.sort_unstable();
    spans.dedup();

    let mut nearest = Time::MAX;
    for ([first, last], number) in spans {
        for rank in first..=last.min(nearest - 1) {
            bench.check()?;
            let time = search.time(rank);
            let present =
                encounters[number].iter().filter(|(_, [first, last])| (*first..=*last).contains(&time));
            let near: Vec<&Body> = present.map(|&(other, _)| other).collect();
            if is_disturbed(&watched[number], &near, time, bench) {
                nearest = rank;
                break;
            }
        }
    }
    Ok((nearest < Time::MAX).then(|| search.time(nearest)))
}
