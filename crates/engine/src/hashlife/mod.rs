//! Gosper's HashLife.
//!
//! Every distinct square of side 2^n is stored once, as four squares of half the side. Nothing outside a
//! square can reach its middle half for a while, so that middle's future, its *result*, can be worked out
//! once and remembered. The result of a large square is put together from thirteen results of the next
//! smaller size, and goes twice as far in time as they do. A pattern that repeats itself in space or time
//! finds most results already there.
//!
//! Leaves are 16×16 cells, and the kernel advances four of them at once. `worker` tells how the recursion is
//! unrolled into tasks. The tables are resized and collected only between attempts at a step, when no thread
//! is using them.

mod attempt;
mod collect;
mod convert;
mod flow;
mod queue;
mod reload;
mod round;
mod schedule;
mod squares;
mod store;
mod stream;
mod table;
mod worker;

use std::any::Any;
use std::time::{Duration, Instant};

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, LEAF_LEVEL, LEAF_SIDE, Pattern};
use lifeworks_rule::Parts;
use lifeworks_rule::law::Law;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use self::convert::Squares;
use self::schedule::{Length, StepSchedule};
use self::store::{EMPTY, Inserter, Store};
use self::stream::Layers;
use self::worker::{BASE_LEVEL, Counts, Local, Pause, Step};
use crate::control::{Halt, Watch};
use crate::engine::{Engine, Running, Setting};

/// Streams count as long if they pass through a square this near the root in size, and this large.
const STREAM_LEVELS_BELOW_ROOT: u32 = 5;
const SHORTEST_STREAM_LEVEL: u32 = 10;
/// Streams are worth two layers only if they are a good part of the pattern.
const REST_PER_RISING_LEAF: u32 = 3;
/// Shorter steps than this spend most of their time on the large squares, which every step goes through.
const FIRST_DOUBLINGS: u32 = 6;
/// A collection that frees less than this part of a table has gained nothing.
const ENOUGH_FREED: f64 = 0.2;

/// The most generations that the middle of four leaves is good for, as a power of two, or 0.
fn base_generations(law: &Law) -> u32 {
    (LEAF_SIDE as u32 / 2 / law.reach()).checked_ilog2().map_or(0, |exponent| 1 << exponent)
}

/// What it is about a rule that HashLife cannot run, if anything.
pub(crate) fn cannot_run(rule: Parts) -> Option<&'static str> {
    match base_generations(rule.law) {
        _ if rule.grid.is_bounded() => Some("a bounded grid"),
        0 => Some("a rule that looks more than 8 cells away"),
        1 if rule.law.alternates() => Some("a B0 rule that looks more than 4 cells away"),
        _ => None,
    }
}

/// What it is about a rule that StreamLife cannot run, if anything.
pub(crate) fn cannot_stream(rule: Parts) -> Option<&'static str> {
    let on_a_block = matches!(rule.law, Law::Binary(_)) && !rule.law.alternates();
    cannot_run(rule)
        .or((!on_a_block).then_some("a rule with B0, more than two states or a wide neighbourhood"))
}

/// What is being advanced: plain squares, or pairs of layers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Pair,
}

pub(crate) struct HashLife {
    setting: Setting,
    store: Store,
    /// Pairs in StreamLife. Otherwise the root's second layer is empty.
    kind: Kind,
    root: Layers,
    level: u32,
    /// The top-left cell of the root's SE quadrant. The root grows and shrinks around it.
    centre: (BigInt, BigInt),
    locals: Vec<Local>,
    /// What the threads have tasks for.
    under_way: Option<(Step, Kind)>,
    schedule: StepSchedule,
    /// Time spent on the step before, and on this one so far.
    spent: [Duration; 2],
    /// Whether this step has already been started afresh for lack of memory.
    restarted: bool,
}

impl HashLife {
    pub(crate) fn load(pattern: &Pattern, setting: Setting, watch: Watch) -> Result<Self, Halt> {
        let mut frame = Frame::of(pattern).tight();
        let level = frame.root.as_ref().map_or(0, |root| root.level()).max(BASE_LEVEL);
        frame.root = frame.square(&frame.left, &frame.top, level);
        let mut store = Store::new(setting.kernel.layout().planes, setting.memory, &setting.pool)?;
        let mut locals: Vec<Local> =
            std::iter::repeat_with(Local::default).take(setting.pool.threads()).collect();
        let import = |root| convert::import(root, &mut store, &mut locals[0].inserter, &setting.pool, watch);
        let root = [frame.root.as_deref().map_or(Ok(EMPTY), import)?, EMPTY];
        store.leave_room_for_pattern();
        let half = BigInt::from(1) << (level - 1);
        let schedule = StepSchedule::new(base_generations(setting.rule().law), FIRST_DOUBLINGS);
        Ok(Self {
            setting,
            store,
            kind: Kind::Plain,
            root,
            level,
            centre: (frame.left + &half, frame.top + half),
            locals,
            under_way: None,
            schedule,
            spent: Default::default(),
            restarted: false,
        })
    }

    /// Goes on as StreamLife.
    pub(crate) fn start_streaming(&mut self) -> Result<(), Halt> {
        if self.kind == Kind::Plain {
            self.store.start_notes(flow::DIAGONALS.len())?;
            self.kind = Kind::Pair;
            self.start_sorting_streams();
        }
        Ok(())
    }

    /// Starts from short steps, which sort the gliders into their layers.
    fn start_sorting_streams(&mut self) {
        self.schedule = StepSchedule::new(base_generations(self.setting.rule().law), 0);
    }

