//! A layer's one universe, and how it gets from wherever it is to the generation that is wanted.

use std::collections::VecDeque;

use lifeworks_engine::{Control, Halt, Resources, SetupError, Universe, reuse};
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use num_bigint::BigUint;

use crate::size::bytes_of;
use crate::snapshot::Snapshot;

/// About what tiles take for each byte of the same cells as a pattern.
const TILE_BYTES_PER_BYTE: u64 = 2;

/// Where a run is to go, and what it may start from.
pub(crate) struct Route {
    /// The id of the edit that it follows from.
    pub(crate) edit: u64,
    pub(crate) rule: Rule,
    /// The latest snapshot that is known, up to `lead`.
    pub(crate) known: Snapshot,
    /// From here on, each generation is wanted, as the target's past.
    pub(crate) lead: BigUint,
    pub(crate) target: BigUint,
}

pub(crate) struct Runner {
    universe: Universe,
    /// The id of the edit that the universe's cells follow from.
    edit: u64,
    /// The generations just before the universe's, the latest first.
    past: VecDeque<Pattern>,
    /// Of the cells that last went in or came out.
    pattern_bytes: u64,
}

/// Checks that an engine could run a document. None is loaded.
pub(crate) fn check(document: &Document, resources: Resources) -> Result<(), SetupError> {
    let builder = Universe::builder(document.pattern().clone(), document.rule().clone());
    builder.resources(resources).build().map(drop)
}

impl Runner {
    /// A runner that is on its way along `route`: the `old` one, unless the rule has changed.
    pub(crate) fn on(route: &Route, old: Option<Self>, resources: Resources) -> Result<Self, SetupError> {
        let Route { edit, known, .. } = route;
        let universe = match old.filter(|old| *old.universe.rule() == route.rule) {
            Some(runner) if runner.is_on(route) => return Ok(runner),
            Some(Self { mut universe, .. }) => {
                reuse::replace(&mut universe, known.pattern.clone(), known.generation.clone())?;
                universe
            }
            None => {
                let builder = Universe::builder(known.pattern.clone(), route.rule.clone());
                reuse::keeping_results(builder)
                    .generation(known.generation.clone())
                    .resources(resources)
                    .build()?
            }
        };
        Ok(Self { universe, edit: *edit, past: VecDeque::new(), pattern_bytes: known.bytes })
    }

    fn is_on(&self, route: &Route) -> bool {
        let now = self.universe.generation();
        let has_overshot = *now > route.target || now - self.past.len() > route.lead;
        // Taking in other cells is work too, so a short cut must save most of the way.
        let has_short_cut = &route.known.generation * 2u8 > now + &route.lead;
        self.edit == route.edit && !has_overshot && !has_short_cut
    }

    pub(crate) fn generation(&self) -> &BigUint {
        self.universe.generation()
    }

    /// About what the engine holds.
    pub(crate) fn bytes(&self) -> u64 {
        reuse::table_bytes(&self.universe).max(TILE_BYTES_PER_BYTE * self.pattern_bytes)
    }

    pub(crate) fn limit_memory(&mut self, bytes: u64) {
        reuse::limit_memory(&mut self.universe, bytes);
    }

    /// Has the next advance load an engine afresh, under the limit that holds then.
    pub(crate) fn unload(&mut self) {
        reuse::unload(&mut self.universe);
    }

    /// Leaps to the route's lead, and walks from there.
    pub(crate) fn advance(&mut self, route: &Route, control: &Control) -> Result<(), Halt> {
        if *self.generation() < route.lead {
            self.past.clear();
            self.universe.advance_with(&route.lead - self.generation(), control)?;
        }
        while *self.generation() < route.target {
            let before = self.universe.pattern();
            self.universe.advance_with(1u8, control)?;
            self.past.push_front(before);
        }
        Ok(())
    }

    /// The cells as they are now, with at most so many generations of their past.
    pub(crate) fn snapshot(&mut self, remembered: u8) -> Snapshot {
        self.past.truncate(remembered.into());
        let pattern = self.universe.pattern();
        self.pattern_bytes = bytes_of(&pattern);
        let snapshot = Snapshot::new(pattern, self.generation().clone(), self.pattern_bytes);
        Snapshot { past: self.past.iter().cloned().collect(), ..snapshot }
    }
}
