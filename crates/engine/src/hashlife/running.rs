//! From step to step, making room when the tables are full.

use std::any::Any;
use std::time::Duration;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;
use num_traits::Zero;
use web_time::Instant;

use super::convert::Squares;
use super::node::EMPTY;
use super::schedule::Length;
use super::state::{HashLife, Kind};
use super::worker::Pause;
use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running};

/// A collection that frees less than this part of a table has gained nothing.
const ENOUGH_FREED: f64 = 0.2;

impl HashLife {
    /// Grows the tables; failing that, collects; failing that, forgets all results and halves the step.
    fn make_room(&mut self, length: Length) -> Result<(), Halt> {
        if self.store.grow(&self.setting.pool).is_ok() || self.collect(true) >= ENOUGH_FREED {
            return Ok(());
        }
        self.collect(false);
        // At the shortest step, one fresh start is all that is left to try.
        if self.schedule.halve(length) || !std::mem::replace(&mut self.restarted, true) {
            Ok(())
        } else {
            Err(Halt::OutOfMemory)
        }
    }
}

impl Running for HashLife {
    fn engine(&self) -> Engine {
        if self.kind == Kind::Pair { Engine::StreamLife } else { Engine::HashLife }
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        while !remaining.is_zero() {
            if self.root == [EMPTY; 2] {
                remaining.set_zero();
                break;
            }
            let (length, start) = (self.schedule.next(remaining), Instant::now());
            let outcome = self.attempt(self.step_of(length), self.kind, deadline);
            self.spent[1] += start.elapsed();
            match outcome {
                Ok(()) => {
                    let generations = self.schedule.generations(length);
                    self.setting.odd_generation ^= generations.bit(0);
                    *remaining -= generations;
                    let counts = self.take_counts();
                    self.schedule.finished(
                        length,
                        remaining,
                        self.spent[1],
                        counts.above as f64 / counts.nodes.max(1) as f64,
                    );
                    (self.spent, self.restarted) = ([self.spent[1], Duration::ZERO], false);
                    self.last_length = Some(length);
                    deadline.check()?;
                }
                Err(Pause::Full) => self.make_room(length)?,
                Err(Pause::Halt(Halt::Deadline)) => deadline.check()?,
                Err(Pause::Halt(halt)) => return Err(halt),
            }
        }
        Ok(())
    }

    fn table_bytes(&self) -> u64 {
        self.store.table_bytes()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setting.memory = bytes;
        self.store.limit_memory(bytes);
    }

    fn into_results(self: Box<Self>) -> Option<Box<dyn Any + Send>> {
        Some(self)
    }

    fn snapshot(&self) -> Pattern {
        let (left, top) = self.corner();
        Frame { root: Squares::under(self.root, self.level, &self.store).tree(), left, top }.into_pattern()
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        let ((left, top), squares) = (self.corner(), Squares::under(self.root, self.level, &self.store));
        squares.summary(&left, &top).unwrap_or_else(|| {
            let pattern = Frame { root: squares.tree(), left, top }.into_pattern();
            (pattern.population(), pattern.bounds())
        })
    }
}
