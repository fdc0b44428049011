//! Which rules HashLife and StreamLife can run.

use lifeworks_kernel::Kernel;
use lifeworks_pattern::LEAF_LEVEL;
use lifeworks_rule::Parts;
use lifeworks_rule::transition::TransitionFunction;

use super::patches::PATCH_LEVEL;

/// The level of the leaves: that of a pattern's, or that of a patch.
pub(super) fn leaf_level(kernel: &Kernel) -> u32 {
    if kernel.prefers_patches() { PATCH_LEVEL } else { LEAF_LEVEL }
}

/// The most generations that the middle of four leaves is good for, as a power of two, or 0.
pub(super) fn base_generations(transition: &TransitionFunction, leaf_level: u32) -> u32 {
    ((1 << leaf_level) / 2 / transition.reach()).checked_ilog2().map_or(0, |exponent| 1 << exponent)
}

/// What it is about a rule that HashLife cannot run, if anything.
pub(crate) fn cannot_run(rule: Parts) -> Option<&'static str> {
    match base_generations(rule.transition, LEAF_LEVEL) {
        _ if rule.grid.is_bounded() => Some("a bounded grid"),
        0 => Some("a rule that looks more than 8 cells away"),
        1 if rule.transition.alternates() => {
            Some("a B0 or alternating rule that looks more than 4 cells away")
        }
        _ => None,
    }
}

/// What it is about a rule that StreamLife cannot run, if anything.
pub(crate) fn cannot_stream(rule: Parts) -> Option<&'static str> {
    let on_a_block = rule.transition.is_one_binary_table();
    cannot_run(rule).or((!on_a_block)
        .then_some("a rule with B0, more than two states or a wide neighbourhood, or one that alternates"))
}
