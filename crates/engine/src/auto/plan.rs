//! Which engine should run next, as a function of what has been measured. Times are in seconds.
//!
//! Tiles keep a steady pace, which a few passes reveal. HashLife starts slowly and may then speed up without limit,
//! and nothing tells beforehand when. So the two *race*, each from its own copy of the cells, until one is plainly
//! the quicker or HashLife has used up its budget. That is a part of the time that the tiles would need: a large part
//! while HashLife keeps up with them, and a small one when it is far behind. The loser gets another race later.

use crate::tiles::WHEN_FAR_APART;

/// A stint is this part of the time since the plan last changed.
const STINT_DIVISOR: f64 = 3.0;
const SHORTEST_STINT: f64 = 2.5e-4;
/// The part of a run that may always be spent on a race.
const TRIAL_SHARE: f64 = 0.04;
/// The part for HashLife in its first race, if it keeps up.
const RACE_SHARE: f64 = 0.45;
/// The part is less in proportion as HashLife's pace is slower than this many times the tiles'.
const KEEPING_UP: f64 = 4.0;
/// On a thread that the tiles have no use for, it may race to the end while it gains pace and is no more than this many
/// times as slow.
const CLOSE_BEHIND: f64 = 3.0;
/// Tiles that take longer for a generation gain from a second thread, by about this much. So does HashLife, if the
/// threads are near each other.
const WORTH_THREADS: f64 = 1.5e-6;
const THREAD_GAIN: f64 = 1.45;
/// However long the run, a race that HashLife is losing takes no more than this, or than all the time before it. It
/// fills memory meanwhile, and would do better from a later generation if chaos has died down by then.
const LONG_RACE: f64 = 0.25;
const LONG_CLOSE_RACE: f64 = 2.0;
/// A shorter race shows nothing.
const SHORTEST_RACE: f64 = 3e-3;
/// Tiles that will be done sooner than this are not interrupted for a race.
const WORTH_A_RACE: f64 = 0.012;
/// Tiles give up when HashLife's pace is this many times as quick. A race that is closer goes on past its budget, since
/// it costs less than the wrong choice may.
const CLEAR_LEAD: f64 = 1.4;
/// The lead that ends a first race, if neither engine, one or both would gain from the other's thread.
const WINNING_LEADS: [f64; 3] = [2.0, CLEAR_LEAD, 1.15];
/// Cells multiply no faster than this power of the generations. Their trend is trusted over so many times the
/// generations. HashLife feels this part of it, since some new cells repeat old ones.
const STEEPEST_GROWTH: f64 = 2.0;
const TREND_LASTS: f64 = 3.0;
const HASHLIFE_SLOWS: f64 = 0.75;
/// That is a guess, so to win a first race it must lead even at this.
const HASHLIFE_MAY_SLOW: f64 = 1.3;
/// HashLife that has been speeding up is expected to become this many times as quick again.
const FURTHER_GAIN: f64 = 2.0;
/// The loser waits until the run has lasted this many times as long. Tiles change their pace less.
const HASHLIFE_WAITS: f64 = 2.0;
const TILES_WAIT: f64 = 4.0;
/// Until this generation, tiles that will fall asleep are still awake.
const SETTLING_GENERATIONS: f64 = 12.0;
/// Tiles that are still settling, or whose chaos is dying down, may become this many times as quick.
const SETTLING_GAIN: f64 = 8.0;
/// Rough costs, for an engine that has not been timed.
const TILE_LOAD_PER_LEAF: f64 = 400e-9;
const TILE_STEP_PER_LEAF: f64 = 4e-9;
const WARM_UP_PER_NODE: f64 = 1e-6;
/// Sleeping tiles make that estimate too high, but hardly by this much.
const SLEEPING_GAIN: f64 = 100.0;
/// A pattern whose squares each occur this often is sure to repeat itself in time too.
const REGULAR: f64 = 3.0;
/// Tiles that take longer than these to load and time are not the first to start, do not race from the start, and
/// count as large.
const QUICK_PROBE: f64 = 1e-3;
const PROMPT_PROBE: f64 = 7e-3;
const AFFORDABLE_PROBE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    Tiles,
    HashLife,
    Race,
}

