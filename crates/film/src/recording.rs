//! A run that keeps some of the moments it has passed, so that it can go to any generation, forward or back.

use std::collections::VecDeque;

use lifeworks_engine::{Control, Halt, SetupError, Universe};
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

use crate::studio::Studio;

/// The most moments that are kept, and the most leaves in them all.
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
    /// The generations just before it, the latest first, if they were asked for.
    pub past: Vec<Pattern>,
}

impl Snapshot {
    pub(crate) fn new(pattern: Pattern, generation: BigUint) -> Self {
        let (population, bounds) = (pattern.population(), pattern.bounds());
        Self { pattern, generation, population, bounds, halt: None, past: Vec::new() }
    }
}

pub(crate) struct Recording {
    studio: Studio,
    universe: Universe,
    /// In order. The first and the last are always there, and the rest thin out with distance.
    kept: Vec<(BigUint, Pattern)>,
    /// The generations just before the universe's, the latest first.
    past: VecDeque<Pattern>,
}

impl Recording {
    pub(crate) fn new(studio: Studio) -> Result<Self, SetupError> {
        let kept = vec![(studio.document.generation().clone(), studio.document.pattern().clone())];
        Ok(Self { universe: studio.universe()?, studio, kept, past: VecDeque::new() })
    }

    /// The snapshot brings `remembered` generations of its past, or as many as there have been.
    pub(crate) fn go_to(&mut self, target: &BigUint, remembered: u8, control: &Control) -> Snapshot {
        let lead = target - (target - &self.kept[0].0).min(remembered.into());
        let (now, nearest) =
            (self.universe.generation(), self.kept.partition_point(|kept| kept.0 <= lead) - 1);
        let (generation, pattern) = &self.kept[nearest];
        // Starting afresh costs the engine's caches, so a short cut must save most of the way.
        if now > target || now - self.past.len() > lead || generation * 2u8 > now + &lead {
            self.studio.document =
                self.studio.document.clone().with_state(pattern.clone(), generation.clone());
            self.universe = self.studio.universe().expect("the pattern came from this rule");
            self.past.clear();
        }
        let halt = self.advance(&lead, target, control).err();
        self.past.truncate(remembered.into());
        let snapshot = Snapshot::new(self.universe.pattern(), self.universe.generation().clone());
        self.keep(&snapshot);
        Snapshot { halt, past: self.past.iter().cloned().collect(), ..snapshot }
    }

    /// Leaps to `lead`, and walks from there.
    fn advance(&mut self, lead: &BigUint, target: &BigUint, control: &Control) -> Result<(), Halt> {
        if self.universe.generation() < lead {
            self.past.clear();
            self.universe.advance_with(lead - self.universe.generation(), control)?;
        }
        while self.universe.generation() < target {
            let before = self.universe.pattern();
            self.universe.advance_with(1u8, control)?;
            self.past.push_front(before);
        }
        Ok(())
    }

    /// Adds a moment of this run. Whichever leaves the smallest gap for its distance makes room.
    pub(crate) fn keep(&mut self, Snapshot { generation: now, pattern, .. }: &Snapshot) {
        let Err(place) = self.kept.binary_search_by(|kept| kept.0.cmp(now)) else { return };
        self.kept.insert(place, (now.clone(), pattern.clone()));
        let leaves = |kept: &[(BigUint, Pattern)]| {
            kept.iter().map(|kept| u64::from(Frame::of(&kept.1).leaf_count())).sum::<u64>()
        };
        while self.kept.len() > MAX_KEPT || self.kept.len() > 3 && leaves(&self.kept) > MAX_KEPT_LEAVES {
            let loss = |three: &[(BigUint, Pattern)]| {
                let (before, after) = (&three[0].0, &three[2].0);
                ((after - before) << 16u8) / (after.max(now) - before.min(now))
            };
            let least = (1..).zip(self.kept.windows(3)).min_by_key(|(_, three)| loss(three));
            self.kept.remove(least.map_or(1, |(place, _)| place));
        }
    }
}
