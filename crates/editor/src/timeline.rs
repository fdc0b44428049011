//! One pattern through time: the edits that were made on the way, and a player that runs from one of them.
//!
//! Going back shows what did happen, edits included. Running on from there leaves the later edits behind,
//! so that a run is always what the rule makes of the cells that were on the screen.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeworks::{BigUint, Document, Pattern, Rule};
use lifeworks_film::{Player, Snapshot};

use crate::editor::Shared;
use crate::wire::Outcome;

/// When the population graph has this many points, every other one goes.
const MOST_POPULATIONS: usize = 1200;
/// Windows may want different lengths of past. The longest holds for this long after it was last wanted.
const WISH_LASTS: Duration = Duration::from_secs(3);

/// All that is needed to come back to a state of the timeline.
#[derive(Clone)]
pub(crate) struct Moment {
    /// The document just after each edit, in order. The first is what a reset goes back to.
    pub(crate) edits: Vec<Arc<Document>>,
    pub(crate) pattern: Pattern,
    pub(crate) generation: BigUint,
    pub(crate) furthest: BigUint,
}

pub(crate) struct Timeline {
    shared: Arc<Shared>,
    edits: Vec<Arc<Document>>,
    /// The edit that the player runs from.
    base: Arc<Document>,
    player: Player,
    furthest: BigUint,
    populations: BTreeMap<BigUint, BigUint>,
    /// How many generations of past are wanted, and when they last were.
    wish: (u8, Instant),
    /// How much of the present's past has been asked for again. Once is enough, since the user may stop it.
    recalled: u8,
}

impl Timeline {
    pub(crate) fn new(document: Document, shared: Arc<Shared>) -> Outcome<Self> {
        let (player, base) = (shared.player(&document)?, Arc::new(document));
        let populations = [(base.generation().clone(), player.latest().population.clone())].into();
        Ok(Self {
            shared,
            edits: vec![base.clone()],
            furthest: base.generation().clone(),
            base,
            player,
            populations,
            wish: (0, Instant::now()),
            recalled: 0,
        })
    }

    pub(crate) fn now(&self) -> &Snapshot {
        self.player.latest()
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.base.rule()
    }

    pub(crate) fn start(&self) -> &Document {
        &self.edits[0]
    }

