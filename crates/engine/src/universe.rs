//! A pattern under a rule at a generation.

pub mod reuse;
mod rewind;

use std::cell::OnceCell;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use lifeworks_kernel::{Kernel, Simd};
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::{Parts, Rule};
use num_bigint::BigUint;
use num_traits::Zero;
use web_time::Instant;

pub use self::rewind::RewindError;
use crate::auto::{Auto, Parked};
use crate::bounded::load_tiles;
use crate::control::{Control, Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::hashlife::{self, HashLife};
use crate::pool::ThreadPool;
use crate::reference::Reference;
use crate::resources::{Resources, default_memory, thread_count};
use crate::tiles::Tiles;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A pattern under a rule, at some generation, ready to advance.
pub struct Universe {
    /// Its pattern is dropped once an engine has loaded it.
    start: UniverseBuilder,
    running: Option<Box<dyn Running>>,
    /// From an engine that has been unloaded, for the next to start with.
    parked: Parked,
    summary: OnceCell<(BigUint, Option<Bounds>)>,
    /// How long work that cannot be resumed may overrun a deadline. Each call that ends at one adds its time, so
    /// the grace at least doubles until that work is done.
    grace: Duration,
}

/// The settings of a [`Universe`], from [`Universe::builder`].
#[must_use]
pub struct UniverseBuilder {
    pattern: Pattern,
    rule: Rule,
    generation: BigUint,
    resources: Resources,
    simd: Simd,
    kernel: Option<Arc<Kernel>>,
    pool: Option<Arc<ThreadPool>>,
    may_sweep: bool,
    is_restless: bool,
    keeps_results: bool,
}

/// A pattern, rule and engine that do not go together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A cell is in a state that the rule does not have.
    #[error("the pattern has a cell in state {state}, but the rule {rule} has only states 0 to {}", rule.states() - 1)]
    #[non_exhaustive]
    UnknownState {
        /// The highest state in the pattern.
        state: u8,
        /// The rule.
        rule: Rule,
    },
    /// The rule has a bounded grid, and some cells are not on it.
    #[error("some cells lie outside the grid of the rule")]
    OutsideGrid,
    /// The chosen engine cannot run the rule.
    #[error("the {engine} engine cannot run {what}; the auto and tiles engines can")]
    #[non_exhaustive]
    Unsupported {
        /// The engine that was asked for.
        engine: Engine,
        /// What it cannot run.
        what: &'static str,
    },
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, generation) = (self.rule(), self.generation());
        f.debug_struct("Universe").field("rule", rule).field("generation", generation).finish_non_exhaustive()
    }
}

impl fmt::Debug for UniverseBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, resources, .. } = self;
        f.debug_struct("UniverseBuilder")
            .field("rule", rule)
            .field("resources", resources)
            .finish_non_exhaustive()
    }
}

impl UniverseBuilder {
    /// The generation that the pattern is at. The default is 0.
    pub fn generation(self, generation: impl Into<BigUint>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The default is [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { resources: self.resources.engine(engine), ..self }
    }

    /// The default is one for each core, and no more than four for each are started.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { resources: self.resources.threads(threads), ..self }
    }

    /// The most bytes that the engine may store. The default is half of what is free.
    pub fn memory(self, bytes: u64) -> Self {
        Self { resources: self.resources.memory(bytes), ..self }
    }

    /// Sets the engine, the threads and the memory at once.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Checks that the settings go together. No engine is loaded until the first advance.
    pub fn build(self) -> Result<Universe, SetupError> {
        self.check(&self.pattern)?;
        Ok(Universe {
            start: self,
            running: None,
            parked: None,
            summary: OnceCell::new(),
            grace: Duration::ZERO,
        })
    }

    fn check(&self, pattern: &Pattern) -> Result<(), SetupError> {
        let rule = Parts::of(&self.rule);
        let state = pattern.highest_state();
        if u16::from(state) >= self.rule.states() {
            return Err(SetupError::UnknownState { state, rule: self.rule.clone() });
        }
        if let Some(bounds) = rule.grid.is_bounded().then(|| pattern.bounds()).flatten() {
            let (left, top) = rule.grid.corner();
            let sides = [
                (bounds.left().clone(), bounds.right(), left, rule.grid.width),
                (bounds.top().clone(), bounds.bottom(), top, rule.grid.height),
            ];
            for (start, end, first, length) in sides {
                if length
                    .is_some_and(|length| start < first.into() || end > (first + i64::from(length)).into())
                {
                    return Err(SetupError::OutsideGrid);
                }
            }
        }
        let obstacle = match self.resources.engine {
            Engine::HashLife => hashlife::cannot_run(rule),
            Engine::StreamLife => hashlife::cannot_stream(rule),
            _ => None,
        };
        if let Some(what) = obstacle {
            return Err(SetupError::Unsupported { engine: self.resources.engine, what });
        }
        Ok(())
    }

