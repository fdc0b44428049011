//! Changing between HashLife and StreamLife, and finding out whether that is worth it.

use super::convert::Squares;
use super::flow;
use super::node::EMPTY;
use super::schedule::Length;
use super::state::{HashLife, Kind};
use super::worker::Pause;
use crate::control::{Deadline, Halt};

/// Streams count as long if they pass through a square this near the root in size, and this large.
const STREAM_LEVELS_BELOW_ROOT: u32 = 5;
const SHORTEST_STREAM_LEVEL: u32 = 10;
/// Streams are worth two layers only if they are a good part of the pattern.
const REST_PER_RISING_LEAF: u32 = 3;

impl HashLife {
    /// Goes on as StreamLife.
    pub(crate) fn start_streaming(&mut self) -> Result<(), Halt> {
        if self.kind == Kind::Plain {
            self.store.start_notes(flow::DIAGONALS.len())?;
            self.kind = Kind::Pair;
            self.start_sorting_streams();
        }
        Ok(())
    }

    /// Whether gliders pass each other along a good part of the pattern's length. This takes two
    /// short steps of StreamLife on the side, and leaves the pattern as it is.
    pub(crate) fn has_passing_streams(&mut self, deadline: Deadline) -> bool {
        let (before, step) = ((self.root, self.level), self.step_of(Length::Doubled(0)));
        let mut usable = self.store.start_notes(flow::DIAGONALS.len()).is_ok();
        for _ in 0..2 {
            self.take_counts();
            // A collection would move the root that is to be restored.
            while usable && let Err(pause) = self.attempt(step, Kind::Pair, deadline) {
                usable = matches!(pause, Pause::Full) && self.store.grow(&self.setting.pool).is_ok();
            }
        }
        let [rest, rising] = self.root.map(|layer| {
            let layer = if usable { layer } else { EMPTY };
            Squares::under([layer, EMPTY], self.level, &self.store).tree().map_or(0, |root| root.leaf_count())
        });
        (self.root, self.level) = before;
        self.abandon();
        let is_long = self.take_counts().widest_passing
            >= self.level.saturating_sub(STREAM_LEVELS_BELOW_ROOT).max(SHORTEST_STREAM_LEVEL);
        self.store.nodes.reset_notes(0).is_ok() && usable && is_long && rising > rest / REST_PER_RISING_LEAF
    }

    /// Goes on as plain HashLife. Cells must then be loaded again, since they may be in two layers.
    pub(crate) fn stop_streaming(&mut self) {
        if self.kind == Kind::Pair {
            self.abandon();
            self.kind = Kind::Plain;
            self.start_from_short_steps();
            // Notes that could not be freed do no harm.
            _ = self.store.nodes.reset_notes(0);
        }
    }
}
