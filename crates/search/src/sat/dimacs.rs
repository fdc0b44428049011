//! The formula as text, for other SAT solvers.

use std::fmt::Write;

use lifeworks_engine::default_memory;
use lifeworks_format::numbers::grouped;
use lifeworks_rule::Rule;

use super::formula::{Formula, add_block, add_demands};
use crate::model::{Goal, Literal, NEVER, Variable, build};
use crate::questions::pose;
use crate::running::model_bytes;
use crate::{Method, Problem, SearchError};

/// About a gigabyte of text.
const MAX_CLAUSES: usize = 1 << 24;

#[derive(Default)]
struct Text {
    variables: u32,
    clauses: usize,
    lines: String,
    /// What is added to the model's variables, so that several models can share one formula.
    offset: u32,
    /// The variable that must be true for the clauses to count.
    guard: Option<Variable>,
}

impl Text {
    fn number(&self, variable: Variable) -> u32 {
        self.offset + variable + 1
    }
}

impl Formula for Text {
    fn new_variable(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1 - self.offset
    }

    fn add_clause(&mut self, clause: &[Literal]) {
        for literal in clause.iter().copied().chain(self.guard.map(|guard| !Literal::of(guard))) {
            let number = self.number(literal.variable());
            let _ = write!(self.lines, "{}{number} ", if literal.value() { "" } else { "-" });
        }
        self.lines.push_str("0\n");
        self.clauses += 1;
    }
}

/// The problem as a formula in DIMACS CNF, whose comments say which variable is which cell. A ship needs a box, and
/// the most or the fewest cells cannot be asked for.
pub fn dimacs(rule: &Rule, problem: &Problem) -> Result<String, SearchError> {
    let question = pose(rule, problem)?;
    question.methods(Some(Method::Sat))?;
    if question.goal() != Goal::Any {
        return Err(SearchError::Problem("a formula cannot ask for the most or the fewest cells".into()));
    }
    model_bytes(&*question, 0, 1, default_memory())?;
    let conflicts = question.rule().local.least_conflicts();
    let mut head = format!("c Is there, in {rule}, any {}?\n", question.sought()).replace('×', "x");
    head.push_str(
        "c A line `c cell V X Y S` says that if variable V is true, cell (X, Y) starts in state S.\n",
    );
    head.push_str("c (0, 0) is the top left of the box, or of the given cells.\n");
    let (mut text, mut guards) = (Text::default(), Vec::new());
    for stage in 0..question.stages() {
        let model = build(question.spacetime(stage, 0), &question.rule().local);
        if text.clauses + model.blocks.len().saturating_mul(conflicts.len()) > MAX_CLAUSES {
            let limit = grouped(MAX_CLAUSES);
            return Err(SearchError::TooLarge(format!("the formula would have more than {limit} clauses")));
        }
        (text.offset, text.guard) = (text.variables, None);
        text.variables += model.variables;
        // Exactly one placing of the symmetry is in force, and the cells of the others are dead.
        if question.stages() > 1 {
            let guard = text.new_variable();
            for &(_, variable) in &model.cells {
                text.add_clause(&[Literal::of(guard), !Literal::of(variable)]);
            }
            guards.push(Literal::of(text.offset + guard));
            text.guard = Some(guard);
        }
        for ((x, y, state), variable) in model.cells.iter().filter(|(_, variable)| *variable != NEVER) {
            let _ = writeln!(head, "c cell {} {x} {y} {state}", text.number(*variable));
        }
        add_demands(&mut text, &model);
        model.blocks.iter().for_each(|block| add_block(&mut text, block, &conflicts));
    }
    (text.offset, text.guard) = (0, None);
    if question.stages() != 1 {
        text.add_clause(&guards);
        for (index, &guard) in guards.iter().enumerate() {
            guards[..index].iter().for_each(|&other| text.add_clause(&[!guard, !other]));
        }
    }
    let _ = writeln!(head, "p cnf {} {}", text.variables, text.clauses);
    Ok(head + &text.lines)
}
