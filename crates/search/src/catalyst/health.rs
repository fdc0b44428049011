//! Whether a catalyst has recovered.

/// It has once it has been whole, with no live cell beside it, for this many generations running.
pub(super) const CALM: u32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Health {
    /// For how many generations it has been whole.
    whole_for: u32,
    /// How many have passed since it was disturbed, or 0 once it has recovered.
    disturbed_for: u32,
}

impl Health {
    /// A generation later. `None` if it is still out of shape after `recovery` generations.
    pub(super) fn after(self, is_whole: bool, recovery: u32) -> Option<Self> {
        let whole_for = if is_whole { self.whole_for + 1 } else { 0 };
        let is_well = whole_for >= CALM || is_whole && self.disturbed_for == 0;
        let disturbed_for = if is_well { 0 } else { self.disturbed_for + 1 };
        (is_whole || disturbed_for <= recovery).then_some(Self { whole_for, disturbed_for })
    }

    pub(super) fn is_calm(self) -> bool {
        self.whole_for >= CALM
    }
}