    pub(crate) fn last_edit(&self) -> &Document {
        &self.base
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn document(&self) -> Document {
        self.with_cells(self.now().pattern.clone())
    }

    pub(crate) fn with_cells(&self, pattern: Pattern) -> Document {
        Document::clone(&self.base).with_state(pattern, self.now().generation.clone())
    }

    /// The first and the last generation that has run.
    pub(crate) fn span(&self) -> (&BigUint, &BigUint) {
        (self.edits[0].generation(), &self.furthest)
    }

    pub(crate) fn populations(&self) -> &BTreeMap<BigUint, BigUint> {
        &self.populations
    }

    pub(crate) fn moment(&self) -> Moment {
        let Snapshot { pattern, generation, .. } = self.now().clone();
        Moment { edits: self.edits.clone(), pattern, generation, furthest: self.furthest.clone() }
    }

    pub(crate) fn return_to(&mut self, moment: Moment) -> Outcome {
        let alike = self.edits.iter().zip(&moment.edits).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let parting =
            [&self.edits, &moment.edits].map(|edits| edits.get(alike).map(|edit| edit.generation()));
        let past_the_end = &moment.furthest + 1u8;
        self.populations.split_off(parting.into_iter().flatten().fold(&past_the_end, Ord::min));
        (self.edits, self.furthest) = (moment.edits, moment.furthest);
        self.rebase(&moment.generation)?;
        self.player.jump(moment.pattern, moment.generation);
        self.recalled = 0;
        self.record();
        Ok(())
    }

    /// Goes on from this document, in place of all that was at its generation or later.
    pub(crate) fn edit(&mut self, document: Document) -> Outcome {
        let player = self.shared.player(&document)?;
        // What is drawn on an empty board is a new start.
        let is_new_start = self.now().pattern.is_empty();
        self.edits.retain(|edit| !is_new_start && edit.generation() < document.generation());
        self.furthest = document.generation().clone();
        (self.base, self.player) = (Arc::new(document), player);
        self.edits.push(self.base.clone());
        self.populations.retain(|generation, _| !is_new_start && *generation < self.furthest);
        self.record();
        Ok(())
    }

    /// Has the player run from the last edit up to this generation.
    fn rebase(&mut self, generation: &BigUint) -> Outcome {
        let edit = self.edits.iter().rfind(|edit| edit.generation() <= generation).unwrap_or(&self.edits[0]);
        if !Arc::ptr_eq(edit, &self.base) {
            (self.player, self.base) = (self.shared.player(edit)?, edit.clone());
        }
        Ok(())
    }

    /// Goes to a generation that has run, as it was then.
    pub(crate) fn visit(&mut self, generation: BigUint) -> Outcome {
        self.rebase(&generation)?;
        self.set_off(generation);
        Ok(())
    }

    pub(crate) fn run_to(&mut self, generation: BigUint) {
        self.forget_later_edits();
        self.set_off(generation);
    }

    fn set_off(&mut self, generation: BigUint) {
        self.recalled = 0;
        self.player.remember(self.wish.0);
        self.player.go_to(generation);
    }

    fn forget_later_edits(&mut self) {
        let kept = self.edits.partition_point(|edit| edit.generation() <= self.base.generation());
        if let Some(first_lost) = self.edits.drain(kept..).next() {
            self.furthest = first_lost.generation() - 1u8;
            self.populations.split_off(first_lost.generation());
        }
    }

    pub(crate) fn reset(&mut self) -> Outcome {
        let start = self.edits[0].clone();
        self.rebase(start.generation())?;
        self.forget_later_edits();
        self.player.jump(start.pattern().clone(), start.generation().clone());
        Ok(())
    }

    /// Keeps whatever generation the step under way has reached.
    pub(crate) fn stop(&mut self) {
        if self.recalled > 0 { self.player.abandon() } else { self.player.stop() }
    }

    /// Stays at the generation that is on the screen.
    pub(crate) fn freeze(&mut self) {
        self.player.abandon();
    }

    /// Gives back the memory of the engine and of the moments kept.
    pub(crate) fn free_engine(&mut self) -> Outcome {
        let Snapshot { pattern, generation, .. } = self.now().clone();
        self.player = self.shared.player(&self.base)?;
        self.player.jump(pattern, generation);
        Ok(())
    }

    /// Takes in what the player has reached, and tells whether there was anything.
    pub(crate) fn update(&mut self) -> bool {
        let has_moved = self.player.update();
        if has_moved {
            self.record();
        }
        has_moved
    }

    fn record(&mut self) {
        let Snapshot { generation, population, .. } = self.player.latest();
        self.furthest = generation.max(&self.furthest).clone();
        if self.populations.len() >= MOST_POPULATIONS {
            let mut is_kept = false;
            self.populations.retain(|_, _| {
                is_kept = !is_kept;
                is_kept
            });
        }
        self.populations.insert(generation.clone(), population.clone());
    }

    /// Whether the present comes with so many generations of its past, or all there are since the last edit.
    pub(crate) fn has_past(&self, generations: u8) -> bool {
        let (now, known) = (self.now(), self.now().past.len());
        known >= generations.into() || &now.generation - known <= *self.player.first()
    }

    /// Asks for that much past with each generation from now on, and with this one if nothing else is to do.
    pub(crate) fn wish_for_past(&mut self, generations: u8, is_at_rest: bool) {
        if generations >= self.wish.0 || self.wish.1.elapsed() > WISH_LASTS {
            self.wish = (generations, Instant::now());
        }
        if is_at_rest && generations > self.recalled && !self.player.is_busy() && !self.has_past(generations)
        {
            self.set_off(self.now().generation.clone());
            self.recalled = generations;
        }
    }
}
