//! Which rules HashLife and StreamLife can run.

use lifeworks_pattern::LEAF_SIDE;
use lifeworks_rule::Parts;
use lifeworks_rule::transition::TransitionFunction;

/// The most generations that the middle of four leaves is good for, as a power of two, or 0.
pub(super) fn base_generations(transition: &TransitionFunction) -> u32 {
    (LEAF_SIDE as u32 / 2 / transition.reach()).checked_ilog2().map_or(0, |exponent| 1 << exponent)
}

/// What it is about a rule that HashLife cannot run, if anything.
pub(crate) fn cannot_run(rule: Parts) -> Option<&'static str> {
    match base_generations(rule.transition) {
        _ if rule.grid.is_bounded() => Some("a bounded grid"),
        0 => Some("a rule that looks more than 8 cells away"),
        1 if rule.transition.alternates() => Some("a B0 rule that looks more than 4 cells away"),
        _ => None,
    }
}

/// What it is about a rule that StreamLife cannot run, if anything.
pub(crate) fn cannot_stream(rule: Parts) -> Option<&'static str> {
    let on_a_block = rule.transition.is_one_binary_table();
    cannot_run(rule)
        .or((!on_a_block).then_some("a rule with B0, more than two states or a wide neighbourhood"))
}
