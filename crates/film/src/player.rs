//! A pattern that runs on a thread of its own, so that whoever is watching never waits for a step.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use lifeworks_engine::{Control, Resources, SetupError};
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use num_bigint::BigUint;

use crate::recording::{Recording, Snapshot};
use crate::studio::Studio;

/// Called from the player's thread whenever there is news.
type Listener = Arc<dyn Fn() + Send + Sync>;

struct Request {
    target: BigUint,
    control: Control,
    remembered: u8,
    /// A moment that was reached by other means.
    known: Option<Snapshot>,
    listener: Listener,
}

/// Goes to any generation from the first on, forward or back.
pub struct Player {
    requests: Sender<Request>,
    answers: Receiver<Snapshot>,
    latest: Snapshot,
    first: BigUint,
    /// For each request that has not been answered, the oldest first: where it goes, and how to stop it.
    pending: Vec<(BigUint, Control)>,
    /// How many answers are still to come before those, which nobody wants.
    abandoned: usize,
    known: Option<Snapshot>,
    progress: Arc<Mutex<Option<BigUint>>>,
    remembered: u8,
    listener: Listener,
}

impl Player {
    /// Starts paused, at the document's generation.
    pub fn new(document: &Document, resources: Resources) -> Result<Self, SetupError> {
        let mut recording = Recording::new(Studio { document: document.clone(), resources })?;
        let ((requests, inbox), (outbox, answers)) = (channel::<Request>(), channel());
        // It ends by itself when the player is dropped. Nobody waits for that, since freeing can be slow.
        std::thread::spawn(move || {
            // Showing comes before stepping. Only on Linux is this a setting of one thread and those it starts.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(5);
            inbox.iter().try_for_each(|Request { target, control, remembered, known, listener }| {
                known.iter().for_each(|known| recording.keep(known));
                outbox.send(recording.go_to(&target, remembered, &control)).ok().map(|()| listener())
            })
        });
        Ok(Self {
            requests,
            answers,
            first: document.generation().clone(),
            latest: Snapshot::new(document.pattern().clone(), document.generation().clone()),
            pending: Vec::new(),
            abandoned: 0,
            known: None,
            progress: Arc::default(),
            remembered: 0,
            listener: Arc::new(|| ()),
        })
    }

    /// Has `listener` called whenever there is progress, or something for [`Self::update`] to take in.
    pub fn listen(&mut self, listener: Listener) {
        self.listener = listener;
    }

    /// From now on, a snapshot brings this many generations of its past.
    pub fn remember(&mut self, generations: u8) {
        self.remembered = generations;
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

    /// Whether it has been stopped, and has yet to say where.
    pub fn is_stopping(&self) -> bool {
        self.pending.last().is_some_and(|request| request.1.is_cancelled())
    }

    /// How far a long step has got.
    pub fn progress(&self) -> Option<BigUint> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone().filter(|_| self.is_busy())
    }

    /// Stops the step under way, at whatever generation it has reached.
    pub fn stop(&mut self) {
        self.pending.iter().for_each(|request| request.1.cancel());
    }

    /// Stops the step under way, and stays at the latest generation.
    pub fn abandon(&mut self) {
        self.stop();
        self.abandoned += self.pending.drain(..).count();
    }

    /// Is at once at a moment of this same run that the caller has kept.
    pub fn jump(&mut self, pattern: Pattern, generation: BigUint) {
        self.abandon();
        self.latest = Snapshot::new(pattern, generation);
        self.known = Some(self.latest.clone());
    }

    /// Sets off for a generation, in place of any other.
    pub fn go_to(&mut self, generation: BigUint) {
        self.stop();
        self.progress = Arc::default();
        let (progress, listener) = (self.progress.clone(), self.listener.clone());
        let control = Control::new().with_progress(move |reached| {
            *progress.lock().unwrap_or_else(PoisonError::into_inner) = Some(reached.clone());
            listener();
        });
        let target = generation.max(self.first.clone());
        let request = Request {
            target: target.clone(),
            control: control.clone(),
            remembered: self.remembered,
            known: self.known.take(),
            listener: self.listener.clone(),
        };
        self.pending.extend(self.requests.send(request).ok().map(|()| (target, control)));
    }

    /// Takes in what has been reached, and tells whether there was anything.
    pub fn update(&mut self) -> bool {
        let mut answers: Vec<Snapshot> = self.answers.try_iter().collect();
        self.abandoned -= answers.drain(..self.abandoned.min(answers.len())).count();
        self.pending.drain(..answers.len());
        answers.pop().map(|answer| self.latest = answer).is_some()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.stop();
    }
}
