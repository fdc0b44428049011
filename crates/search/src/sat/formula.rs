//! A model as clauses, for a SAT solver here or elsewhere.

use crate::local_rule::{DEAD, SLOTS, UNKNOWN};
use crate::model::{Clause, Demand, Literal, Model, NEVER, Variable};

/// Takes clauses, and makes up variables for them.
pub(crate) trait Formula {
    fn new_variable(&mut self) -> Variable;
    fn add_clause(&mut self, clause: &[Literal]);
}

/// Everything but the blocks and the costs. The formula must have the model's variables.
pub(crate) fn add_demands(formula: &mut dyn Formula, model: &Model) {
    formula.add_clause(&[!Literal::of(NEVER)]);
    let exclusions = model.exclusions.iter().map(|exclusion| &exclusion.not_alone);
    model.clauses.iter().chain(exclusions).for_each(|clause| formula.add_clause(clause));
    for comparison in model.comparisons.iter().filter(|comparison| comparison.demand == Demand::Differ) {
        let mut differences = Clause::new();
        for &(one, other) in &comparison.pairs {
            if one == NEVER || other == NEVER {
                differences.push(Literal::of(one.max(other)));
                continue;
            }
            let [differs, one, other] = [formula.new_variable(), one, other].map(Literal::of);
            formula.add_clause(&[!differs, one, other]);
            formula.add_clause(&[!differs, !one, !other]);
            differences.push(differs);
        }
        formula.add_clause(&differences);
    }
}

/// Forbids each of the rule's least conflicts in one block.
pub(crate) fn add_block(formula: &mut dyn Formula, block: &[Variable; SLOTS], conflicts: &[[u8; SLOTS]]) {
    let mut clause = Clause::new();
    for digits in conflicts {
        let known = digits.iter().zip(block).filter(|(digit, _)| **digit != UNKNOWN);
        clause.clear();
        clause.extend(known.map(|(&digit, &variable)| Literal::new(variable, digit == DEAD)));
        if !clause.contains(&!Literal::of(NEVER)) {
            clause.retain(|literal| literal.variable() != NEVER);
            formula.add_clause(&clause);
        }
    }
}

/// A totalizer, after Bailleux and Boufkhad: output `n` is true if more than `n` inputs are, up to `limit`.
pub(crate) fn add_counter(formula: &mut dyn Formula, inputs: &[Literal], limit: usize) -> Vec<Literal> {
    if inputs.len() <= 1 {
        return inputs.to_vec();
    }
    let (left, right) = inputs.split_at(inputs.len() / 2);
    let (left, right) = (add_counter(formula, left, limit), add_counter(formula, right, limit));
    let outputs: Vec<Literal> =
        (0..inputs.len().min(limit)).map(|_| Literal::of(formula.new_variable())).collect();
    for on_left in 0..=left.len() {
        for on_right in
            (0..=right.len()).filter(|on_right| (1..=outputs.len()).contains(&(on_left + on_right)))
        {
            let mut clause = vec![outputs[on_left + on_right - 1]];
            clause.extend(on_left.checked_sub(1).map(|count| !left[count]));
            clause.extend(on_right.checked_sub(1).map(|count| !right[count]));
            formula.add_clause(&clause);
        }
    }
    outputs
}
