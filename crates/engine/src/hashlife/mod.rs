//! Gosper's HashLife.
//!
//! Every distinct square of side 2^n is stored once, as four squares of half the side. Nothing outside a
//! square can reach its middle half for a while, so that middle's future, its *result*, can be worked out
//! once and remembered. The result of a large square is put together from thirteen results of the next
//! smaller size, and goes twice as far in time as they do. A pattern that repeats itself in space or time
//! finds most results already there.
//!
//! Leaves are 16×16 cells, and the kernel advances four of them at once. The tables are resized and
//! collected only between attempts at a step, when no thread is using them.

mod collect;
mod convert;
mod ramp;
mod store;
mod table;
mod worker;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{LEAF_LEVEL, LEAF_SIDE, Pattern};
use lifeworks_rule::Parts;
use lifeworks_rule::law::Law;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use self::convert::Import;
use self::ramp::{Length, Ramp};
use self::store::{Batches, EMPTY, Id, Store};
use self::table::Full;
use self::worker::{BASE_LEVEL, Local, Pause, Step, Worker};
use crate::control::{Halt, Watch};
use crate::engine::{Engine, Running, Setting};

/// Steps quicker than this are not worth waking other threads for.
const WORTH_SHARING: Duration = Duration::from_micros(300);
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

pub(crate) struct HashLife {
    setting: Setting,
    store: Store,
    root: Id,
    level: u32,
    /// The top-left cell of the root's SE quadrant. The root grows and shrinks around it.
    centre: (BigInt, BigInt),
    locals: Vec<Local>,
    ramp: Ramp,
    /// Time spent on the step before, and on this one so far.
    spent: [Duration; 2],
    /// Whether this step has already been started afresh for lack of memory.
    restarted: bool,
}

impl HashLife {
    pub(crate) fn load(pattern: &Pattern, setting: Setting) -> Result<Self, Halt> {
        let mut frame = Frame::of(pattern).tight();
        let level = frame.root.as_ref().map_or(0, |root| root.level()).max(BASE_LEVEL);
        frame.root = frame.square(&frame.left, &frame.top, level);
        let mut store = Store::new(setting.kernel.layout().planes, setting.memory, &setting.crew)?;
        let mut locals: Vec<Local> =
            std::iter::repeat_with(Local::default).take(setting.crew.threads()).collect();
        let mut import = Import {
            store: &mut store,
            batches: &mut locals[0].batches,
            crew: &setting.crew,
            done: Default::default(),
        };
        let root = import.tree(frame.root.as_ref())?;
        let half = BigInt::from(1) << (level - 1);
        let ramp = Ramp::new(base_generations(setting.rule().law));
        Ok(Self {
            setting,
            store,
            root,
            level,
            centre: (frame.left + &half, frame.top + half),
            locals,
            ramp,
            spent: Default::default(),
            restarted: false,
        })
    }

