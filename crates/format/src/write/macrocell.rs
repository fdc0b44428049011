//! Macrocell: each distinct square once, a level at a time from the smallest up.

use std::io::{self, Write};

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::levels::Levels;
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use lifeworks_rule::Parts;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;

use super::{WriteError, comments, write_lines};
use crate::{Document, limits};

pub(super) fn write(document: &Document, output: &mut impl Write) -> Result<(), WriteError> {
    // The root is centred on the corner between (-1, 0) and (0, 1).
    let extremes = document
        .pattern
        .bounds()
        .map(|bounds| [bounds.left().clone(), bounds.right() - 1, bounds.top() - 1, bounds.bottom() - 2]);
    let bits = extremes
        .iter()
        .flatten()
        .map(|at| if at.is_negative() { (-at - 1u8).bits() } else { at.bits() })
        .max()
        .unwrap_or(0);
    let level = u32::try_from(bits + 1).ok().filter(|&level| level <= limits::LEVELS);
    let level = level
        .ok_or_else(|| {
            WriteError::Unsuitable(format!(
                "the pattern lies past the limit of 2^{} cells",
                limits::LEVELS - 1
            ))
        })?
        .max(LEAF_LEVEL);
    let left = -(BigInt::from(1) << (level - 1));
    let root = Frame::of(&document.pattern).square(&left, &(&left + 1), level);

    // The format has no mark at its end, so the root's level is there to show up a file that was cut short.
    let root_level = if root.is_some() { level } else { 0 };
    writeln!(output, "[M2] (lifeworks {}, level {root_level})", env!("CARGO_PKG_VERSION"))?;
    writeln!(output, "#R {}", document.rule)?;
    if !document.generation.is_zero() {
        writeln!(output, "#G {}", document.generation)?;
    }
    write_lines(comments(document, ["#N", "#O", "#C"], true), output)?;
    let pictures = !Parts::of(&document.rule).many_state_family && document.pattern.highest_state() < 2;
    let Some(levels) = root.as_deref().map(Levels::of) else { return Ok(()) };
    let mut writer = Writer {
        output,
        pictures,
        text: vec![0; BUFFER + LONGEST_LINE],
        filled: 0,
        written: 0,
        numbers: Default::default(),
        picture_numbers: Default::default(),
    };
    // The number of each node of a level, after a 0 for the empty one.
    let mut below = vec![0];
    writer.numbers.reserve(levels.leaves.len());
    // Copied out first, so that their cache misses overlap.
    for leaf in
        levels.leaves.chunks(256).flat_map(|leaves| leaves.iter().copied().cloned().collect::<Vec<Leaf>>())
    {
        below.push(writer.part_of_leaf(&leaf, 0, 0, LEAF_LEVEL)?);
    }
    for (level, branches) in (LEAF_LEVEL + 1..).zip(levels.branches) {
        below = writer.level(level, branches, &below)?;
    }
    Ok(writer.flush()?)
}

const BUFFER: usize = 1 << 16;
/// With room to write a whole row of a picture and keep only part of it.
const LONGEST_LINE: usize = 96;

struct Writer<'a, W> {
    output: &'a mut W,
    /// Whether the smallest nodes are pictures of 8×8 cells, and not four states.
    pictures: bool,
    /// Lines are put together here from pieces of a fixed size, which are far quicker to copy.
    text: Vec<u8>,
    filled: usize,
    written: u32,
    /// By level and content.
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
    /// Apart from the rest, since they are few and much used, and so stay in the cache.
    picture_numbers: FxHashMap<[u32; 2], u32>,
}

