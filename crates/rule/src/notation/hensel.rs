//! Hensel's letters, which tell apart the arrangements of a number of neighbours up to rotation and reflection.

use std::sync::LazyLock;

use crate::transition::bit_at;

const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const W: u8 = 64;
const NW: u8 = 128;

/// One arrangement for each letter of 1 to 4 neighbours. Those of 5 to 7 are the complements of 3 to 1.
#[rustfmt::skip]
const ARRANGEMENTS: [(char, u8); 31] = [
    ('c', NE), ('e', N),
    ('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW),
    ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE), ('j', N | E | SE),
    ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),
    ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
    ('j', N | E | S | SW), ('k', N | E | SE | SW), ('n', NE | E | SE | SW), ('q', N | NE | E | SW),
    ('r', N | NE | E | S), ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

/// The letter of each ring of neighbours, clockwise from north.
static LETTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
    let mut letters = [None; 256];
    for (letter, ring) in ARRANGEMENTS {
        for image in [ring, ring.reverse_bits().rotate_left(1)] {
            for turned in [0, 2, 4, 6].map(|by| image.rotate_left(by)) {
                letters[usize::from(turned)] = Some(letter);
                if ring.count_ones() < 4 {
                    letters[usize::from(!turned)] = Some(letter);
                }
            }
        }
    }
    letters
});

/// The letters that may follow a count, in alphabetical order.
pub(super) fn letters_of(count: u32) -> String {
    let count = count.min(8u32.saturating_sub(count));
    ARRANGEMENTS.iter().filter(|(_, ring)| ring.count_ones() == count).map(|&(letter, _)| letter).collect()
}

/// The letter of the neighbours in a table index; 0 and 8 neighbours have none.
pub(super) fn letter(neighbours: u16) -> Option<char> {
    let clockwise = [1, 2, 5, 8, 7, 6, 3, 0].into_iter().enumerate();
    LETTERS[clockwise.fold(0, |ring, (i, place)| ring | usize::from(neighbours & bit_at(place) != 0) << i)]
}