    /// Whether gliders pass each other along a good part of the pattern's length. This takes two
    /// short steps of StreamLife on the side, and leaves the pattern as it is.
    pub(crate) fn has_passing_streams(&mut self, watch: Watch) -> bool {
        let (before, step) = ((self.root, self.level), self.step_of(Length::Doubled(0)));
        let mut usable = self.store.start_notes(flow::DIAGONALS.len()).is_ok();
        for _ in 0..2 {
            self.take_counts();
            // A collection would move the root that is to be restored.
            while usable && let Err(pause) = self.attempt(step, Kind::Pair, watch) {
                usable = matches!(pause, Pause::Full) && self.store.grow(&self.setting.pool).is_ok();
            }
        }
        let [rest, rising] = self.root.map(|layer| {
            let layer = if usable { layer } else { EMPTY };
            Squares::under([layer, EMPTY], self.level, &self.store).tree().map_or(0, |root| root.leaf_count())
        });
        (self.root, self.level) = before;
        self.abandon();
        let is_long = self.take_counts().widest_passing
            >= self.level.saturating_sub(STREAM_LEVELS_BELOW_ROOT).max(SHORTEST_STREAM_LEVEL);
        self.store.nodes.reset_notes(0).is_ok() && usable && is_long && rising > rest / REST_PER_RISING_LEAF
    }

    /// The bytes that hold nodes and leaves.
    pub(crate) fn used_bytes(&self) -> u64 {
        self.store.used_bytes()
    }

    /// The root's top-left cell.
    fn corner(&self) -> (BigInt, BigInt) {
        let half = BigInt::from(1) << (self.level - 1);
        (&self.centre.0 - &half, &self.centre.1 - half)
    }

    fn step_of(&self, length: Length) -> Step {
        let law = self.setting.rule().law;
        let mut phase = self.setting.phase_at(&self.centre.0, &self.centre.1);
        phase.odd_generation &= law.alternates();
        match length {
            Length::Short(base_generations) => Step { full_level: LEAF_LEVEL, base_generations, phase },
            Length::Doubled(doublings) => {
                Step { full_level: BASE_LEVEL + doublings, base_generations: base_generations(law), phase }
            }
        }
    }

    fn take_counts(&mut self) -> Counts {
        self.locals.iter_mut().map(|local| std::mem::take(&mut local.counts)).fold(
            Counts::default(),
            |sum, counts| Counts {
                nodes: sum.nodes + counts.nodes,
                above: sum.above + counts.above,
                widest_passing: sum.widest_passing.max(counts.widest_passing),
            },
        )
    }

    /// Frees what it can, and with `resume` keeps all that the interrupted step needs to go on.
    fn collect(&mut self, resume: bool) -> f64 {
        if !resume {
            self.abandon();
        }
        let mut roots: Vec<_> = self.root.iter_mut().collect();
        for local in &mut self.locals {
            roots.extend(local.queue.ids());
            local.inserter = Inserter::default();
        }
        self.store.collect(&mut roots, resume, &self.setting.pool)
    }

    /// Grows the tables; failing that, collects; failing that, forgets all results and halves the step.
    fn make_room(&mut self, length: Length) -> Result<(), Halt> {
        if self.store.grow(&self.setting.pool).is_ok() || self.collect(true) >= ENOUGH_FREED {
            return Ok(());
        }
        self.collect(false);
        // At the shortest step, one fresh start is all that is left to try.
        if self.schedule.halve(length) || !std::mem::replace(&mut self.restarted, true) {
            Ok(())
        } else {
            Err(Halt::OutOfMemory)
        }
    }
}

impl Running for HashLife {
    fn engine(&self) -> Engine {
        if self.kind == Kind::Pair { Engine::StreamLife } else { Engine::HashLife }
    }

    fn advance(&mut self, remaining: &mut BigUint, watch: Watch) -> Result<(), Halt> {
        while !remaining.is_zero() {
            if self.root == [EMPTY; 2] {
                remaining.set_zero();
                break;
            }
            let (length, start) = (self.schedule.next(remaining), Instant::now());
            let outcome = self.attempt(self.step_of(length), self.kind, watch);
            self.spent[1] += start.elapsed();
            match outcome {
                Ok(()) => {
                    let generations = self.schedule.generations(length);
                    self.setting.odd_generation ^= generations.bit(0);
                    *remaining -= generations;
                    let counts = self.take_counts();
                    self.schedule.finished(
                        length,
                        remaining,
                        self.spent[1],
                        counts.above as f64 / counts.nodes.max(1) as f64,
                    );
                    (self.spent, self.restarted) = ([self.spent[1], Duration::ZERO], false);
                    watch.check()?;
                }
                Err(Pause::Full) => self.make_room(length)?,
                Err(Pause::Halt(halt)) => return Err(halt),
            }
        }
        Ok(())
    }

    fn table_bytes(&self) -> u64 {
        self.store.table_bytes()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setting.memory = bytes;
        self.store.limit_memory(bytes);
    }

    fn into_results(self: Box<Self>) -> Option<Box<dyn Any + Send>> {
        Some(self)
    }

    fn snapshot(&self) -> Pattern {
        let (left, top) = self.corner();
        Frame { root: Squares::under(self.root, self.level, &self.store).tree(), left, top }.into_pattern()
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        let ((left, top), squares) = (self.corner(), Squares::under(self.root, self.level, &self.store));
        squares.summary(&left, &top).unwrap_or_else(|| {
            let pattern = Frame { root: squares.tree(), left, top }.into_pattern();
            (pattern.population(), pattern.bounds())
        })
    }
}
