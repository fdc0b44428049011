//! Guns, puffers and stretchers: a core that comes back, with more around it each time.
//!
//! `rhythm` guesses the period and `velocities` how things move in it. `proof` then shows that it goes on for ever, and
//! `output` tells a gun's or a puffer's free objects from a wick.

mod output;
mod proof;
mod rhythm;
mod velocities;

use lifeworks_engine::Halt;
use lifeworks_pattern::{Bounds, Pattern, areas};
use num_bigint::BigInt;
use num_integer::Integer;

use self::proof::{Pair, View};
pub(crate) use self::rhythm::{period_of, rhythm};
use crate::cells::Cells;
use crate::geometry::Vector;
use crate::lab::{Lab, Moment, moment_of, time_of};
use crate::orbit::Placed;
use crate::settling::first_moment;

/// The longest period of what is emitted. A Cordership's is 96.
const OUTPUT_PERIOD: u64 = 400;
/// Gliders and blinkers oscillate without changing the population, so a guess is made a multiple of this.
const HIDDEN_PERIOD: u64 = 4;
/// A core that comes back turned or mirrored has the same population, so the period may be some times the guess.
const MULTIPLES: [u64; 5] = [1, 2, 3, 4, 6];
/// In periods: before this, a stream of gliders is too short for a proof; by this, one of the slowest ships is not.
const EARLIEST_PROOF: u64 = 16;
const LATEST_PROOF: u64 = 256;
/// Shorter periods show in the population sooner than in the gaps between ships.
const EARLIEST_SPACING: u64 = 1 << 12;
/// Room for the clusters that a core may join.
const CORE_MARGIN: u64 = 32;

/// A proof that a pattern grows linearly.
pub(crate) struct Emission {
    /// From here on, after every `cycle`, each cell is back as seen from the core or from one of the heads.
    pub(crate) moment: Moment,
    pub(crate) cycle: u64,
    /// How far the core moves in a cycle, and then each head.
    moves: Vec<Vector>,
    pub(crate) machine: Machine,
}

pub(crate) enum Machine {
    /// A gun or a puffer, whose output is left to itself.
    Emitter {
        period: u64,
        /// Of the output alone.
        apparent_period: u64,
        /// Of the core in its period: 0 for a gun.
        displacement: Vector,
        /// How far each stream's objects move in a cycle.
        streams: Vec<Vector>,
        /// Some objects, and the same with what one cycle adds.
        objects: [Vec<Placed>; 2],
    },
    /// Something that is at work at both ends of a stream. With how far each end moves in a cycle.
    Stretcher { ends: Vec<Vector> },
}

/// The search for an [`Emission`], which goes on from round to round.
#[derive(Default)]
pub(crate) struct Search {
    hint: Option<u64>,
    /// The last period that the pattern itself suggested.
    guess: Option<u64>,
    is_confirmed: bool,
    /// The periods that were tried in vain, and how long after the start.
    tried: Vec<(u64, u64)>,
    /// A proof that may yet turn out to be of a gun or a puffer, as seen from the far end of its stream.
    pub(crate) stand_in: Option<Emission>,
}

impl Search {
    pub(crate) fn new(hint: Option<u64>) -> Self {
        Self { hint, ..Self::default() }
    }

    /// Whether a longer run may yet bring a proof.
    pub(crate) fn is_hopeful(&self, elapsed: u64) -> bool {
        self.guess.into_iter().chain(self.hint).any(|period| elapsed / LATEST_PROOF < period)
    }

    /// Whether the population has kept to one guess from round to round.
    pub(crate) fn is_steady(&self) -> bool {
        self.is_confirmed
    }

    /// Whether there is a guess without a run through every generation: the last one, if the population still keeps to
    /// it, or else one from the gaps between ships.
    pub(crate) fn has_guess(&mut self, [start, now]: [&Moment; 2], lab: &mut Lab) -> Result<bool, Halt> {
        self.is_confirmed = self.guess.map_or(Ok(false), |period| rhythm::rises_evenly(now, period, lab))?;
        if !self.is_confirmed {
            let is_late = now.time - start.time >= EARLIEST_SPACING;
            self.guess = if is_late { rhythm::spacing(start, now, lab)? } else { None };
        }
        Ok(self.guess.is_some())
    }

