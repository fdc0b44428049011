//! Boards under any rule, laid side by side on the plane and stepped there as one pattern.
//!
//! Each has a *halo* as wide as the rule's reach, which holds what its cells see past its edges. One generation
//! spoils only the halos, so they are laid afresh for the next.

use std::num::NonZeroUsize;

use lifeworks_engine::{Control, Engine, Halt, Prepared, Resources, default_memory};
use lifeworks_kernel::boards::backgrounds;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Parts;

use crate::Batch;
use crate::stepper::Stepper;

pub(crate) struct Mosaic<'a> {
    batch: &'a Batch,
    rule: Prepared,
    resources: Resources,
    /// It is even, as are a board's width and height with it, so that tiles and blocks lie the same way on all.
    halo: usize,
    boards: Vec<u8>,
    /// Whether they have been stepped an odd number of times.
    is_odd: bool,
}

impl<'a> Mosaic<'a> {
    pub(crate) fn new(batch: &'a Batch) -> Self {
        let memory = batch.resources.memory.unwrap_or_else(default_memory);
        Self {
            batch,
            rule: Prepared::new(&batch.rule),
            resources: Resources::new().engine(Engine::Tiles).threads(NonZeroUsize::MIN).memory(memory),
            halo: (Parts::of(&batch.rule).transition.reach() as usize).next_multiple_of(2),
            boards: Vec::new(),
            is_odd: false,
        }
    }

    /// Which column or row of a board is seen at a place, counted from the start of its halo.
    fn seen_at(&self, place: usize, side: usize) -> Option<usize> {
        let at = place as isize - self.halo as isize;
        let is_seen = self.batch.wraps || (0..side as isize).contains(&at);
        is_seen.then(|| at.rem_euclid(side as isize) as usize)
    }
}

fn invert(cells: &mut [u8], is_wanted: bool) {
    if is_wanted {
        cells.iter_mut().for_each(|state| *state ^= 1);
    }
}

impl Stepper for Mosaic<'_> {
    fn load(&mut self, cells: &[u8]) -> u8 {
        cells.clone_into(&mut self.boards);
        self.is_odd = false;
        cells.iter().copied().max().unwrap_or(0)
    }

    fn step(&mut self, control: &Control) -> Result<(), Halt> {
        let (&Batch { width, height, .. }, halo) = (self.batch, self.halo);
        let [across, down] = [width, height].map(|side| (side + 2 * halo).next_multiple_of(2));
        let count = self.boards.len() / (width * height);
        let per_row = (count * down / across).isqrt().clamp(1, count);
        let stride = per_row * across;
        let corner = |board: usize| board / per_row * down * stride + board % per_row * across;

        let mut plane = vec![0; count.div_ceil(per_row) * down * stride];
        let margins = (0..halo).chain(halo + width..across);
        let margins: Vec<_> = margins.filter_map(|x| Some((x, self.seen_at(x, width)?))).collect();
        for (board, cells) in self.boards.chunks(width * height).enumerate() {
            for (y, seen) in (0..down).filter_map(|y| Some((y, self.seen_at(y, height)?))) {
                let (line, row) = (&mut plane[corner(board) + y * stride..], &cells[seen * width..][..width]);
                line[halo..][..width].copy_from_slice(row);
                margins.iter().for_each(|&(x, seen)| line[x] = row[seen]);
            }
        }

        let (before, after) = backgrounds(&self.batch.rule);
        let (before, after) = if self.is_odd { (after, before) } else { (before, after) };
        invert(&mut plane, before);
        let builder = self.rule.builder(Pattern::from_array(&plane, stride)).resources(self.resources);
        let mut universe = builder
            .generation(u8::from(self.is_odd))
            .build()
            .expect("the states were checked against the rule");
        universe.advance_with(1u8, control)?;
        plane.fill(0);
        universe.pattern().copy_to_array(&mut plane, stride);
        invert(&mut plane, after);
        self.is_odd ^= true;

        for (board, cells) in self.boards.chunks_mut(width * height).enumerate() {
            for (y, row) in (halo..).zip(cells.chunks_mut(width)) {
                row.copy_from_slice(&plane[corner(board) + y * stride + halo..][..width]);
            }
        }
        Ok(())
    }

    fn count(&self, populations: &mut [u64]) {
        let boards = self.boards.chunks(self.batch.width * self.batch.height);
        for (population, cells) in populations.iter_mut().zip(boards) {
            *population += cells.iter().filter(|&&state| state != 0).count() as u64;
        }
    }

    fn store(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.boards);
    }
}