/// What the cells looked like when they were last loaded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) leaves: f64,
    /// The nodes that are stored, counting a shared one once.
    pub(super) nodes: f64,
    /// Whether it is large and dense, and has hardly two leaves alike.
    pub(super) is_random: bool,
}

/// How an engine has done since it was loaded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub(super) seconds: f64,
    pub(super) generations: f64,
    /// The time for a generation, lately.
    pub(super) pace: f64,
    /// The time that has gone into a step that is still under way.
    pub(super) unfinished: f64,
    /// The generations by which it is behind the other.
    pub(super) lag: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The plan so far, and the last one that was not a race.
    pub(super) plan: Plan,
    pub(super) before_race: Plan,
    pub(super) shape: Shape,
    pub(super) has_threads: bool,
    pub(super) is_far_apart: bool,
    pub(super) elapsed: f64,
    /// The generations that are expected still to come.
    pub(super) remaining: f64,
    /// An engine that is not loaded keeps its last figures.
    pub(super) tiles: Progress,
    pub(super) hashlife: Progress,
    /// When the plan last changed, and how long HashLife has spent in races that it lost.
    changed_at: f64,
    lost: f64,
}

impl Progress {
    /// Whether its pace is more than so many times as quick as it has been on average.
    fn is_speeding_up(&self, times: f64) -> bool {
        self.generations > 0.0 && times * self.pace * self.generations < 0.9 * self.seconds
    }

    /// Whether its pace is quicker than that of all its finished steps together.
    fn has_gained(&self) -> bool {
        self.pace * self.generations < self.seconds - self.unfinished
    }
}

impl Shape {
    fn warm_up(&self) -> f64 {
        self.nodes * WARM_UP_PER_NODE
    }

    fn tile_pace(&self) -> f64 {
        self.leaves * TILE_STEP_PER_LEAF
    }

    /// The time to load tiles and to see their pace.
    fn tile_probe(&self) -> f64 {
        self.leaves * TILE_LOAD_PER_LEAF + 2.0 * SETTLING_GENERATIONS * self.tile_pace()
    }

    fn is_regular(&self) -> bool {
        self.leaves > REGULAR * self.nodes
    }

    /// The engine to start with: tiles, which are cheap to abandon, unless there is much to load that HashLife could share.
    pub(super) fn first_plan(&self) -> Plan {
        if self.is_random || self.tile_probe() < QUICK_PROBE { Plan::Tiles } else { Plan::HashLife }
    }
}

impl Standing {
    pub(super) fn new(plan: Plan, shape: Shape, has_threads: bool, elapsed: f64) -> Self {
        let (tiles, hashlife) = Default::default();
        Self {
            plan,
            before_race: plan,
            shape,
            has_threads,
            is_far_apart: false,
            elapsed,
            remaining: 0.0,
            tiles,
            hashlife,
            changed_at: 0.0,
            lost: 0.0,
        }
    }

    pub(super) fn change_plan(&mut self, plan: Plan) {
        if plan == self.plan {
            return;
        }
        if plan == Plan::Tiles {
            self.lost += self.hashlife.seconds.max(SHORTEST_RACE);
        }
        if plan != Plan::Race {
            self.before_race = plan;
        }
        (self.plan, self.changed_at) = (plan, self.elapsed);
    }

    /// How long to run before the next decision.
    pub(super) fn stint(&self) -> f64 {
        ((self.elapsed - self.changed_at) / STINT_DIVISOR).max(SHORTEST_STINT)
    }

