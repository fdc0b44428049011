//! The choice of passes for a rule.

use lifeworks_rule::transition::{MOORE, Parity, TransitionFunction, Transitions};

use super::Step;
use super::look_up::LookUp;
use super::passes::{AnyPass, AnyThree, Columns, Gather, Offset};
use super::triangles::ManyTriangles;
use crate::Simd;
use crate::simd::Vector;
use crate::sliced::adder::Polynomial;
use crate::sliced::tilings::{Hexagons, Triangles};

/// A pass for each generation, row and column that differs from the others.
pub(super) struct Plan {
    simd: Simd,
    /// By generation, then row, then column.
    passes: Vec<Box<dyn AnyPass>>,
    /// After how many rows or columns the passes repeat: 1 or 2.
    pub(super) period: usize,
    /// How far a cell sees to the left and right.
    pub(super) ghosts: usize,
}

impl Plan {
    pub(super) fn new(transition: &TransitionFunction, corner: Parity, simd: Simd) -> Option<Self> {
        let (period, ghosts) = match transition {
            TransitionFunction::Binary(_) => (1, 1),
            TransitionFunction::Margolus(_) => (2, 1),
            _ => (2, 2),
        };
        let mut passes = Vec::new();
        for odd_generation in [false, true] {
            for place in 0..period * period {
                let parity = Parity { odd_generation, ..corner }.moved(place % period, place / period);
                passes.push(pass(transition, parity, simd)?);
            }
        }
        Some(Self { simd, passes, period: period as usize, ghosts })
    }
}

impl Step for Plan {
    #[inline(always)]
    fn ghosts(&self) -> usize {
        self.ghosts
    }

    #[inline(always)]
    fn row<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], odd_generation: bool, odd_row: bool) {
        let Self { simd, period, ghosts, .. } = *self;
        let row = usize::from(odd_generation) * period + usize::from(odd_row && period == 2);
        for (column, pass) in self.passes[row * period..][..period].iter().enumerate() {
            pass.run_with(simd, &rows, target, Columns { first: ghosts + column, period, ghosts });
        }
    }
}

/// For the cells of one parity.
fn pass(transition: &TransitionFunction, parity: Parity, simd: Simd) -> Option<Box<dyn AnyPass>> {
    match transition {
        TransitionFunction::Binary(cores) => {
            let core = &cores[usize::from(parity.odd_generation)];
            match core.totals(MOORE) {
                Some(totals) => Some(Box::new(Polynomial::new(totals))),
                None => on_a_block(transition, core, parity, simd),
            }
        }
        TransitionFunction::Margolus(rule) => {
            let (is_right, is_lower) = rule.place(parity);
            let [dx, dy] = [is_right, is_lower].map(|is_second| if is_second { -1 } else { 1 });
            Some(any_three(transition, parity, &[(dx, 0), (0, dy), (dx, dy)]))
        }
        TransitionFunction::Range(range_rule) if transition.states() == 2 => {
            let Triangles { groups, totals, is_turned, .. } =
                Triangles::new(range_rule, parity.odd_generation)?;
            let base = if parity.odd_x ^ parity.odd_y ^ is_turned { 1 } else { -1 };
            let triples = [
                (groups.edges, [(-1, 0), (1, 0), (0, base)]),
                (groups.opposite, [(-2, base), (2, base), (0, -base)]),
                (groups.outer, [(-2, 0), (-1, -1), (-1, 1)]),
                (groups.outer, [(2, 0), (1, -1), (1, 1)]),
            ];
            let around: Vec<_> =
                triples.into_iter().filter(|triple| triple.0).flat_map(|triple| triple.1).collect();
            Some(match around.len() {
                ..=3 => any_three(transition, parity, &around),
                4..=6 => count(totals, &around),
                _ if !groups.edges => Box::new(ManyTriangles::<false, true>::new(totals, base < 0)),
                _ if !groups.opposite => Box::new(ManyTriangles::<true, false>::new(totals, base < 0)),
                _ => Box::new(ManyTriangles::<true, true>::new(totals, base < 0)),
            })
        }
        _ => None,
    }
}

/// For a rule on a 3×3 block that does not just count all eight neighbours.
fn on_a_block(
    transition: &TransitionFunction,
    core: &Transitions,
    parity: Parity,
    simd: Simd,
) -> Option<Box<dyn AnyPass>> {
    let offset = |bit: u16| (1 - bit.ilog2() as isize % 3, 1 - bit.ilog2() as isize / 3);
    let matters =
        |&bit: &u16| bit & MOORE != 0 && (0..512).any(|index| core.get(index) != core.get(index ^ bit));
    let bits: Vec<u16> = (0..9).map(|place| 1 << place).filter(matters).collect();
    let around: Vec<_> = bits.iter().copied().map(offset).collect();
    if around.len() <= 3 {
        Some(any_three(transition, parity, &around))
    } else if let Some(totals) = core.totals(bits.iter().sum()).filter(|_| around.len() <= 6) {
        Some(count(totals, &around))
    } else if let Some(hexagons) = Hexagons::new(core) {
        Some(Box::new(hexagons))
    } else if simd.has_shuffle() {
        Some(Box::new(LookUp::new(core)))
    } else {
        None
    }
}

/// The cell itself stands in for the neighbours that are missing.
fn padded<const N: usize>(around: &[Offset]) -> [Offset; N] {
    std::array::from_fn(|i| around.get(i).copied().unwrap_or((0, 0)))
}

/// For a cell that depends on no more than three neighbours, in any way.
fn any_three(transition: &TransitionFunction, parity: Parity, around: &[Offset]) -> Box<dyn AnyPass> {
    let lives = |own: u8, bits: u8| {
        transition.next(parity, |dx, dy| {
            match around.iter().position(|&at| at == (dx as isize, dy as isize)) {
                Some(neighbour) => bits >> neighbour & 1,
                None => own & u8::from((dx, dy) == (0, 0)),
            }
        })
    };
    let table = [0, 1].map(|own| (0..8).map(|bits| u16::from(lives(own, bits)) << bits).sum());
    Box::new(Gather(AnyThree(Polynomial::new(table)), padded(around)))
}

/// For a cell that counts up to six neighbours.
fn count([births, survivals]: [u16; 2], around: &[Offset]) -> Box<dyn AnyPass> {
    Box::new(Gather::<_, 6>(Polynomial::new([births, survivals << (6 - around.len())]), padded(around)))
}
