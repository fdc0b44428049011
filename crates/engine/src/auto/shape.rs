//! What can be told from the cells alone.

use lifeworks_pattern::Pattern;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::levels::Levels;
use rustc_hash::FxHashSet;

use super::plan::Shape;

/// So many leaves are compared. A pattern with fewer is too small to call random.
const SAMPLE: usize = 256;
const MOST_TWINS_IN_RANDOM: usize = 2;

impl Shape {
    pub(super) fn of(pattern: &Pattern) -> Self {
        let frame = Frame::of(pattern);
        let levels = frame.root.as_deref().map(Levels::of);
        let (nodes, stored) = levels.as_ref().map_or((0, &[][..]), |all| (all.node_count(), &all.leaves));
        let is_random = stored.len() >= SAMPLE && stored.len() == frame.leaf_count() as usize && {
            let sample: FxHashSet<_> = stored.iter().step_by(stored.len() / SAMPLE).take(SAMPLE).collect();
            sample.len() + MOST_TWINS_IN_RANDOM >= SAMPLE
        };
        Self { leaves: frame.leaf_count().into(), nodes: nodes as f64, is_random }
    }
}
