//! The choice of a method for a law, behind one interface.

use lifeworks_rule::Rule;
use lifeworks_rule::law::{Law, MOORE, Marks, Phase};

use crate::counting::{self, Counter};
use crate::layout::{Changes, Layout};
use crate::lookup::{self, BlockCache};
use crate::sliced::{AdvanceSquare, AdvanceTile, Ageing, Conway, Core, History, TwoState};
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
    Counting(Box<Counter>),
    Lookup,
}

/// One thread's working memory for one kernel.
#[derive(Default)]
pub struct Scratch {
    window: Vec<u32>,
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
                Method::Counting(Box::new(Counter::new(counting, layout)))
            }
            Law::Marked { .. } | Law::Lookup(_) => Method::Lookup,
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

    /// Advances the planes of a square in place. `phase` is that of its top-left cell.
    /// Each generation spoils a border as wide as the rule's reach, which must be under 16.
    #[inline]
    pub fn advance_square(
        &self,
        planes: &mut [Square],
        generations: u32,
        phase: Phase,
        scratch: &mut Scratch,
    ) {
        by_method!(&self.method,
            stepper => self.simd.run(AdvanceSquare { stepper, planes, generations, phase }),
            Method::Lookup => {
                let law = lifeworks_rule::Parts::of(&self.rule).law;
                self.simd.run(lookup::Advance { law, planes, generations, cache: &mut scratch.blocks });
            },
            Method::Counting(counter) => for done in 0..generations {
                counter.step_square(self.simd, planes, phase.after(done.into()), &mut scratch.sums);
            }
        )
    }

    /// Advances a window in place, of which the tile in the middle comes out right.
    /// `phase` is that of the tile's top-left cell.
    pub fn advance_window(&self, window: &mut [u32], generations: u32, phase: Phase, scratch: &mut Scratch) {
        match &self.method {
            Method::Counting(counter) => counter.step_window(self.simd, window, phase, &mut scratch.sums),
            _ => self.advance_square(window.as_chunks_mut::<SQUARE_SIDE>().0, generations, phase, scratch),
        }
    }

    /// Advances the middle one of nine tiles in `cells`, writes it over `tile`, and tells what that changed.
    #[inline]
    pub fn advance_tile(
        &self,
        cells: &[u32],
        around: &[u32; 9],
        tile: &mut [u32],
        generations: u32,
        phase: Phase,
        scratch: &mut Scratch,
    ) -> Changes {
        by_method!(&self.method,
            stepper => self.simd.run(AdvanceTile { stepper, cells, around, tile, generations, phase }),
            Method::Counting(_) | Method::Lookup => {
                let mut window = std::mem::take(&mut scratch.window);
                self.layout.gather(cells, around, &mut window);
                self.advance_window(&mut window, generations, phase, scratch);
                scratch.window = window;
                self.layout.extract(&scratch.window, tile)
            }
        )
    }
}