    /// The bytes that hold nodes and leaves.
    pub(crate) fn used_bytes(&self) -> u64 {
        self.store.used_bytes()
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

    /// A root with enough empty space around the pattern for its result to hold all that the step can reach.
    fn padded_root(&mut self, step: Step) -> Result<(Id, u32), Full> {
        let (store, batches) = (&self.store, &mut self.locals[0].batches);
        batches.shared = false;
        let (mut quadrants, mut level) = (store.quadrants(self.root), self.level);
        let only_middle = |quadrants: [Id; 4]| {
            (0..4).all(|q| {
                store
                    .quadrants(quadrants[q])
                    .iter()
                    .enumerate()
                    .all(|(part, &id)| part == 3 - q || id == EMPTY)
            })
        };
        while level > BASE_LEVEL.max(step.full_level - 1) && only_middle(quadrants) {
            (quadrants, level) = (store.middle(quadrants), level - 1);
        }
        // The pattern must lie in the middle quarter, and the step must move it at most an eighth.
        let wanted = (level + 2).max(step.full_level + 1);
        for _ in level..wanted {
            let inward =
                |q: usize| std::array::from_fn(|part| if part == 3 - q { quadrants[q] } else { EMPTY });
            quadrants = store.join([0, 1, 2, 3].map(inward), batches)?;
        }
        Ok((store.join([quadrants], batches)?[0], wanted))
    }

    /// Tries to take a step, on as many threads as are worth it.
    fn attempt(&mut self, step: Step, watch: Watch) -> Result<(), Pause> {
        let (root, level) = self.padded_root(step)?;
        let threads = if self.spent.iter().any(|&time| time > WORTH_SHARING) { self.locals.len() } else { 1 };
        let (pause, result) = (OnceLock::new(), OnceLock::new());
        self.locals.iter_mut().for_each(|local| local.in_use.clear());
        let mut locals: Vec<_> = self.locals[..threads].iter_mut().enumerate().collect();
        self.setting.crew.each(&mut locals, |(number, local)| {
            local.batches.shared = threads > 1;
            let (store, kernel, backward) = (&self.store, &*self.setting.kernel, *number % 2 == 1);
            match (Worker { store, kernel, step, watch, pause: &pause, local, backward })
                .results([root], level)
            {
                Ok([done]) => _ = result.set(done),
                Err(stopped) => _ = pause.set(stopped),
            }
        });
        let Some(&root) = result.get() else { return Err(pause.into_inner().unwrap_or(Pause::Full)) };
        (self.root, self.level) = (root, level - 1);
        Ok(())
    }

    /// Frees what it can, and with `resume` keeps all that the interrupted step needs to go on.
    fn collect(&mut self, resume: bool) -> f64 {
        let mut roots = vec![self.root];
        for local in &mut self.locals {
            roots.extend(local.in_use.drain(..).filter(|_| resume));
            local.batches = Batches::default();
        }
        let free = self.store.collect(&mut roots, resume, &self.setting.crew);
        self.root = roots[0];
        free
    }

    /// Grows the tables; failing that, collects; failing that, forgets all results and halves the step.
    fn make_room(&mut self, length: Length) -> Result<(), Halt> {
        if self.store.grow(&self.setting.crew).is_ok() || self.collect(true) >= ENOUGH_FREED {
            return Ok(());
        }
        self.collect(false);
        // At the shortest step, one fresh start is all that is left to try.
        if self.ramp.halve(length) || !std::mem::replace(&mut self.restarted, true) {
            Ok(())
        } else {
            Err(Halt::OutOfMemory)
        }
    }
}

impl Running for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn advance(&mut self, remaining: &mut BigUint, watch: Watch) -> Result<(), Halt> {
        while !remaining.is_zero() {
            if self.root == EMPTY {
                remaining.set_zero();
                break;
            }
            let (length, start) = (self.ramp.next(remaining), Instant::now());
            let outcome = self.attempt(self.step_of(length), watch);
            self.spent[1] += start.elapsed();
            match outcome {
                Ok(()) => {
                    let generations = self.ramp.generations(length);
                    self.setting.odd_generation ^= generations.bit(0);
                    *remaining -= generations;
                    let (all, above) = self.locals.iter_mut().fold((1, 0), |(all, above), local| {
                        (
                            all + std::mem::take(&mut local.computed),
                            above + std::mem::take(&mut local.computed_above),
                        )
                    });
                    self.ramp.finished(length, remaining, self.spent[1], above as f64 / all as f64);
                    (self.spent, self.restarted) = ([self.spent[1], Duration::ZERO], false);
                    watch.check()?;
                }
                Err(Pause::Full) => self.make_room(length)?,
                Err(Pause::Halt(halt)) => return Err(halt),
            }
        }
        Ok(())
    }

    fn snapshot(&self) -> Pattern {
        let half = BigInt::from(1) << (self.level - 1);
        let root = convert::export(&self.store, self.root, self.level, &mut Default::default());
        Frame { root, left: &self.centre.0 - &half, top: &self.centre.1 - half }.into()
    }
}
