//! Running a pattern for twice as long again and again, until one of the methods has a verdict.

use std::time::Duration;

use lifeworks_engine::{Halt, Universe};
use lifeworks_pattern::frame::Frame;
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use web_time::Instant;

use crate::allowance::bytes_of;
use crate::emission::{Emission, Search, period_of, rhythm};
use crate::growth::Doublings;
use crate::identity::Growth;
use crate::lab::{Alone, Lab, Moment, moment_of, time_of};
use crate::orbit::{Placed, all_at};
use crate::recurrence::{Record, Recurrence, displacement, least_period};
use crate::settling::{first_moment, settled};

const FIRST_ROUND: u64 = 64;
/// Long enough for the commonest objects. Ships leave trails of a quarter of this, which must not touch.
const SHORT_WINDOW: u64 = 12;
/// With this many leaves, the population must be back after a multiple of those periods before they are looked for.
const MANY_LEAVES: u64 = 512;
const SHORT_PERIODS: u64 = 120;
/// A fit counts from this generation on, since guns and puffers of long periods take about as long to show.
const GROWTH_ROUND: u64 = 1 << 17;
/// Or from this population on, since going further would be slow.
const GROWTH_POPULATION: f64 = 2e6;
/// Leaves times generations that may go into one look for a gun or a puffer.
const MAX_WATCHING_WORK: u64 = 1 << 26;
/// The time for close looks that is not counted against their share.
const FREE_GUESSING: Duration = Duration::from_millis(400);
/// How many milestones a run has, if they are at least this many generations apart.
const MILESTONES: u64 = 32;
const LEAST_MILE: u64 = 1 << 13;
const MAX_SHIP_PERIOD_ON_TORUS: u64 = 256;

pub(crate) enum Finding {
    /// From this moment on, and not before, the whole pattern repeats.
    Periodic {
        from: Moment,
        period: BigUint,
        displacement: (BigInt, BigInt),
        groups: Option<Vec<Placed>>,
    },
    /// From this moment on, and not before, the pattern is these groups, which go their own ways. None if it died.
    Settled {
        from: Moment,
        groups: Vec<Placed>,
    },
    /// With some moments from the start on.
    Emits(Emission, Vec<Moment>),
    Grows(Growth),
    Unknown,
}

/// How an inquiry ended.
pub(crate) struct Outcome {
    pub(crate) finding: Finding,
    pub(crate) generations_watched: u64,
    /// What kept it from a verdict that it might have reached.
    pub(crate) halt: Option<Halt>,
}

struct Inquiry<'a> {
    lab: &'a mut Lab,
    /// The one that leaps ahead.
    scout: Universe,
    /// The start, and the end of each round, or of as many of the last as fit.
    trail: Vec<Moment>,
    trail_bytes: u64,
    /// A moment shortly before the scout's, from which a long period is confirmed without running it all again.
    milestone: Option<Moment>,
    /// The generations from the start on, and those from the end of a recent round on.
    origin: Record,
    recent: Option<Record>,
    doublings: Doublings,
    /// A period that the user suggests.
    hint: Option<u64>,
    search: Search,
    /// Whether the last round ended with a guess at the period of its growth, and whether any did.
    is_growing: bool,
    has_skipped: bool,
    began: Instant,
    /// Time that has gone into looking closely without a hint of success.
    guessing: Duration,
    /// Whether the last close look left something out for lack of memory.
    is_cramped: bool,
}

pub(crate) fn inquire(start: &Moment, max_generations: u64, hint: Option<u64>, lab: &mut Lab) -> Outcome {
    let (scout, origin) = (lab.scout(start), Record::new(start.clone(), lab));
    let mut inquiry = Inquiry {
        lab,
        scout,
        trail: vec![start.clone()],
        trail_bytes: 0,
        milestone: None,
        origin,
        recent: None,
        doublings: Doublings::default(),
        hint,
        search: Search::new(hint),
        is_growing: false,
        has_skipped: false,
        began: Instant::now(),
        guessing: Duration::ZERO,
        is_cramped: false,
    };
    let (finding, halt) = match inquiry.run(max_generations) {
        Ok(finding @ (None | Some(Finding::Grows(_)))) => {
            (finding, inquiry.is_cramped.then_some(Halt::OutOfMemory))
        }
        Ok(finding) => (finding, None),
        Err(halt) => (None, Some(halt)),
    };
    let stand_in = inquiry.search.stand_in.take().map(|proof| Finding::Emits(proof, inquiry.trail.clone()));
    let finding = match finding {
        None | Some(Finding::Grows(_)) => stand_in.or(finding),
        proved => proved,
    };
    let law =
        || inquiry.search.is_steady().then_some(Growth::Linear).or_else(|| inquiry.doublings.last_word());
    let finding = finding.or_else(|| law().map(Finding::Grows));
    Outcome {
        finding: finding.unwrap_or(Finding::Unknown),
        generations_watched: inquiry.elapsed().max(inquiry.origin.length().saturating_sub(1)),
        halt,
    }
}