    /// `populations` are those of some generations from `now` on, if they were recorded.
    pub(crate) fn look(
        &mut self,
        [start, now]: [&Moment; 2],
        populations: &[i64],
        lab: &mut Lab,
    ) -> Result<Option<Emission>, Halt> {
        let elapsed = now.time - start.time;
        self.guess = rhythm(populations).or(self.guess);
        for guess in self.hint.into_iter().chain(self.guess).map(|guess| guess.lcm(&HIDDEN_PERIOD)) {
            let age = elapsed.max(EARLIEST_PROOF * guess);
            if self.tried.iter().any(|&(period, then)| period == guess && 2 * then > age) {
                continue;
            }
            self.tried.push((guess, age));
            if let Some(found) = self.attempt(&lab.later(now, age - elapsed)?, guess, age, lab)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn attempt(
        &mut self,
        moment: &Moment,
        guess: u64,
        age: u64,
        lab: &mut Lab,
    ) -> Result<Option<Emission>, Halt> {
        let mut universe = lab.universe(moment);
        for cycle in MULTIPLES.map(|multiple| multiple * guess).into_iter().filter(|cycle| 8 * cycle <= age) {
            let ahead = moment.time + cycle - time_of(&universe);
            lab.advance(&mut universe, ahead)?;
            let Some(pair) = Pair::new(moment, &moment_of(&universe), lab)? else { break };
            if let Some(found) = self.judge(&pair, lab)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Tries each likely core. Seen from its gliders, a gun is a head too, so one proof does not yet say what it is.
    fn judge(&mut self, pair: &Pair, lab: &mut Lab) -> Result<Option<Emission>, Halt> {
        let (mut cores, mut stretchers) = (pair.displacements.clone(), 0);
        cores.reverse();
        while let Some(core) = cores.pop() {
            let Some(view) = pair.proved_from(core, lab)? else { continue };
            let emission = Emission::of(&view, lab)?;
            stretchers += 1;
            match &emission.machine {
                Machine::Stretcher { ends } if ends.len() == 2 && stretchers == 1 => cores = vec![ends[1]],
                _ => return Ok(Some(emission)),
            }
            self.stand_in = Some(emission);
        }
        Ok(None)
    }
}

impl Emission {
    fn of(view: &View, lab: &mut Lab) -> Result<Self, Halt> {
        let (mut ends, mut streams, mut objects) =
            (vec![view.displacement], Vec::new(), [Vec::new(), Vec::new()]);
        for head in view.heads.iter().filter(|head| head.has_stream) {
            let Some([before, after]) = view.objects_at(head, lab)? else {
                ends.push(view.displacement_of(head));
                continue;
            };
            streams.push(view.displacement_of(head));
            objects[0].extend(before);
            objects[1].extend(after);
        }
        let cycle = view.pair.period;
        let machine = if ends.len() > 1 {
            Machine::Stretcher { ends }
        } else {
            let (period, apparent_period) = view.periods(lab)?;
            let displacement = output::share(view.displacement, period, cycle).unwrap_or_default();
            Machine::Emitter { period, apparent_period, displacement, streams, objects }
        };
        let heads = view.heads.iter().map(|head| view.displacement_of(head));
        let moves = [view.displacement].into_iter().chain(heads).collect();
        Ok(Self { moment: view.pair.moment.clone(), cycle, moves, machine })
    }

    /// The first moment from the proof's on that is in the same phase as a time.
    pub(crate) fn in_phase_with(&self, time: u64, lab: &Lab) -> Result<Moment, Halt> {
        lab.later(&self.moment, (time % self.cycle + self.cycle - self.moment.time % self.cycle) % self.cycle)
    }

    /// The cells of `early` that `late`, a whole number of cycles on, has where this move would take them.
    fn lasting(&self, early: &Moment, late: &Moment, (dx, dy): Vector) -> Pattern {
        let cycles = BigInt::from((late.time - early.time) / self.cycle);
        let (dx, dy) = (&cycles * dx, cycles * dy);
        let there =
            early.pattern.bounds().map(|bounds| late.pattern.cropped(&areas::moved(&bounds, &dx, &dy)));
        &early.pattern & &there.unwrap_or_default().translated(-dx, -dy)
    }

    /// The first moment from which every cell is one of the core's, or of something that goes on for ever.
    /// `trail` has some moments from the start on.
    pub(crate) fn onset(&self, trail: &[Moment], lab: &Lab) -> Result<Moment, Halt> {
        // A puffer that is given without its smoke may pass at the start, and fail soon after.
        let mut moments = vec![trail[0].clone()];
        for leap in [1, 1, 2, 4, 8, 16] {
            moments.push(lab.later(&moments[moments.len() - 1], leap)?);
        }
        let later = moments[moments.len() - 1].time + 1..self.moment.time;
        moments.extend(trail.iter().filter(|moment| later.contains(&moment.time)).cloned());
        moments.push(self.moment.clone());
        let holds = |early: &Moment| {
            let late = self.in_phase_with(early.time, lab)?;
            let lost = |lost: Pattern, &moved: &Vector| &lost - &self.lasting(early, &late, moved);
            Ok(self.moves.iter().fold(early.pattern.clone(), lost).is_empty())
        };
        first_moment(&moments, |moment, by| lab.later(moment, by), holds)
    }

    /// Gives `visit` the core, without anything that it has emitted for good, at `count` times that are `stride` apart.
    /// The first is in the same phase as `time`.
    pub(crate) fn each_core(
        &self,
        time: u64,
        (count, stride): (u64, u64),
        lab: &Lab,
        mut visit: impl FnMut(&Cells, u64),
    ) -> Result<(), Halt> {
        let first = self.in_phase_with(time, lab)?;
        let far_on = lab.later(&first, (first.time / 2).next_multiple_of(self.cycle))?;
        let mut universes = [&first, &far_on].map(|moment| lab.universe(moment));
        let mut vicinity: Option<Bounds> = None;
        for done in 0..count {
            universes.iter_mut().try_for_each(|universe| lab.advance(universe, stride * done.min(1)))?;
            let [mut early, late] = universes.each_ref().map(moment_of);
            if let Some(area) = &vicinity {
                early.pattern = early.pattern.cropped(area);
            }
            let emitted = |emitted: Pattern, &moved: &Vector| &emitted | &self.lasting(&early, &late, moved);
            let emitted = self.moves[1..].iter().fold(Pattern::default(), emitted);
            let Some((cells, emitted)) = lab.cells(&early.pattern)?.zip(lab.cells(&emitted)?) else { break };
            // Single cells of the core may lie where a ship's would.
            let clusters = cells.clusters(lab.gap(), &lab.control)?;
            let core = clusters
                .iter()
                .filter(|cluster| !emitted.has_all(cluster))
                .flat_map(|cluster| cluster.to_vec());
            let core: Cells = core.collect();
            visit(&core, early.time);
            // The streams are far larger than the core, which cannot get far by the next time.
            let margin = (stride + CORE_MARGIN) as u32 * lab.gap() as u32;
            vicinity = core.pattern().bounds().map(|bounds| areas::widened(&bounds, margin));
        }
        Ok(())
    }
}
