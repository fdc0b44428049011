//! The choice of a method for a transition function, behind one interface.

use lifeworks_rule::Rule;
use lifeworks_rule::transition::{MOORE, Marks, Parity, TransitionFunction, Transitions};

use crate::layout::{Layout, TileBatch, direction};
use crate::lookup::ChangeList;
use crate::patch::{Patch, PatchCache};
use crate::range::moore::{self, Moore};
use crate::range::{self, Counter};
use crate::sliced::{
    AdvanceRows, AdvanceSquares, AdvanceTiles, Blocks, Cells, Composite, Conway, Core, Generations, History,
    ManyPlanes, ManyStates, OnePlane, Particles, RowByRow, Steps, Table, Tiling, TwoState, Workspace,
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
    RowByRow(RowByRow),
    Generations(Generations),
    History(History),
    OnePlane(OnePlane),
    ManyPlanes(ManyPlanes),
    Table(Table),
    Moore(Moore),
    Range(Box<Counter>),
}

/// One thread's working memory for one kernel.
#[derive(Default)]
pub struct Scratch {
    window: Vec<u32>,
    workspace: Workspace,
    strips: Option<Box<moore::Strips>>,
    sums: range::Buffers,
    patches: PatchCache,
}

/// Runs `$sliced` with the stepper of a bit-sliced method, and the other arms for the rest.
macro_rules! by_method {
    ($method:expr, $stepper:ident => $sliced:expr, $($pattern:pat => $other:expr),+) => {
        match $method {
            Method::Conway => { let $stepper = &Conway; $sliced }
            Method::TwoState($stepper) => $sliced,
            Method::Generations($stepper) => $sliced,
            Method::History($stepper) => $sliced,
            Method::OnePlane($stepper) => $sliced,
            Method::ManyPlanes($stepper) => $sliced,
            Method::Table($stepper) => $sliced,
            $($pattern => $other),+
        }
    };
}