    pub(super) fn next_plan(&self) -> Plan {
        match self.plan {
            Plan::Tiles if self.hashlife_is_due() => Plan::Race,
            Plan::HashLife if self.tiles_are_due() => Plan::Race,
            Plan::Race if self.hashlife_has_won() => Plan::HashLife,
            Plan::Race if self.tiles_have_won() => Plan::Tiles,
            plan => plan,
        }
    }

    /// The pace that the tiles can be expected to keep.
    fn tile_pace(&self) -> f64 {
        let Progress { generations, pace, .. } = self.tiles;
        if generations < SETTLING_GENERATIONS { pace / SETTLING_GAIN } else { pace }
    }

    /// How much quicker the tiles would be without a race.
    fn tile_gain(&self) -> f64 {
        let least = if self.is_far_apart { WHEN_FAR_APART * WORTH_THREADS } else { WORTH_THREADS };
        if self.has_threads && self.tiles.pace > least { THREAD_GAIN } else { 1.0 }
    }

    fn hashlife_gain(&self) -> f64 {
        if self.has_threads && !self.is_far_apart { THREAD_GAIN } else { 1.0 }
    }

    /// The time that HashLife may take in a race, if its pace is so many times the tiles'.
    fn budget(&self, slowness: f64) -> f64 {
        let is_dying_down =
            self.shape.is_random && (self.elapsed < LONG_RACE || self.tiles.is_speeding_up(1.0));
        let on_tiles = self.elapsed + self.rest_on_tiles() / if is_dying_down { SETTLING_GAIN } else { 1.0 };
        let is_free = self.has_threads && self.tile_gain() == 1.0;
        let most = match slowness {
            _ if self.lost > 0.0 || self.shape.is_random => TRIAL_SHARE,
            ..CLOSE_BEHIND if is_free && self.hashlife.has_gained() => 1.0,
            _ => RACE_SHARE,
        };
        (most * (KEEPING_UP / slowness).min(1.0)).max(TRIAL_SHARE) * on_tiles - self.lost
    }

    fn hashlife_is_due(&self) -> bool {
        let needed = self.shape.warm_up().max(SHORTEST_RACE).max(self.lost);
        // A late start is of no use, and on a thread of its own a first look costs little.
        let is_worthwhile = if self.has_threads && self.lost == 0.0 && !self.shape.is_random {
            self.rest_on_tiles() > needed
        } else {
            self.rest_on_tiles() > WORTH_A_RACE && self.budget(KEEPING_UP) > needed
        };
        self.elapsed >= HASHLIFE_WAITS * self.changed_at && is_worthwhile
    }

    fn tiles_are_due(&self) -> bool {
        let (Progress { seconds, pace, .. }, probe) = (self.hashlife, self.shape.tile_probe());
        if seconds == 0.0 && self.changed_at == 0.0 {
            return self.has_threads && !self.shape.is_regular() && probe < PROMPT_PROBE;
        }
        let sleeping_gain =
            if self.hashlife.is_speeding_up(2.0) { SLEEPING_GAIN.sqrt() } else { SLEEPING_GAIN };
        let hoped_for = self.shape.tile_pace() / sleeping_gain;
        // Large tiles take as much memory as HashLife has.
        let share = if probe < AFFORDABLE_PROBE { 1.0 / TILES_WAIT } else { 2.0 * TRIAL_SHARE };
        self.elapsed >= TILES_WAIT * self.changed_at
            && !self.is_beyond_tiles()
            && pace > hoped_for
            && probe < share * self.elapsed.min(self.remaining * pace)
    }

    /// How many times as slow a growing pattern is after so many times the generations. Tiles whose pace is twice their
    /// mean have been slowing down in proportion to the generations.
    fn slowdown(&self, times_as_far: f64) -> f64 {
        let Progress { seconds, generations, pace, .. } = self.tiles;
        let growth = (pace * generations / seconds.max(f64::MIN_POSITIVE) - 1.0).clamp(0.0, STEEPEST_GROWTH);
        1.0 + growth * (times_as_far.clamp(1.0, TREND_LASTS) - 1.0)
    }

