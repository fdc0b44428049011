//! A pattern that runs on a thread of its own, so that whoever is watching never waits for a step.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use lifeworks_engine::{Control, Halt, SetupError, Universe};
use lifeworks_format::Document;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

use crate::studio::Studio;

/// The most moments that are kept to go back to, and the most leaves in them all.
const MAX_KEPT: usize = 256;
const MAX_KEPT_LEAVES: u64 = 1 << 21;

/// The pattern at one generation.
#[derive(Clone)]
pub struct Snapshot {
    /// The cells.
    pub pattern: Pattern,
    /// When.
    pub generation: BigUint,
    /// How many cells.
    pub population: BigUint,
    /// Where they are.
    pub bounds: Option<Bounds>,
    /// Why it is not the generation that was asked for.
    pub halt: Option<Halt>,
}

impl Snapshot {
    fn of(universe: &Universe, halt: Option<Halt>) -> Self {
        let pattern = universe.pattern();
        Self {
            generation: universe.generation().clone(),
            population: pattern.population(),
            bounds: pattern.bounds(),
            pattern,
            halt,
        }
    }
}

/// Goes to any generation from the first on, forward or back.
pub struct Player {
    requests: Sender<(BigUint, Control)>,
    answers: Receiver<Snapshot>,
    latest: Snapshot,
    first: BigUint,
    /// For each request that has not been answered, the oldest first: where it goes, and how to stop it.
    pending: Vec<(BigUint, Control)>,
    progress: Arc<Mutex<Option<BigUint>>>,
}

impl Player {
    /// Starts paused, at the document's generation.
    pub fn new(
        document: &Document,
        threads: Option<NonZeroUsize>,
        memory: Option<u64>,
    ) -> Result<Self, SetupError> {
        let studio = Studio { document: document.clone(), threads, memory };
        let ((requests, inbox), (outbox, answers), universe) =
            (channel::<(BigUint, Control)>(), channel(), studio.universe()?);
        let latest = Snapshot::of(&universe, None);
        let mut worker = Worker { studio, universe, kept: vec![latest.clone()] };
        // It ends by itself when the player is dropped. Nobody waits for that, since freeing can be slow.
        std::thread::spawn(move || {
            inbox.iter().try_for_each(|(target, control)| outbox.send(worker.go_to(target, &control)).ok())
        });
        Ok(Self {
            requests,
            answers,
            first: latest.generation.clone(),
            latest,
            pending: Vec::new(),
            progress: Arc::default(),
        })
    }

    /// The last generation that was reached.
    pub fn latest(&self) -> &Snapshot {
        &self.latest
    }

    /// The generation that it started at.
    pub fn first(&self) -> &BigUint {
        &self.first
    }

    /// Where it is going, or else where it is.
    pub fn target(&self) -> &BigUint {
        self.pending.last().map_or(&self.latest.generation, |request| &request.0)
    }

    /// Whether a request has not been answered yet.
    pub fn is_busy(&self) -> bool {
        !self.pending.is_empty()
    }

    /// How far a long step has got.
    pub fn progress(&self) -> Option<BigUint> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone().filter(|_| self.is_busy())
    }

    /// Stops the step under way, at whatever generation it has reached.
    pub fn stop(&mut self) {
        self.pending.iter().for_each(|request| request.1.cancel());
    }

    /// Sets off for a generation, in place of any other.
    pub fn go_to(&mut self, generation: BigUint) {
        self.stop();
        self.progress = Arc::default();
        let progress = self.progress.clone();
        let control = Control::new().with_progress(move |reached| {
            *progress.lock().unwrap_or_else(PoisonError::into_inner) = Some(reached.clone())
        });
        let request = (generation.max(self.first.clone()), control);
        self.pending.extend(self.requests.send(request.clone()).ok().map(|()| request));
    }

    /// Takes in what has been reached, and tells whether there was anything.
    pub fn update(&mut self) -> bool {
        let answers: Vec<Snapshot> = self.answers.try_iter().collect();
        self.pending.drain(..answers.len());
        answers.into_iter().next_back().map(|answer| self.latest = answer).is_some()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Worker {
    studio: Studio,
    universe: Universe,
    /// In order. The start is always there, and the rest thin out with age.
    kept: Vec<Snapshot>,
}

impl Worker {
    fn go_to(&mut self, target: BigUint, control: &Control) -> Snapshot {
        if target < *self.universe.generation() {
            self.kept.retain(|kept| kept.generation <= target);
            let Snapshot { pattern, generation, .. } = self.kept[self.kept.len() - 1].clone();
            self.studio.document = self.studio.document.clone().with_state(pattern, generation);
            self.universe = self.studio.universe().expect("the pattern came from this rule");
        }
        let halt = self.universe.advance_with(target - self.universe.generation(), control).err();
        let snapshot = Snapshot::of(&self.universe, halt);
        if snapshot.generation > self.kept[self.kept.len() - 1].generation {
            self.kept.push(snapshot.clone());
            self.thin_out();
        }
        snapshot
    }

    /// Drops the moment that leaves the smallest gap for its age, until the rest are few enough.
    fn thin_out(&mut self) {
        let leaves = |kept: &[Snapshot]| {
            kept.iter().map(|kept| u64::from(Frame::of(&kept.pattern).leaf_count())).sum::<u64>()
        };
        while self.kept.len() > MAX_KEPT || self.kept.len() > 3 && leaves(&self.kept) > MAX_KEPT_LEAVES {
            let now = &self.kept[self.kept.len() - 1].generation;
            let loss = |three: &[Snapshot]| {
                ((&three[2].generation - &three[0].generation) << 16u8) / (now - &three[0].generation)
            };
            let least = (1..)
                .zip(self.kept.windows(3))
                .min_by_key(|(_, three)| loss(three))
                .map_or(1, |(place, _)| place);
            self.kept.remove(least);
        }
    }
}
