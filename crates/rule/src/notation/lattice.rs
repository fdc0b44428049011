//! What the letters at the end of birth and survival lists select: the cells' shape, and which neighbours count.

use super::{hensel, hexagonal};
use crate::rule::Shape;
use crate::transition::{self, Neighbourhood, TriangleGroups};

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) suffix: &'static str,
    pub(super) shape: Shape,
    pub(super) counted: Counted,
    /// Which neighbours count, if not all that touch.
    pub(super) which: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    /// These bits of a table index.
    Block(u16),
    Triangles(TriangleGroups),
    Pentagons,
}

const fn on_block(suffix: &'static str, shape: Shape, bits: u16, which: &'static str) -> Lattice {
    Lattice { suffix, shape, counted: Counted::Block(bits), which }
}

const fn triangles(
    suffix: &'static str,
    [edges, opposite, outer]: [bool; 3],
    which: &'static str,
) -> Lattice {
    let counted = Counted::Triangles(TriangleGroups { edges, opposite, outer });
    Lattice { suffix, shape: Shape::Triangle, counted, which }
}

pub(super) const MOORE: Lattice = on_block("", Shape::Square, transition::MOORE, "");

/// A suffix comes before any that is its own last letter.
const LATTICES: [Lattice; 11] = [
    triangles("LE", [true, false, false], "the three that share an edge"),
    triangles("LV", [false, true, true], "the nine that share only a corner"),
    triangles("LI", [true, true, false], "the three that share an edge and the three opposite its corners"),
    triangles("LO", [false, false, true], "the six that touch it and face the same way"),
    triangles("LB", [true, false, true], "all that touch it but the three opposite its corners"),
    triangles("LR", [false, true, false], "the three opposite its corners"),
    triangles("L", [true; 3], ""),
    on_block("HT", Shape::Hexagon, transition::TRIPOD, "every other one around it, a tripod"),
    on_block("H", Shape::Hexagon, transition::HEXAGONAL, ""),
    on_block("V", Shape::Square, transition::VON_NEUMANN, ""),
    Lattice { suffix: "P", shape: Shape::Pentagon, counted: Counted::Pentagons, which: "" },
];

impl Lattice {
    /// Takes the suffix off a rule in lower case.
    pub(super) fn split(text: &str) -> (&str, Self) {
        let stripped =
            |lattice: Self| Some((text.strip_suffix(&lattice.suffix.to_ascii_lowercase())?, lattice));
        LATTICES.into_iter().find_map(stripped).unwrap_or((text, MOORE))
    }

    /// How many neighbours count.
    pub(super) fn neighbours(self) -> u32 {
        match self.counted {
            Counted::Block(bits) => bits.count_ones(),
            Counted::Triangles(groups) => groups.count(),
            Counted::Pentagons => 7,
        }
    }

    /// The neighbourhood, if it depends on a cell's position.
    pub(super) fn neighbourhood(self) -> Option<Neighbourhood> {
        match self.counted {
            Counted::Block(_) => None,
            Counted::Triangles(groups) => Some(Neighbourhood::triangular(groups.weights())),
            Counted::Pentagons => Some(Neighbourhood::pentagonal()),
        }
    }

    /// A cell, for a message about its neighbours.
    pub(super) fn cell_name(self) -> String {
        match (self.suffix, self.shape) {
            ("", _) => "a square".to_owned(),
            ("H", _) => "a hexagon".to_owned(),
            ("V", _) => "a cell in a von Neumann rule".to_owned(),
            ("L", _) => "a triangle".to_owned(),
            ("P", _) => "a pentagon".to_owned(),
            (suffix, Shape::Hexagon) => format!("a hexagon in a tripod rule ({suffix})"),
            (suffix, _) => format!("a triangle in an {suffix} rule"),
        }
    }

    /// The letters that may follow a count.
    pub(super) fn letters_of(self, count: u32) -> String {
        match self.counted {
            Counted::Block(transition::MOORE) => hensel::letters_of(count),
            Counted::Block(transition::HEXAGONAL) => hexagonal::letters_of(count),
            _ => String::new(),
        }
    }

    /// The letter of the neighbours in a table index, if their count has letters.
    pub(super) fn letter(self, neighbours: u16) -> Option<char> {
        match self.counted {
            Counted::Block(transition::MOORE) => hensel::letter(neighbours),
            Counted::Block(transition::HEXAGONAL) => hexagonal::letter(neighbours),
            _ => None,
        }
    }

    /// Whether any count has letters.
    pub(super) fn has_letters(self) -> bool {
        !self.letters_of(2).is_empty()
    }
}