/// About four times the square root, which balances the baby steps against the giant ones.
fn stride_for(generations: u64) -> u64 {
    (4 << (generations.max(1).ilog2() / 2)).clamp(FIRST_ROUND, 1 << 16)
}

impl Inquiry<'_> {
    fn elapsed(&self) -> u64 {
        time_of(&self.scout) - self.trail[0].time
    }

    fn run(&mut self, max_generations: u64) -> Result<Option<Finding>, Halt> {
        if let Some(ship) = self.ship_on_torus()? {
            return Ok(Some(ship));
        }
        if let Some(finding) = self.by_hint(&self.trail[0].clone())? {
            return Ok(Some(finding));
        }
        self.note_population();
        // A close look records two strides.
        let longest_stride = 1 << (self.lab.allowance.outlines() / 2).max(FIRST_ROUND).ilog2();
        for goal in (0..).map(|round| FIRST_ROUND << round) {
            let (end, stride) = (goal.min(max_generations), stride_for(goal).min(longest_stride));
            // What is growing will not come back within the round, which may then be taken in one leap.
            self.has_skipped |= self.is_growing;
            if !self.is_growing
                && let Some(recurrence) = self.origin.extend_to(stride.min(end + 1), self.lab)?
            {
                return self.periodic(recurrence, true).map(Some);
            }
            while self.elapsed() < end {
                let leap = if self.is_growing { end } else { stride }.min(end - self.elapsed());
                if self.elapsed().is_multiple_of((goal / MILESTONES).max(LEAST_MILE)) {
                    self.milestone = Some(moment_of(&self.scout));
                }
                self.lab.advance(&mut self.scout, leap)?;
                if let Some(finding) = self.after_leap()? {
                    return Ok(Some(finding));
                }
            }
            self.extend_trail();
            if end == goal {
                self.note_population();
            }
            let finding = self
                .look_closely(stride, end == max_generations)?
                .or_else(|| self.steady_growth().map(Finding::Grows));
            if finding.is_some() || end == max_generations {
                return Ok(finding);
            }
        }
        Ok(None)
    }

    /// Whether the whole pattern is back after the period that was suggested.
    fn by_hint(&mut self, now: &Moment) -> Result<Option<Finding>, Halt> {
        let Some(period) = self.hint else { return Ok(None) };
        let is_back = displacement(now, &self.lab.later(now, period)?, self.lab).is_some();
        is_back.then(|| self.periodic(Recurrence { time: now.time, period }, false)).transpose()
    }

    fn extend_trail(&mut self) {
        let (now, allowed) = (moment_of(&self.scout), self.lab.allowance.trail());
        let bytes = bytes_of(&now.pattern, allowed / 64);
        if self.trail_bytes + bytes > allowed {
            // Any moment can be reached again from the start.
            self.trail.truncate(1);
            self.trail_bytes = 0;
        }
        self.trail.push(now);
        self.trail_bytes += bytes;
    }

    /// A method that does not fit in the memory finds nothing, and the others go on.
    fn unless_cramped<T>(&mut self, found: Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
        let is_cramped = matches!(found, Err(Halt::OutOfMemory));
        self.is_cramped |= is_cramped;
        if is_cramped { Ok(None) } else { found }
    }

    fn settled_within(&mut self, now: &Moment, window: u64) -> Result<Option<Finding>, Halt> {
        let groups = settled(now, window, self.lab);
        self.unless_cramped(groups)?.map(|groups| self.settle(window, groups)).transpose()
    }

    /// A finite grid fills up, so nothing on one is said to grow.
    fn note_population(&mut self) {
        let grid = Parts::of(&self.lab.rule).grid;
        if grid.width.is_none() || grid.height.is_none() {
            self.doublings.push(self.scout.population().to_f64().unwrap_or(f64::MAX));
        }
    }

    /// On a torus a ship does come back to its place in the end, but nobody would call it an oscillator.
    fn ship_on_torus(&mut self) -> Result<Option<Finding>, Halt> {
        let (grid, from) = (Parts::of(&self.lab.rule).grid, self.trail[0].clone());
        let is_torus = matches!(grid.joins, Joins::Torus { .. });
        let has_room = |size: (u64, u64), gap: i64| {
            [(size.0, grid.width), (size.1, grid.height)]
                .iter()
                .all(|&(size, side)| side.is_none_or(|side| size + gap as u64 <= side.into()))
        };
        let bounds = is_torus.then(|| from.pattern.bounds()).flatten();
        let size = bounds.and_then(|bounds| bounds.width().to_u64().zip(bounds.height().to_u64()));
        if !size.is_some_and(|size| has_room(size, self.lab.gap())) {
            return Ok(None);
        }
        let Some(cells) = self.lab.cells(&from.pattern)? else { return Ok(None) };
        Ok(match self.lab.alone(&cells, from.time, MAX_SHIP_PERIOD_ON_TORUS)? {
            Alone::Repeats(ship)
                if ship.orbit.moves() && has_room(ship.track().start.size(), self.lab.gap()) =>
            {
                let (period, (dx, dy)) = (ship.orbit.period().into(), ship.orbit.displacement);
                Some(Finding::Periodic {
                    from,
                    period,
                    displacement: (dx.into(), dy.into()),
                    groups: Some(vec![ship]),
                })
            }
            _ => None,
        })
    }

    fn after_leap(&mut self) -> Result<Option<Finding>, Halt> {
        if self.scout.population().is_zero() {
            self.trail.push(moment_of(&self.scout));
            return self.settle(0, Vec::new()).map(Some);
        }
        if let Some(recurrence) = self.origin.recognise(&self.scout, self.lab)? {
            return self.periodic(recurrence, true).map(Some);
        }
        let recurrence =
            self.recent.as_mut().map(|recent| recent.recognise(&self.scout, self.lab)).transpose()?.flatten();
        recurrence.map(|recurrence| self.periodic(recurrence, false)).transpose()
    }

    /// Goes through the generations after the end of a round one by one.
    fn look_closely(&mut self, stride: u64, is_last: bool) -> Result<Option<Finding>, Halt> {
        let (now, started) = (self.trail[self.trail.len() - 1].clone(), Instant::now());
        let is_open = !self.lab.is_bounded();
        let leaves = u64::from(Frame::of(&now.pattern).leaf_count()).max(1);
        let looks_linear = is_open && self.doublings.looks_linear();
        if self.hint.is_some_and(|period| period <= self.elapsed())
            && let Some(finding) = self.by_hint(&now)?
        {
            return Ok(Some(finding));
        }
        let has_guess = is_open.then(|| self.search.has_guess([&self.trail[0], &now], self.lab)).transpose();
        self.is_growing = self.unless_cramped(has_guess)? == Some(true);
        if self.is_growing {
            self.recent = None;
            return self.emission(&now, &[]);
        }
        // Most of the time must go to leaping, or a long period would never be reached.
        if !looks_linear && !is_last && self.guessing > self.began.elapsed() / 4 + FREE_GUESSING {
            return Ok(None);
        }
        (self.is_cramped, self.recent) = (false, None);
        if is_open
            && (leaves < MANY_LEAVES
                || self.lab.later(&now, SHORT_PERIODS)?.pattern.population() == now.pattern.population())
            && let Some(finding) = self.settled_within(&now, SHORT_WINDOW)?
        {
            return Ok(Some(finding));
        }
        // Twice the stride covers the next round's leaps. A gun with a long period needs more.
        let (mut record, mut length) = (Record::new(now.clone(), self.lab), 2 * stride);
        loop {
            if let Some(recurrence) = record.extend_to(length.min(MAX_WATCHING_WORK / leaves), self.lab)? {
                return self.periodic(recurrence, false).map(Some);
            }
            length *= 2;
            if !looks_linear || length > self.elapsed() / 2 || rhythm(&record.populations).is_some() {
                break;
            }
            if length.min(MAX_WATCHING_WORK / leaves) > self.lab.allowance.outlines() {
                self.is_cramped = true;
                break;
            }
        }
        if is_open {
            if let Some(finding) = self.emission(&now, &record.populations)? {
                return Ok(Some(finding));
            }
            // Objects of many periods have no short common one, but their population stays level.
            let (early, late) = record.populations.split_at(record.populations.len() / 2);
            let is_level = early.iter().max() >= late.iter().max() && self.doublings.is_level();
            let window = period_of(&record.populations)
                .map(|period| period.lcm(&4) as u64 * 2)
                .or(is_level.then_some(stride));
            if let Some(window) = window
                && let Some(finding) = self.settled_within(&now, window)?
            {
                return Ok(Some(finding));
            }
        }
        self.recent = Some(record);
        self.guessing += started.elapsed();
        Ok(None)
    }

    fn emission(&mut self, now: &Moment, populations: &[i64]) -> Result<Option<Finding>, Halt> {
        let found = self.search.look([&self.trail[0], now], populations, self.lab);
        Ok(self.unless_cramped(found)?.map(|emission| Finding::Emits(emission, self.trail.clone())))
    }

    fn steady_growth(&self) -> Option<Growth> {
        let [first, last] = [&self.trail[0], &self.trail[self.trail.len() - 1]]
            .map(|moment| moment.pattern.population().to_f64().unwrap_or(f64::MAX));
        // What a pattern sends out may yet come back from its far side.
        let side = self.trail[0]
            .pattern
            .bounds()
            .map_or(BigUint::ZERO, |bounds| bounds.width().max(bounds.height()).clone());
        let is_late = (self.elapsed() >= GROWTH_ROUND || last >= GROWTH_POPULATION)
            && side * 16u8 <= self.elapsed().into();
        let may_be_proved = self.search.is_hopeful(self.elapsed()) && last < GROWTH_POPULATION;
        let law = self.search.is_steady().then_some(Growth::Linear).or_else(|| self.doublings.fit(3, 0.1));
        law.filter(|_| is_late && !may_be_proved && last >= 4.0 * first)
    }

    /// `groups` are those `later` generations after the end of the trail.
    fn settle(&mut self, later: u64, groups: Vec<Placed>) -> Result<Finding, Halt> {
        self.trail.push(self.lab.later(&self.trail[self.trail.len() - 1], later)?);
        let end = self.trail[self.trail.len() - 1].time as i64;
        let is_as_foreseen =
            |moment: &Moment| Ok(all_at(&groups, moment.time as i64 - end).are(&moment.pattern));
        let from = first_moment(&self.trail, |moment, by| self.lab.later(moment, by), is_as_foreseen)?;
        let is_one_body = groups.windows(2).all(|pair| pair[0].track().keeps_pace_with(pair[1].track()));
        let Some(first) = groups.first().filter(|_| is_one_body && from.time == self.trail[0].time) else {
            return Ok(Finding::Settled { from, groups });
        };
        let mut period =
            groups.iter().fold(BigUint::from(1u8), |period, group| period.lcm(&group.orbit.period().into()));
        if let Some(multiple) = period.to_u64().filter(|&multiple| multiple <= self.elapsed()) {
            // Equal ships that fly together may change places.
            period = least_period(&from, multiple, self.lab)?.into();
        }
        let ((dx, dy), laps) = (first.orbit.displacement, BigInt::from(period.clone()));
        let displacement = (&laps * dx / first.orbit.period(), laps * dy / first.orbit.period());
        Ok(Finding::Periodic { from, period, displacement, groups: Some(groups) })
    }

    fn moment_at(&self, time: u64) -> Result<Moment, Halt> {
        let earlier = self.trail.iter().chain(&self.milestone).filter(|moment| moment.time <= time);
        let nearest = earlier.max_by_key(|moment| moment.time).unwrap_or(&self.trail[0]);
        self.lab.later(nearest, time - nearest.time)
    }

    /// The origin's leaps miss no period of a pattern that is periodic from the start, unless some were skipped.
    fn periodic(
        &mut self,
        Recurrence { time, period }: Recurrence,
        by_origin: bool,
    ) -> Result<Finding, Halt> {
        let start = self.trail[0].clone();
        if by_origin
            && !self.has_skipped
            && let Some(displacement) = displacement(&start, &self.moment_at(start.time + period)?, self.lab)
        {
            return Ok(Finding::Periodic { from: start, period: period.into(), displacement, groups: None });
        }
        let found_at = self.moment_at(time)?;
        let period = least_period(&found_at, period, self.lab)?;
        self.trail.retain(|moment| moment.time < time);
        self.trail.push(found_at);
        let moved = |moment: &Moment| Ok(displacement(moment, &self.lab.later(moment, period)?, self.lab));
        let from = first_moment(
            &self.trail,
            |moment, by| self.lab.later(moment, by),
            |moment| Ok(moved(moment)?.is_some()),
        )?;
        let displacement = moved(&from)?.unwrap_or_default();
        Ok(Finding::Periodic { from, period: period.into(), displacement, groups: None })
    }
}