impl<W: Write> Writer<'_, W> {
    /// Writes the nodes of one level, given the numbers of the level below, and gives their numbers in turn.
    fn level(&mut self, level: u32, mut branches: Vec<[u32; 4]>, below: &[u32]) -> io::Result<Vec<u32>> {
        let before = below.iter().copied().filter(|&number| number != 0).min().unwrap_or(1) - 1;
        let (mut uses, place) = (vec![0u8; (self.written - before) as usize + 1], |number: u32| {
            number.saturating_sub(before) as usize
        });
        uses[0] = u8::MAX;
        for child in branches.as_flattened_mut() {
            *child = below[*child as usize];
            uses[place(*child)] = uses[place(*child)].saturating_add(1);
        }
        self.numbers = FxHashMap::with_capacity_and_hasher(branches.len(), Default::default());
        // The only user of some child has no twin, and need not be looked for.
        let numbers = branches.into_iter().map(|children| {
            match children.iter().any(|&child| uses[place(child)] == 1) {
                true => self.line(level, children),
                false => self.node(level, children),
            }
        });
        [Ok(0)].into_iter().chain(numbers).collect()
    }

    fn part_of_leaf(&mut self, leaf: &Leaf, x: usize, y: usize, level: u32) -> io::Result<u32> {
        let half = 1 << level >> 1;
        match level {
            0 => Ok(leaf.state(x, y).into()),
            3 if self.pictures => {
                let rows = |first: usize| {
                    u32::from_le_bytes(std::array::from_fn(|row| (leaf.plane(0)[first + row] >> x) as u8))
                };
                self.node(0, [rows(y), rows(y + 4), 0, 0])
            }
            _ => {
                let mut part =
                    |right: usize, down: usize| self.part_of_leaf(leaf, x + right, y + down, level - 1);
                let quadrants = [part(0, 0)?, part(half, 0)?, part(0, half)?, part(half, half)?];
                self.node(level, quadrants)
            }
        }
    }

    /// The number of a node, which is written if it is new.
    #[inline(always)]
    fn node(&mut self, level: u32, content: [u32; 4]) -> io::Result<u32> {
        if content == [0; 4] {
            return Ok(0);
        }
        let number = match level {
            0 => *self.picture_numbers.entry([content[0], content[1]]).or_insert(self.written + 1),
            _ => *self.numbers.entry((level, content)).or_insert(self.written + 1),
        };
        if number > self.written { self.line(level, content) } else { Ok(number) }
    }

    /// Writes a new node, and gives its number. A picture has level 0.
    fn line(&mut self, level: u32, content: [u32; 4]) -> io::Result<u32> {
        if level == 0 {
            let mut rows = u64::from(content[0]) | u64::from(content[1]) << 32;
            while rows != 0 {
                let row = rows as u8;
                self.put(
                    std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]),
                    8 - row.leading_zeros() as usize,
                    b'$',
                );
                rows >>= 8;
            }
            self.put([0; 8], 0, b'\n');
        } else {
            self.number(level, b' ');
            for (child, end) in content.into_iter().zip(*b"   \n") {
                self.number(child, end);
            }
        }
        if self.filled >= BUFFER {
            self.flush()?;
        }
        self.written += 1;
        Ok(self.written)
    }

    #[inline(always)]
    fn number(&mut self, number: u32, end: u8) {
        const EIGHT_DIGITS: u32 = 100_000_000;
        let mut digits = eight_digits(number % EIGHT_DIGITS);
        let mut length = 8 - ((digits | 1 << 56).trailing_zeros() / 8) as usize;
        if number >= EIGHT_DIGITS {
            self.number(number / EIGHT_DIGITS, 0);
            (self.filled, length) = (self.filled - 1, 8);
        }
        digits = (digits | u64::from_le_bytes([b'0'; 8])) >> (64 - 8 * length);
        self.put(digits.to_le_bytes(), length, end);
    }

    /// Adds the first `length` bytes, and then `end`.
    #[inline(always)]
    fn put(&mut self, bytes: [u8; 8], length: usize, end: u8) {
        self.text[self.filled..][..8].copy_from_slice(&bytes);
        self.text[self.filled + length] = end;
        self.filled += length + 1;
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.text[..std::mem::take(&mut self.filled)])
    }
}

/// The decimal digits, one to a byte with the highest first, by halving every part of a word at once.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (twos - 10 * tens) << 8
}

#[test]
fn numbers_of_every_length_are_written_in_decimal() {
    let mut output = Vec::new();
    let mut writer = Writer {
        output: &mut output,
        pictures: false,
        text: vec![0; 1 << 20],
        filled: 0,
        written: 0,
        numbers: Default::default(),
        picture_numbers: Default::default(),
    };
    let numbers = (0..20_000).chain((0..32).flat_map(|bit| [1 << bit, (1 << bit) + 99])).chain([
        99_999_999,
        100_000_000,
        u32::MAX,
    ]);
    numbers.clone().for_each(|number| writer.number(number, b' '));
    writer.flush().unwrap();
    assert_eq!(
        String::from_utf8(output).unwrap(),
        numbers.map(|number| format!("{number} ")).collect::<String>()
    );
}
