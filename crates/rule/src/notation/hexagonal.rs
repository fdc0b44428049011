//! Paul Callahan's letters for the arrangements of a hexagon's neighbours: ortho, meta and para, as on a benzene ring.

use crate::transition::bit_at;

/// The places of the six neighbours in a block, clockwise from north.
const RING: [usize; 6] = [1, 5, 8, 7, 3, 0];

/// One arrangement for each letter of 2 and 3 neighbours. Those of 4 are the complements of 2.
const ARRANGEMENTS: [(char, u8); 7] = [
    ('o', 0b000_011),
    ('m', 0b000_101),
    ('p', 0b001_001),
    ('o', 0b000_111),
    ('m', 0b001_011),
    ('m', 0b001_101),
    ('p', 0b010_101),
];

/// The letters that may follow a count.
pub(super) fn letters_of(count: u32) -> String {
    if (2..=4).contains(&count) { "omp" } else { "" }.to_owned()
}

/// The letter of the neighbours in a table index, if their count has letters.
pub(super) fn letter(neighbours: u16) -> Option<char> {
    let ring = RING.iter().fold(0u8, |ring, &place| ring << 1 | u8::from(neighbours & bit_at(place) != 0));
    let ring = if ring.count_ones() == 4 { !ring & 63 } else { ring };
    let is_turned = |arrangement: u8| (0..6).any(|by| (ring << by | ring >> (6 - by)) & 63 == arrangement);
    ARRANGEMENTS.into_iter().find(|&(_, arrangement)| is_turned(arrangement)).map(|(letter, _)| letter)
}