impl Kernel {
    /// Prepares a rule for an instruction set. The rule's grid is ignored.
    pub fn new(rule: &Rule, simd: Simd) -> Self {
        let transition = lifeworks_rule::Parts::of(rule).transition;
        let planes = (u16::BITS - (transition.states() - 1).leading_zeros()) as usize;
        let mut layout = Layout::small(planes);
        let many_planes = |rule| Method::ManyPlanes(ManyPlanes(rule, planes));
        let on_tiling = |tilings| match transition.states() {
            2 => Method::OnePlane(OnePlane::Tiling(tilings)),
            states => many_planes(ManyStates::Composite(Composite::ageing(tilings, states))),
        };
        let both = |cores: &[Transitions; 2]| cores.each_ref().map(Core::new);
        let method = match transition {
            TransitionFunction::Binary(cores) | TransitionFunction::Generations { cores, .. }
                if let Some(tilings) = Tiling::of_hexagons(cores) =>
            {
                on_tiling(tilings)
            }
            TransitionFunction::Binary(cores) => match both(cores) {
                [Core::Conway, Core::Conway] => Method::Conway,
                [Core::Any(_), Core::Any(_)] if simd.lanes() == 8 => {
                    Method::RowByRow(RowByRow::new(cores.each_ref()))
                }
                cores => {
                    Method::TwoState(TwoState { cores: cores.into(), alternates: transition.alternates() })
                }
            },
            TransitionFunction::Generations { cores, states } => {
                Method::Generations(Generations { cores: both(cores).into(), states: *states, planes })
            }
            TransitionFunction::History { cores, marks: Marks::History, neighbours: MOORE } => {
                Method::History(History(both(cores).into()))
            }
            TransitionFunction::Margolus(rule) => Method::OnePlane(OnePlane::Blocks(Blocks::new(rule))),
            TransitionFunction::Partitioned(rule) => many_planes(ManyStates::Particles(Particles::new(rule))),
            TransitionFunction::Multistate(rule) => {
                many_planes(ManyStates::Composite(Composite::multistate(rule, planes)))
            }
            TransitionFunction::Range(range_rule) if let Some(tilings) = Tiling::of_triangles(range_rule) => {
                layout.generations /= transition.reach();
                on_tiling(tilings)
            }
            TransitionFunction::Range(range_rule) => {
                layout = Layout::wide(planes, transition.reach() as usize);
                Moore::new(range_rule, layout.margin)
                    .map_or_else(|| Method::Range(Box::new(Counter::new(range_rule, layout))), Method::Moore)
            }
            TransitionFunction::Lookup(_) | TransitionFunction::History { .. } => {
                layout.planes += 1;
                Method::Table(Table::new(rule, planes))
            }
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

    /// Whether it has to look cells up, so that [`Self::advance_patches`] does more with less than a whole square.
    pub fn prefers_patches(&self) -> bool {
        matches!(self.method, Method::Table(_))
    }

    /// Whether it steps only the rows of a tile that are beside a change.
    pub fn skips_quiet_rows(&self) -> bool {
        matches!(self.method, Method::RowByRow(_))
    }

    /// The middle of four patches, up to two generations on. The rule must be on a 3×3 block, and not alternate.
    #[inline]
    pub fn advance_patches(&self, patches: [Patch; 4], generations: u32, scratch: &mut Scratch) -> Patch {
        let transition = lifeworks_rule::Parts::of(&self.rule).transition;
        scratch.patches.advance(patches, generations, transition, &mut scratch.workspace.blocks)
    }

    /// Advances a list of changes. The rule must be on a 3×3 block, and not alternate.
    pub fn advance_changes(&self, list: &mut ChangeList, generations: u32, scratch: &mut Scratch) {
        let transition = lifeworks_rule::Parts::of(&self.rule).transition;
        list.advance(generations, transition, &mut scratch.workspace.blocks);
    }

    /// Advances squares in place, each of them a square for each plane. `parity` is that of their top-left
    /// cells. Each generation spoils a border as wide as the rule's reach, which must be under 16.
    pub fn advance_squares(
        &self,
        squares: &mut [Square],
        generations: u32,
        parity: Parity,
        scratch: &mut Scratch,
    ) {
        let parities = (0..generations).map(|done| parity.after(done.into()));
        by_method!(&self.method,
            stepper => {
                let steps = Steps { stepper, generations, parity, workspace: &mut scratch.workspace };
                self.simd.run(AdvanceSquares(steps, squares));
            },
            Method::RowByRow(stepper) => {
                let steps = Steps { stepper, generations, parity, workspace: &mut scratch.workspace };
                self.simd.run(AdvanceRows(steps, Cells::Squares(squares)));
            },
            Method::Moore(rule) => for planes in squares.chunks_mut(self.layout.planes) {
                parities.clone().for_each(|parity| self.step_moore::<1>(rule, planes.as_flattened_mut(), parity, scratch));
            },
            Method::Range(counter) => for planes in squares.chunks_mut(self.layout.planes) {
                parities.clone().for_each(|parity| counter.step_square(self.simd, planes, parity, &mut scratch.sums));
            }
        )
    }

    /// Advances a window in place, of which the tile in the middle comes out right.
    /// `parity` is that of the tile's top-left cell.
    pub fn advance_window(
        &self,
        window: &mut [u32],
        generations: u32,
        parity: Parity,
        scratch: &mut Scratch,
    ) {
        match &self.method {
            Method::Moore(rule) => self.step_moore::<2>(rule, window, parity, scratch),
            Method::Range(counter) => counter.step_window(self.simd, window, parity, &mut scratch.sums),
            _ => self.advance_squares(window.as_chunks_mut::<SQUARE_SIDE>().0, generations, parity, scratch),
        }
    }

    /// Advances tiles. `parity` is that of their top-left cells.
    pub fn advance_tiles(&self, batch: TileBatch, generations: u32, parity: Parity, scratch: &mut Scratch) {
        by_method!(&self.method,
            stepper => {
                let steps = Steps { stepper, generations, parity, workspace: &mut scratch.workspace };
                self.simd.run(AdvanceTiles(steps, batch));
            },
            Method::RowByRow(stepper) => {
                let steps = Steps { stepper, generations, parity, workspace: &mut scratch.workspace };
                self.simd.run(AdvanceRows(steps, Cells::Tiles(batch)));
            },
            Method::Moore(_) | Method::Range(_) => {
                let (mut window, words) = (std::mem::take(&mut scratch.window), self.layout.tile_words());
                for (around, changes) in batch.arounds.iter().zip(batch.changes) {
                    self.layout.gather(batch.cells, around, &mut window);
                    self.advance_window(&mut window, generations, parity, scratch);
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
        parity: Parity,
        scratch: &mut Scratch,
    ) {
        let (planes, strips) = (self.layout.planes, scratch.strips.get_or_insert_default());
        self.simd.run(moore::Step::<WORDS> {
            rule,
            cells,
            planes,
            odd_generation: parity.odd_generation,
            strips,
        });
    }
}