    /// The time that the tiles still need.
    fn rest_on_tiles(&self) -> f64 {
        let halfway = 1.0 + self.remaining / 2.0 / self.tiles.generations.max(1.0);
        self.remaining * self.tile_pace() * self.slowdown(halfway)
    }

    /// HashLife's pace, were it at the tiles' generation. In a pattern that grows, whoever is behind has the easier part.
    fn hashlife_pace(&self, slows: f64) -> f64 {
        let (tiles, hashlife) = (self.tiles, self.hashlife);
        // Its steps double, so the middle of the last lies a quarter of the way back.
        let timed_at = tiles.generations + tiles.lag - hashlife.lag - hashlife.generations / 4.0;
        let slowdown = if timed_at > 0.0 { self.slowdown(tiles.generations / timed_at) } else { 1.0 };
        hashlife.pace * (1.0 + slows * (slowdown - 1.0))
    }

    /// The time that HashLife needs if it feels this part of the growth, over the time that tiles need.
    fn hashlife_over_tiles(&self, slows: f64) -> f64 {
        let rest = |progress: Progress, pace: f64| {
            let whole = (self.remaining + progress.lag) * pace;
            (whole - progress.unfinished).max(whole / 4.0)
        };
        (rest(self.hashlife, self.hashlife_pace(slows)) / self.hashlife_gain())
            / (rest(self.tiles, self.tile_pace()) / self.tile_gain())
    }

    /// The most time that HashLife may take in a race, however long the run.
    fn longest_race(&self) -> f64 {
        let least = match self.hashlife.pace / self.tiles.pace {
            _ if self.shape.is_random => SHORTEST_RACE,
            ..KEEPING_UP => LONG_CLOSE_RACE,
            _ => LONG_RACE,
        };
        least.max(self.changed_at).max(4.0 * self.shape.warm_up())
    }

    fn is_out_of_budget(&self) -> bool {
        let budget = self.budget(self.hashlife.pace / self.tiles.pace).min(self.longest_race());
        self.tiles.generations >= SETTLING_GENERATIONS && self.hashlife.seconds > budget.max(SHORTEST_RACE)
    }

    /// Whether the two have a thread each for a first race, and time to go on with it.
    fn may_run_on(&self) -> bool {
        self.has_threads && self.lost == 0.0 && self.hashlife.seconds < self.longest_race()
    }

    fn hashlife_has_won(&self) -> bool {
        let gaining = [self.tile_gain(), self.hashlife_gain()].into_iter().filter(|&gain| gain > 1.0).count();
        let (slows, lead) = if self.may_run_on() {
            (HASHLIFE_MAY_SLOW, WINNING_LEADS[gaining])
        } else {
            (HASHLIFE_SLOWS, if self.is_out_of_budget() && self.has_threads { 1.0 } else { CLEAR_LEAD })
        };
        self.is_beyond_tiles()
            || self.hashlife.generations > 0.0 && lead * self.hashlife_over_tiles(slows) < 1.0
    }

    /// Whether the tiles would take so long that HashLife may as well have the first race to itself.
    fn is_beyond_tiles(&self) -> bool {
        let is_early = self.elapsed < LONG_RACE && !self.shape.is_random;
        is_early && TRIAL_SHARE * self.remaining * self.tile_pace() > LONG_RACE
    }

    fn tiles_have_won(&self) -> bool {
        let is_close = self.may_run_on() && self.hashlife.pace < CLEAR_LEAD * self.tiles.pace;
        let hope = if self.hashlife.is_speeding_up(1.0) { FURTHER_GAIN } else { 1.0 };
        !is_close && self.is_out_of_budget() && self.hashlife_over_tiles(HASHLIFE_SLOWS) > hope
    }
}

#[cfg(test)]
mod tests;
