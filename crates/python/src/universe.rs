//! Running patterns.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use lifeworks::internal::numbers::grouped;
use lifeworks::{BigInt, BigUint, Control, Engine, Halt, Pattern, Resources, RewindError};
use pyo3::prelude::*;

use crate::document::{Area, Document, area_of, is_small};
use crate::errors::{choice, input, limit};
use crate::waiting::wait_for;

const ENGINES: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("reference", Engine::Reference),
    ("tiles", Engine::Tiles),
    ("hashlife", Engine::HashLife),
    ("streamlife", Engine::StreamLife),
];

/// A nimble universe gets through this many generations before anyone would press Ctrl-C.
const FEW_GENERATIONS: u32 = 64;
const NIMBLE_TIME: Duration = Duration::from_millis(10);

/// A count of generations in any of the forms that `-g` takes.
#[pyfunction]
pub fn generations(text: &str) -> PyResult<BigUint> {
    lifeworks::internal::numbers::generations(text).map_err(input)
}

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Universe {
    running: Arc<Mutex<lifeworks::Universe>>,
    /// Whether it started small or, once it has advanced, was quick the last time.
    is_nimble: AtomicBool,
    /// Holds no cells.
    about: lifeworks::Document,
}

pub fn halted(halt: Halt, universe: &lifeworks::Universe) -> PyErr {
    let advice = if halt == Halt::OutOfMemory { "allow more with memory=" } else { "try engine=\"auto\"" };
    limit(format!("{halt}; stopped at generation {}; {advice}", grouped(universe.generation())))
}

impl Universe {
    /// Does the work on this thread if the universe is nimble and free, since another takes long to wake.
    /// Otherwise, calls from several threads take turns.
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut lifeworks::Universe, &Control) -> PyResult<T> + Send + 'static,
        is_short: bool,
    ) -> PyResult<T> {
        let running = self.running.clone();
        let here = py.detach(|| {
            match running.try_lock().ok().filter(|_| is_short && self.is_nimble.load(Relaxed)) {
                Some(mut universe) => Ok(work(&mut universe, &Control::new())),
                None => Err(work),
            }
        });
        here.unwrap_or_else(|work| {
            wait_for(py, move |control| {
                work(&mut running.lock().unwrap_or_else(PoisonError::into_inner), control)
            })
        })
    }

    fn look<T: Send + 'static>(
        &self,
        py: Python<'_>,
        look: impl FnOnce(&lifeworks::Universe) -> T + Send + 'static,
    ) -> PyResult<T> {
        self.with(py, |universe, _| Ok(look(universe)), true)
    }
}

pub fn resources(engine: &str, threads: Option<NonZeroUsize>, memory: Option<u64>) -> PyResult<Resources> {
    Ok(Resources::new().engine(choice("engine", engine, ENGINES)?).threads(threads).memory(memory))
}

pub fn universe_of(start: &lifeworks::Document, resources: Resources) -> PyResult<lifeworks::Universe> {
    let builder = lifeworks::Universe::builder(start.pattern().clone(), start.rule().clone());
    builder.generation(start.generation().clone()).resources(resources).build().map_err(input)
}

#[pymethods]
impl Universe {
    #[new]
    fn new(
        start: &Document,
        engine: &str,
        threads: Option<NonZeroUsize>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        let running = Arc::new(Mutex::new(universe_of(&start.0, resources(engine, threads, memory)?)?));
        Ok(Self {
            running,
            is_nimble: is_small(start.0.pattern()).into(),
            about: start.0.clone().with_state(Pattern::default(), 0u8),
        })
    }

    /// A negative number goes back.
    fn advance(&self, py: Python<'_>, generations: BigInt) -> PyResult<()> {
        let (is_backwards, generations) = (generations < BigInt::ZERO, generations.into_parts().1);
        let (start, is_short) = (Instant::now(), generations <= FEW_GENERATIONS.into());
        let advance = move |universe: &mut lifeworks::Universe, control: &Control| {
            if !is_backwards {
                return universe.advance_with(generations, control).map_err(|halt| halted(halt, universe));
            }
            universe.rewind_with(generations, control).map_err(|error| match error {
                RewindError::Halted(halt) => halted(halt, universe),
                refusal => input(refusal),
            })
        };
        let outcome = self.with(py, advance, is_short);
        self.is_nimble.store(start.elapsed() < NIMBLE_TIME, Relaxed);
        outcome
    }

    fn document(&self, py: Python<'_>) -> PyResult<Document> {
        let about = self.about.clone();
        self.look(py, |universe| {
            Document(about.with_state(universe.pattern(), universe.generation().clone()))
        })
    }

    fn generation(&self, py: Python<'_>) -> PyResult<BigUint> {
        self.look(py, |universe| universe.generation().clone())
    }

    fn population(&self, py: Python<'_>) -> PyResult<BigUint> {
        self.look(py, |universe| universe.population().clone())
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<Area>> {
        self.look(py, |universe| universe.bounds().map(area_of))
    }
}
