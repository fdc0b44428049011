//! The engine that all others are held to: a map of cells, and the rule applied to one cell at a time.

use lifeworks_pattern::{Builder, Pattern, TooLarge};
use lifeworks_rule::Parts;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};

/// A generous allowance for one cell in the two maps and the set.
const BYTES_PER_CELL: u64 = 128;

pub(crate) struct Reference {
    setting: Setting,
    origin: (BigInt, BigInt),
    /// States other than 0, by offset from the origin.
    cells: FxHashMap<(i64, i64), u8>,
}

impl Reference {
    pub(crate) fn load(pattern: &Pattern, setting: Setting) -> Result<Self, Halt> {
        let cells = pattern.cells(setting.memory / BYTES_PER_CELL).map_err(|error| match error {
            TooLarge::Extent => Halt::TooWide,
            _ => Halt::OutOfMemory,
        })?;
        let origin = cells.first().map_or_else(
            || setting.origin(&BigInt::ZERO, &BigInt::ZERO),
            |cell| setting.origin(&cell.x, &cell.y),
        );
        let offset = |at: &BigInt, from: &BigInt| i64::try_from(at - from).map_err(|_| Halt::TooWide);
        let cells = cells
            .iter()
            .map(|cell| Ok(((offset(&cell.x, &origin.0)?, offset(&cell.y, &origin.1)?), cell.state)));
        Ok(Self { cells: cells.collect::<Result<_, _>>()?, origin, setting })
    }

    fn step(&mut self, deadline: Deadline) -> Result<(), Halt> {
        let Parts { transition, grid, .. } = self.setting.rule();
        let parity = self.setting.parity_at(&self.origin.0, &self.origin.1);
        let reach = i64::from(transition.reach());
        let state = |x, y| grid.resolve(x, y).and_then(|at| self.cells.get(&at).copied()).unwrap_or(0);

        // Empty space stays empty, so only cells within reach of another can be anything next.
        let mut candidates = FxHashSet::default();
        for &(x, y) in self.cells.keys() {
            deadline.check_last_moment()?;
            for dy in -reach..=reach {
                candidates.extend((-reach..=reach).filter_map(|dx| grid.resolve(x + dx, y + dy)));
            }
            if candidates.len() as u64 * BYTES_PER_CELL > self.setting.memory {
                return Err(Halt::OutOfMemory);
            }
        }
        let mut next = FxHashMap::default();
        for (x, y) in candidates {
            deadline.check_last_moment()?;
            let becomes =
                transition.next(parity.moved(x, y), |dx, dy| state(x + i64::from(dx), y + i64::from(dy)));
            if becomes != 0 {
                next.insert((x, y), becomes);
            }
        }
        self.cells = next;
        self.setting.odd_generation ^= true;
        Ok(())
    }
}

impl Running for Reference {
    fn engine(&self) -> Engine {
        Engine::Reference
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        while !remaining.is_zero() {
            self.step(deadline)?;
            *remaining -= 1u8;
            deadline.check()?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Pattern {
        let mut builder = Builder::default();
        self.cells.iter().for_each(|(&(x, y), &state)| builder.put_cell(x, y, state));
        builder.finish().translated(self.origin.0.clone(), self.origin.1.clone())
    }
}
