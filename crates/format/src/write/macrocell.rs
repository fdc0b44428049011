//! Macrocell: each distinct square once, children first.

use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::sync::Arc;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{Content, Node, address, descend};
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use lifeworks_rule::Parts;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;

use super::{WriteError, comments};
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

    writeln!(output, "[M2] (lifeworks {})\n#R {}", env!("CARGO_PKG_VERSION"), document.rule)?;
    if !document.generation.is_zero() {
        writeln!(output, "#G {}", document.generation)?;
    }
    comments(document, ["#N", "#O", "#C"], true, output)?;
    let pictures = !Parts::of(&document.rule).many_state_family && document.pattern.highest_state() < 2;
    let mut writer =
        Writer { output, pictures, written: 0, numbers: Default::default(), by_address: Default::default() };
    writer.tree(root.as_ref())?;
    Ok(())
}

struct Writer<'a, W> {
    output: &'a mut W,
    /// Whether the smallest nodes are pictures of 8×8 cells, and not four states.
    pictures: bool,
    written: u32,
    /// By level and content. A picture has level 0.
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
    by_address: FxHashMap<usize, u32>,
}

impl<W: Write> Writer<'_, W> {
    fn tree(&mut self, tree: Option<&Arc<Node>>) -> io::Result<u32> {
        let Some(node) = tree else { return Ok(0) };
        let shared = Arc::strong_count(node) > 1;
        if let Some(&number) = shared.then(|| self.by_address.get(&address(node))).flatten() {
            return Ok(number);
        }
        let number = match node.content() {
            Content::Leaf(leaf) => self.part_of_leaf(leaf, 0, 0, LEAF_LEVEL)?,
            Content::Branch(quadrants) => self.branch(node.level(), |writer, q| {
                descend(node.level(), || writer.tree(quadrants[q].as_ref()))
            })?,
        };
        if shared {
            self.by_address.insert(address(node), number);
        }
        Ok(number)
    }

    fn branch(&mut self, level: u32, child: impl Fn(&mut Self, usize) -> io::Result<u32>) -> io::Result<u32> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.node(level, children)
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
            _ => self.branch(level, |writer, q| {
                writer.part_of_leaf(leaf, x + q % 2 * half, y + q / 2 * half, level - 1)
            }),
        }
    }

    /// The number of a node, which is written if it is new.
    fn node(&mut self, level: u32, content: [u32; 4]) -> io::Result<u32> {
        if content == [0; 4] {
            return Ok(0);
        }
        let place = match self.numbers.entry((level, content)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(place) => place,
        };
        self.written += 1;
        place.insert(self.written);
        if level == 0 {
            let mut rows = u64::from(content[0]) | u64::from(content[1]) << 32;
            while rows != 0 {
                let (row, length) = (rows as u8, 8 - (rows as u8).leading_zeros() as usize);
                let cells: [u8; 9] =
                    std::array::from_fn(
                        |x| if x == length { b'$' } else { b".*"[usize::from(row) >> x & 1] },
                    );
                self.output.write_all(&cells[..=length])?;
                rows >>= 8;
            }
        } else {
            self.output.write_all(itoa::Buffer::new().format(level).as_bytes())?;
            for child in content {
                self.output.write_all(b" ")?;
                self.output.write_all(itoa::Buffer::new().format(child).as_bytes())?;
            }
        }
        self.output.write_all(b"\n")?;
        Ok(self.written)
    }
}
