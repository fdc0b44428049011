//! A pattern as bodies, and what is left over.

use std::rc::Rc;

use lifeworks_analysis::{Part, parts};
use lifeworks_pattern::Pattern;
use lifeworks_pattern::islands::union;
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::bench::Bench;
use crate::body::{Body, Cells, Orbit, Time, cells_of};
use crate::error::Outcome;

/// Each list is in reading order.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) ships: Vec<Body>,
    /// Still lifes and oscillators.
    pub(crate) standing: Vec<Body>,
    /// What does not repeat by itself.
    pub(crate) changing: Vec<Pattern>,
}

impl Scene {
    pub(crate) fn of(pattern: &Pattern, time: Time, bench: &Bench) -> Outcome<Self> {
        let (mut scene, mut orbits) = (Self::default(), FxHashMap::<Cells, Rc<Orbit>>::default());
        for Part { cells, repeats } in parts(&bench.document(pattern, time), &bench.control)? {
            let Some(((period, (dx, dy)), bounds)) = repeats.zip(cells.bounds()) else {
                scene.changing.push(cells);
                continue;
            };
            let near = |at: &BigInt| i128::try_from(at).expect("the bench limits a pattern's size");
            let keep_tiles = if bench.transition().depends_on_position() { !1 } else { !0 };
            let offset = [bounds.left(), bounds.top()].map(|at| near(at) & keep_tiles);
            let shape = cells.translated(-offset[0], -offset[1]);
            let key = cells_of(&shape)?;
            let orbit = match orbits.get(&key) {
                Some(known) => known.clone(),
                None => {
                    let orbit = Rc::new(Orbit::of(shape, time, period, [dx.into(), dy.into()], bench)?);
                    orbits.entry(key).or_insert(orbit).clone()
                }
            };
            let body = Body { orbit, offset, epoch: time };
            if body.moves() { &mut scene.ships } else { &mut scene.standing }.push(body);
        }
        Ok(scene)
    }

    pub(crate) fn changing_cells(&self) -> Pattern {
        union(self.changing.iter().cloned())
    }
}
