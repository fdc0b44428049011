//! A table's neighbourhoods, and the images of a transition under their symmetries.

use crate::error::{Parsed, quoted};

pub(super) struct Neighbourhood {
    name: &'static str,
    /// The place in a block of each input: the cell, then its neighbours clockwise.
    pub(super) places: &'static [usize],
    /// Names, with the number of rotations and whether reflections are included.
    symmetries: &'static [(&'static str, usize, bool)],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "Moore",
        places: &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("reflect_horizontal", 1, true),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
        ],
    },
    Neighbourhood {
        name: "vonNeumann",
        places: &[4, 1, 5, 7, 3],
        symmetries: &[("rotate4", 4, false), ("reflect_horizontal", 1, true), ("rotate4reflect", 4, true)],
    },
    Neighbourhood {
        name: "hexagonal",
        places: &[4, 1, 5, 8, 7, 3, 0],
        symmetries: &[
            ("rotate2", 2, false),
            ("rotate3", 3, false),
            ("rotate6", 6, false),
            ("rotate6reflect", 6, true),
        ],
    },
    // Swapping two neighbours is half a turn of their ring.
    Neighbourhood { name: "oneDimensional", places: &[4, 3, 5], symmetries: &[("reflect", 2, false)] },
];

#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    Ring { rotations: usize, reflect: bool },
    Permute,
}

impl Neighbourhood {
    pub(super) fn named(name: &str) -> Parsed<&'static Self> {
        NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!(
                "the neighborhood is Moore, vonNeumann, hexagonal or oneDimensional, not {}",
                quoted(name)
            )
        })
    }

    pub(super) fn symmetry(&self, name: &str) -> Parsed<Symmetry> {
        if name.eq_ignore_ascii_case("permute") {
            return Ok(Symmetry::Permute);
        }
        let mut known = [("none", 1, false)].iter().chain(self.symmetries);
        let &(_, rotations, reflect) =
            known.find(|known| known.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let names: Vec<_> = self.symmetries.iter().map(|known| known.0).collect();
                format!(
                    "the symmetries of {} are none, {} and permute, not {}",
                    self.name,
                    names.join(", "),
                    quoted(name)
                )
            })?;
        Ok(Symmetry::Ring { rotations, reflect })
    }
}

impl Symmetry {
    /// Each distinct image of a ring of neighbours.
    pub(super) fn images<T: Ord + Copy>(self, ring: &[T]) -> Vec<Vec<T>> {
        let size = ring.len();
        let Self::Ring { rotations, reflect } = self else {
            let mut sorted = ring.to_vec();
            sorted.sort_unstable();
            return std::iter::successors(Some(sorted), |order| next_permutation(order.clone())).collect();
        };
        let mut images = Vec::new();
        for start in (0..size).step_by(size / rotations) {
            images.push((0..size).map(|i| ring[(start + i) % size]).collect());
            if reflect {
                images.push((0..size).map(|i| ring[(start + size - i) % size]).collect());
            }
        }
        images.sort_unstable();
        images.dedup();
        images
    }
}

/// The next ordering in dictionary order, which skips the repeats that equal items would make.
fn next_permutation<T: Ord>(mut items: Vec<T>) -> Option<Vec<T>> {
    let pivot = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = items.iter().rposition(|item| *item > items[pivot])?;
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    Some(items)
}
