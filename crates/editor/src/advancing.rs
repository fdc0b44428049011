//! Running some cells by themselves, out of step with the rest. This can take seconds, so it needs no tab.

use std::sync::Arc;
use std::time::Duration;

use lifeworks::{BigInt, Document, Identifier, Pattern, Rule};
use lifeworks_layer::{Layer, Poll, Workspace};
use lifeworks_rule::Parts;

use crate::wire::{Outcome, refuse};

/// A window waits for its command, so neither the run nor the search for a period may take longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// The cells that many generations later.
pub(crate) fn advanced(
    cells: &Pattern,
    rule: &Rule,
    generations: u64,
    workspace: &Arc<Workspace>,
) -> Outcome<Pattern> {
    if Parts::of(rule).transition.alternates() {
        return refuse(
            "under this rule odd and even generations differ, so a part cannot get out of step with the rest",
        );
    }
    let mut layer = Layer::new(Document::new(cells.clone(), rule.clone()), workspace)?.without_undo();
    layer.go_to(generations.into(), None)?;
    match (layer.poll(LONGEST_WAIT), layer.trouble()) {
        (Poll::Busy, _) => refuse("this part is too large to advance by itself"),
        (_, Some(trouble)) => Err(trouble.into()),
        (_, None) => Ok(layer.now().pattern.clone()),
    }
}

/// The same for a number of generations that may be negative.
pub(crate) fn in_phase(
    cells: &Pattern,
    rule: &Rule,
    phase: i64,
    workspace: &Arc<Workspace>,
) -> Outcome<Pattern> {
    if phase >= 0 {
        return advanced(cells, rule, phase.unsigned_abs(), workspace);
    }
    // What repeats has a past: it is its future, some periods earlier.
    let identifier = Identifier::new().timeout(LONGEST_WAIT).resources(workspace.resources());
    let identity = identifier.identify(&Document::new(cells.clone(), rule.clone()))?;
    let repeats = identity.kind.is_periodic();
    let period = identity.period.and_then(|period| i64::try_from(period).ok());
    let Some((period, (dx, dy))) = period.zip(identity.displacement).filter(|_| repeats) else {
        return refuse("only what repeats exactly can be stepped back past where it was picked up");
    };
    let periods = BigInt::from(phase.div_euclid(period));
    let later = advanced(cells, rule, phase.rem_euclid(period).unsigned_abs(), workspace)?;
    Ok(later.translated(dx * &periods, dy * &periods))
}
