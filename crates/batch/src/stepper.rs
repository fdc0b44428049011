//! What holds a group of boards while they are stepped.

use lifeworks_engine::{Control, Halt};
use lifeworks_kernel::boards::Boards;

use crate::Batch;
use crate::mosaic::Mosaic;

pub(crate) trait Stepper {
    /// Takes whole boards in place of any that it had, and gives their highest state.
    fn load(&mut self, cells: &[u8]) -> u8;
    /// By one generation.
    fn step(&mut self, control: &Control) -> Result<(), Halt>;
    /// Adds to each board's number its cells that are not in state 0.
    fn count(&self, populations: &mut [u64]);
    fn store(&self, cells: &mut [u8]);
}

pub(crate) fn best(batch: &Batch) -> Box<dyn Stepper + '_> {
    match Boards::new(&batch.rule, (batch.width, batch.height), batch.wraps, batch.simd) {
        Some(boards) => Box::new(boards),
        None => Box::new(Mosaic::new(batch)),
    }
}

impl Stepper for Boards {
    fn load(&mut self, cells: &[u8]) -> u8 {
        self.load(cells)
    }

    fn step(&mut self, _: &Control) -> Result<(), Halt> {
        self.step();
        Ok(())
    }

    fn count(&self, populations: &mut [u64]) {
        self.count(populations);
    }

    fn store(&self, cells: &mut [u8]) {
        self.store(cells);
    }
}
