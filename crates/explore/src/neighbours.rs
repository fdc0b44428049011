//! Criterion A: whether all the cells that touch a cell count, and count alike.

use lifeworks_rule::law::{Counting, HEXAGONAL, Law, MOORE, Transitions};
use lifeworks_rule::{Parts, Rule, Shape};

/// How a rule treats the cells that touch a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Alike,
    /// Alike, and cells further off count too.
    AlikeWithOthers,
    /// This many of them never matter.
    Ignored(usize),
    /// They all matter, but so does which of them are alive.
    Unlike,
}

/// How many cells touch a cell, and what they are called.
pub fn tiles(rule: &Rule) -> (usize, &'static str) {
    match Parts::of(rule).shape {
        Shape::Square => (8, "square"),
        Shape::Hexagon => (6, "hexagon"),
        Shape::Triangle => (12, "triangle"),
        Shape::Pentagon => (7, "pentagon"),
    }
}

pub fn treatment(rule: &Rule) -> Treatment {
    let Parts { law, shape, .. } = Parts::of(rule);
    let touching = if shape == Shape::Hexagon { HEXAGONAL } else { MOORE };
    match law {
        // With B0 both tables are the rule's own, but for inversions, which change nothing here.
        Law::Binary([core, _]) | Law::Ageing { core, .. } => of_table(core, touching),
        Law::Counting(counting) => of_weights(counting, shape),
        Law::Marked { .. } | Law::Lookup(_) => unreachable!("the explorer refuses such rules"),
    }
}

fn of_table(table: &Transitions, touching: u16) -> Treatment {
    let bits = (0..9).map(|place| 1 << place).filter(|bit| touching & bit != 0);
    match bits.filter(|bit| (0..512).all(|index| table.get(index) == table.get(index ^ bit))).count() {
        0 if table.totals(touching).is_some() => Treatment::Alike,
        0 => Treatment::Unlike,
        ignored => Treatment::Ignored(ignored),
    }
}

/// One orientation is enough, since the others are its images.
fn of_weights(counting: &Counting, shape: Shape) -> Treatment {
    let touches = |&(dx, dy): &(i32, i32)| match shape {
        Shape::Square => dx.abs() <= 1,
        Shape::Hexagon => dx.abs() <= 1 && dx != -dy || dx == 0,
        // It points down, so the row below has only three that touch it.
        Shape::Triangle => dx.abs() <= 1 || dy <= 0,
        Shape::Pentagon => dx.abs() <= 1 && (dx, dy) != (1, -1),
    };
    let near = (-1..=1).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy)));
    let weights = &counting.orientations()[0];
    let touching: Vec<_> =
        near.filter(|at| *at != (0, 0) && touches(at)).map(|(dx, dy)| weights.at(dx, dy)).collect();
    let counted = weights.iter().filter(|&(dx, dy, _)| (dx, dy) != (0, 0)).count();
    match touching.iter().filter(|&&weight| weight == 0).count() {
        0 if touching.iter().any(|&weight| weight != touching[0]) => Treatment::Unlike,
        0 if counted > touching.len() => Treatment::AlikeWithOthers,
        0 => Treatment::Alike,
        ignored => Treatment::Ignored(ignored),
    }
}