    fn load(&mut self, parked: &mut Parked, deadline: Deadline) -> Result<Box<dyn Running>, Halt> {
        let exact_threads = self.resources.threads.filter(|_| self.is_restless);
        let threads = || exact_threads.map_or_else(|| thread_count(self.resources), NonZeroUsize::get);
        let setting = Setting {
            kernel: self.kernel.get_or_insert_with(|| Arc::new(Kernel::new(&self.rule, self.simd))).clone(),
            pool: self.pool.get_or_insert_with(|| Arc::new(ThreadPool::new(threads()))).clone(),
            memory: self.resources.memory.unwrap_or_else(default_memory),
            odd_generation: self.generation.bit(0),
            is_restless: self.is_restless,
            keeps_results: self.keeps_results,
        };
        let running: Box<dyn Running> = match self.resources.engine {
            Engine::Auto if hashlife::cannot_run(setting.rule()).is_none() => {
                Box::new(Auto::load(parked, &self.pattern, setting, deadline)?)
            }
            Engine::Auto | Engine::Tiles if self.may_sweep => load_tiles(&self.pattern, setting, deadline)?,
            Engine::Auto | Engine::Tiles => Box::new(Tiles::load(&self.pattern, setting, deadline)?),
            Engine::Reference => Box::new(Reference::load(&self.pattern, setting)?),
            Engine::HashLife | Engine::StreamLife => {
                let mut hashlife = HashLife::load_into(parked, &self.pattern, setting, deadline)?;
                if self.resources.engine == Engine::StreamLife {
                    hashlife.start_streaming()?;
                }
                hashlife
            }
        };
        self.pattern = Pattern::default();
        Ok(running)
    }
}

/// Holds a universe to one instruction set, so that tests can cover each.
pub fn with_simd(builder: UniverseBuilder, simd: Simd) -> UniverseBuilder {
    UniverseBuilder { simd, ..builder }
}

/// Has a universe do at every chance what it otherwise does only when the clock says so, so that tests can cover
/// that: share its work among all the threads asked for, and change its engine or the form of its grid.
pub fn restless(builder: UniverseBuilder) -> UniverseBuilder {
    UniverseBuilder { is_restless: true, ..builder }
}

/// A rule made ready once, for a great many short-lived universes.
pub struct Prepared(Arc<Kernel>);

impl Prepared {
    /// Does the work that each universe would otherwise do.
    pub fn new(rule: &Rule) -> Self {
        Self(Arc::new(Kernel::new(rule, Simd::best())))
    }

    /// As [`Universe::builder`].
    pub fn builder(&self, pattern: Pattern) -> UniverseBuilder {
        UniverseBuilder { kernel: Some(self.0.clone()), ..Universe::builder(pattern, self.0.rule().clone()) }
    }
}

/// Holds a bounded grid to tiles, so that tests can compare the dense sweep with them.
pub fn without_dense_sweep(builder: UniverseBuilder) -> UniverseBuilder {
    UniverseBuilder { may_sweep: false, ..builder }
}

impl Universe {
    /// A universe at generation 0, with the default settings.
    pub fn new(pattern: Pattern, rule: Rule) -> Result<Self, SetupError> {
        Self::builder(pattern, rule).build()
    }

    /// Starts on a universe with other settings.
    pub fn builder(pattern: Pattern, rule: Rule) -> UniverseBuilder {
        UniverseBuilder {
            pattern,
            rule,
            generation: BigUint::ZERO,
            resources: Resources::new(),
            simd: Simd::best(),
            kernel: None,
            pool: None,
            may_sweep: true,
            is_restless: false,
            keeps_results: false,
        }
    }

    /// Advances by a number of generations.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<(), Halt> {
        self.advance_with(generations, &Control::new())
    }

    /// Advances by a number of generations, unless `control` stops it first.
    pub fn advance_with(&mut self, generations: impl Into<BigUint>, control: &Control) -> Result<(), Halt> {
        let start = Instant::now();
        let outcome = self.run(generations.into(), control);
        if outcome == Err(Halt::Deadline) {
            self.grace += start.elapsed();
        }
        outcome
    }

    fn run(&mut self, mut remaining: BigUint, control: &Control) -> Result<(), Halt> {
        let deadline = control.deadline().with_grace(self.grace);
        let target = &self.start.generation + &remaining;
        while !remaining.is_zero() {
            deadline.check()?;
            let running = match &mut self.running {
                Some(running) => running,
                unloaded => unloaded.insert(self.start.load(&mut self.parked, deadline)?),
            };
            let outcome = running.advance(&mut remaining, deadline.at_most(PROGRESS_INTERVAL));
            self.summary.take();
            self.start.generation = &target - &remaining;
            match outcome {
                Err(Halt::Deadline) => control.report(&self.start.generation),
                Err(halt) if !remaining.is_zero() => return Err(halt),
                _ => {}
            }
        }
        Ok(())
    }

    /// The cells as they are now.
    pub fn pattern(&self) -> Pattern {
        self.running.as_ref().map_or_else(|| self.start.pattern.clone(), |running| running.snapshot())
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.start.rule
    }

    /// The generation reached.
    pub fn generation(&self) -> &BigUint {
        &self.start.generation
    }

    /// How many cells are in a state other than 0.
    pub fn population(&self) -> &BigUint {
        &self.summary().0
    }

    /// The smallest rectangle around those cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<&Bounds> {
        self.summary().1.as_ref()
    }

    /// The engine that last did work, or before any the one that was asked for.
    pub fn engine(&self) -> Engine {
        self.running.as_ref().map_or(self.start.resources.engine, |running| running.engine())
    }

    fn summary(&self) -> &(BigUint, Option<Bounds>) {
        self.summary.get_or_init(|| match &self.running {
            Some(running) => running.summary(),
            None => (self.start.pattern.population(), self.start.pattern.bounds()),
        })
    }
}
