//! Rules in plain words.

use crate::grid::{Grid, Joins};
use crate::rule::{Definition, Shape};
use crate::transition::{CountSet, Marks, TransitionFunction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    OuterTotalistic,
    Isotropic,
    Map,
    Wolfram,
    Generations,
    History(Marks),
    LargerThanLife {
        range: u32,
    },
    Hrot {
        range: u32,
    },
    Margolus,
    Partitioned,
    /// With the range of two rules that have one.
    Alternating {
        range: Option<u32>,
    },
    Bsfkl,
    Deficient,
    ExtendedGenerations,
    File,
    Constructor,
}

impl Family {
    /// The range, if the rule is spelled with one.
    pub(crate) fn range(self) -> Option<u32> {
        match self {
            Self::LargerThanLife { range } | Self::Hrot { range } => Some(range),
            Self::Alternating { range } => range,
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::OuterTotalistic => "outer-totalistic",
            Self::Isotropic => "isotropic",
            Self::Map => "MAP",
            Self::Wolfram => "Wolfram",
            Self::Generations => "Generations",
            Self::History(marks) => marks.suffix(),
            Self::LargerThanLife { .. } => "Larger than Life",
            Self::Hrot { .. } => "HROT",
            Self::Margolus => "Margolus",
            Self::Partitioned => "partitioned",
            Self::Alternating { .. } => "alternating",
            Self::Bsfkl => "BSFKL",
            Self::Deficient => "deficient",
            Self::ExtendedGenerations => "extended Generations",
            Self::File => "rule table",
            Self::Constructor => "von Neumann",
        }
    }
}

/// "2", "2 or 3", "2, 3 or 5".
pub(crate) fn one_of(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Each stretch of a set of counts, for [`birth_and_survival`].
pub(crate) fn counts(set: &CountSet) -> Vec<String> {
    let words = |range: &std::ops::RangeInclusive<i64>| match range.end() - range.start() {
        0 | 1 => range.clone().map(|count| count.to_string()).collect(),
        _ => vec![format!("{} to {}", range.start(), range.end())],
    };
    set.ranges().iter().flat_map(words).collect()
}

/// `counted` says what the numbers count, as in "of its 8 neighbours alive".
pub(crate) fn birth_and_survival(birth: &[String], survival: &[String], counted: &str) -> String {
    let born = format!("A dead cell is born with {} {counted}.", one_of(birth));
    match (birth.is_empty(), survival.is_empty()) {
        (true, true) => "No cell is ever born, and no live cell survives.".to_owned(),
        (true, false) => {
            format!("No cell is ever born. A live cell survives with {} {counted}.", one_of(survival))
        }
        (false, true) => format!("{born} No live cell survives."),
        (false, false) => format!("{born} A live cell survives with {}.", one_of(survival)),
    }
}

pub(crate) fn rule(definition: &Definition, grid: &Grid) -> String {
    let shape = match definition.shape {
        Shape::Square => "",
        Shape::Hexagon => "Cells are hexagons.",
        Shape::Triangle => "Cells are triangles.",
        Shape::Pentagon => "Cells are the pentagons of the Cairo tiling.",
    };
    let states = definition.transition.states();
    let extra_states = match &definition.transition {
        TransitionFunction::Generations { .. } | TransitionFunction::Range(_) if definition.transition.ages() => {
            let stages = if states == 3 { "state 2".to_owned() } else { format!("states 2 to {}", states - 1) };
            format!("A cell that does not survive ages through {stages}, and only then can be born again.")
        }
        TransitionFunction::History { marks, .. } => match marks {
            Marks::History => "Odd states are alive. State 2 is where a cell has lived, 3 to 5 are marked cells, and 6 is a wall that kills its neighbours.",
            Marks::Super => "Odd states are alive. The first seven are those of History; the rest are colours that births inherit, trails and labels.",
            Marks::Investigator => "States 2 to 20 are fixed or blinking cells that count as neighbours or force births and deaths.",
        }
        .to_owned(),
        TransitionFunction::Binary(_) | TransitionFunction::Generations { .. } | TransitionFunction::Range(_) | TransitionFunction::Lookup(_) | TransitionFunction::Margolus(_) | TransitionFunction::Partitioned(_) | TransitionFunction::Multistate(_) => String::new(),
    };
    let backwards = if definition.reversed(grid).is_ok() {
        "It is reversible, so a pattern can be run backwards."
    } else {
        ""
    };
    let sentences = [shape, &definition.summary, &extra_states, backwards, &surface(grid)];
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) const BACKGROUND: &str =
    " Empty space comes alive, so a pattern holds the cells that differ from the background.";

fn surface(grid: &Grid) -> String {
    let size = match (grid.width, grid.height) {
        (None, None) => return String::new(),
        (Some(width), Some(height)) => format!("{width}×{height} cells"),
        (Some(width), None) => format!("an endless strip {width} cells wide"),
        (None, Some(height)) => format!("an endless strip {height} cells high"),
    };
    let edges = match grid.joins {
        Joins::Plane => "with dead cells outside".to_owned(),
        Joins::Torus { x_shift: 0, y_shift: 0 } => "with opposite edges joined".to_owned(),
        Joins::Torus { x_shift, y_shift } => {
            format!("with opposite edges joined, one pair shifted by {}", x_shift + y_shift)
        }
        Joins::Klein { .. } => "joined as a Klein bottle".to_owned(),
        Joins::Cross => "joined as a cross-surface".to_owned(),
        Joins::Sphere => "joined as a sphere".to_owned(),
    };
    format!("The grid is {size}, {edges}.")
}
