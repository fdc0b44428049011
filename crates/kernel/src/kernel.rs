//! The choice of a method for a law, behind one interface.

use lifeworks_rule::Rule;
use lifeworks_rule::law::{Law, MOORE, Marks, Phase};

use crate::counting::moore::{self, Moore};
use crate::counting::{self, Counter};
use crate::layout::{Layout, TileBatch, direction};
use crate::lookup::{self, BlockCache};
use crate::sliced::{
    AdvanceSquares, AdvanceTiles, Ageing, Circuit, Conway, Core, History, Register, Steps, TwoState,
};
use crate::{SQUARE_SIDE, Simd, Square};

/// A rule made ready to advance blocks of cells. It can be shared between threads.
pub struct Kernel {
    rule: Rule,
    simd: Simd,
    layout: Layout,
    method: Method,
}

enum Method {
    Conway,
    TwoState(TwoState),
    Ageing(Ageing),
    History(History),
    Circuit(Circuit),
    Moore(Moore),
    Counting(Box<Counter>),
    Lookup,
}

/// One thread's working memory for one kernel.
#[derive(Default)]
pub struct Scratch {
    window: Vec<u32>,
    registers: Vec<Register>,
    strips: Option<Box<moore::Strips>>,
    sums: counting::Buffers,
    blocks: BlockCache,
}

/// Runs `$sliced` with the stepper of a bit-sliced method, and the other arms for the rest.
macro_rules! by_method {
    ($method:expr, $stepper:ident => $sliced:expr, $($pattern:pat => $other:expr),+) => {
        match $method {
            Method::Conway => { let $stepper = &Conway; $sliced }
            Method::TwoState($stepper) => $sliced,
            Method::Ageing($stepper) => $sliced,
            Method::History($stepper) => $sliced,
            Method::Circuit($stepper) => $sliced,
            $($pattern => $other),+
        }
    };
}

impl Kernel {
    /// Prepares a rule for an instruction set. The rule's grid is ignored.
    pub fn new(rule: &Rule, simd: Simd) -> Self {
        let law = lifeworks_rule::Parts::of(rule).law;
        let planes = (u16::BITS - (law.states() - 1).leading_zeros()) as usize;
        let mut layout = Layout::small(planes);
        let method = match law {
            Law::Binary([even, odd]) => match [even, odd].map(Core::new) {
                [Core::Conway, Core::Conway] => Method::Conway,
                cores => Method::TwoState(TwoState(cores.into())),
            },
            Law::Ageing { core, states } => {
                Method::Ageing(Ageing { core: Core::new(core), states: *states, planes })
            }
            Law::Marked { core, marks: Marks::History, neighbours: MOORE } => {
                Method::History(History(Core::new(core)))
            }
            Law::Counting(counting) => {
                layout = Layout::wide(planes, law.reach() as usize);
                Moore::new(counting, layout.margin)
                    .map_or_else(|| Method::Counting(Box::new(Counter::new(counting, layout))), Method::Moore)
            }
            Law::Lookup(lookup) => {
                Circuit::new(lookup, law.states(), planes).map_or(Method::Lookup, Method::Circuit)
            }
            Law::Marked { .. } => Method::Lookup,
        };
        Self { rule: rule.clone(), simd, layout, method }
    }

    /// The rule that it runs.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The instruction set that it uses.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The sizes of its tiles and windows.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Advances squares in place, each of them a square for each plane. `phase` is that of their top-left
    /// cells. Each generation spoils a border as wide as the rule's reach, which must be under 16.
    pub fn advance_squares(
        &self,
        squares: &mut [Square],
        generations: u32,
        phase: Phase,
        scratch: &mut Scratch,
    ) {
        let phases = (0..generations).map(|done| phase.after(done.into()));
        by_method!(&self.method,
            stepper => {
                let steps = Steps { stepper, generations, phase, registers: &mut scratch.registers };
                self.simd.run(AdvanceSquares(steps, squares));
            },
            Method::Lookup => for planes in squares.chunks_mut(self.layout.planes) {
                let law = lifeworks_rule::Parts::of(&self.rule).law;
                self.simd.run(lookup::Advance { law, planes, generations, cache: &mut scratch.blocks });
            },
            Method::Moore(rule) => for planes in squares.chunks_mut(self.layout.planes) {
                phases.clone().for_each(|phase| self.step_moore::<1>(rule, planes.as_flattened_mut(), phase, scratch));
            },
            Method::Counting(counter) => for planes in squares.chunks_mut(self.layout.planes) {
                phases.clone().for_each(|phase| counter.step_square(self.simd, planes, phase, &mut scratch.sums));
            }
        )
    }

    /// Advances a window in place, of which the tile in the middle comes out right.
    /// `phase` is that of the tile's top-left cell.
    pub fn advance_window(&self, window: &mut [u32], generations: u32, phase: Phase, scratch: &mut Scratch) {
        match &self.method {
            Method::Moore(rule) => self.step_moore::<2>(rule, window, phase, scratch),
            Method::Counting(counter) => counter.step_window(self.simd, window, phase, &mut scratch.sums),
            _ => self.advance_squares(window.as_chunks_mut::<SQUARE_SIDE>().0, generations, phase, scratch),
        }
    }

    /// Advances tiles. `phase` is that of their top-left cells.
    pub fn advance_tiles(&self, batch: TileBatch, generations: u32, phase: Phase, scratch: &mut Scratch) {
        by_method!(&self.method,
            stepper => {
                let steps = Steps { stepper, generations, phase, registers: &mut scratch.registers };
                self.simd.run(AdvanceTiles(steps, batch));
            },
            Method::Moore(_) | Method::Counting(_) | Method::Lookup => {
                let (mut window, words) = (std::mem::take(&mut scratch.window), self.layout.tile_words());
                for (around, changes) in batch.arounds.iter().zip(batch.changes) {
                    self.layout.gather(batch.cells, around, &mut window);
                    self.advance_window(&mut window, generations, phase, scratch);
                    let start = (around[direction(0, 0)] - batch.first_next) as usize * words;
                    *changes = self.layout.extract(&window, &mut batch.next[start..][..words]);
                }
                scratch.window = window;
            }
        )
    }

    fn step_moore<const WORDS: usize>(
        &self,
        rule: &Moore,
        cells: &mut [u32],
        phase: Phase,
        scratch: &mut Scratch,
    ) {
        let (planes, strips) = (self.layout.planes, scratch.strips.get_or_insert_default());
        self.simd.run(moore::Step::<WORDS> {
            rule,
            cells,
            planes,
            odd_generation: phase.odd_generation,
            strips,
        });
    }
}
